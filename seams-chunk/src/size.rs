//! What a chunk's size is counted in.

use std::fmt;
use std::sync::Arc;

use bytecount::num_chars;

use crate::error::{Cause, Error};

/// How to measure a chunk.
#[derive(Clone)]
pub struct Size<'t>(pub(crate) Measure<'t>);

#[derive(Clone)]
pub(crate) enum Measure<'t> {
    Count(Unit),
    Function(Arc<Function<'t>>),
}

type Function<'t> = dyn Fn(&str) -> Result<usize, Cause> + Send + Sync + 't;

/// A size that adds up, so that the place where a limit is passed can be counted off.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Unit {
    Chars,
    Bytes,
    Words,
}

impl<'t> Size<'t> {
    /// Unicode code points.
    pub const CHARS: Self = Self(Measure::Count(Unit::Chars));
    /// Bytes of UTF-8.
    pub const BYTES: Self = Self(Measure::Count(Unit::Bytes));
    /// Runs of characters between whitespace.
    pub const WORDS: Self = Self(Measure::Count(Unit::Words));

    /// The unit that options call `chars`, `bytes` or `words`.
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "chars" => Some(Self::CHARS),
            "bytes" => Some(Self::BYTES),
            "words" => Some(Self::WORDS),
            _ => None,
        }
    }

    /// Whatever `size` gives for a text.
    ///
    /// It is called two or three times a chunk. Sizes need not add up, and each chunk is itself measured.
    /// A function by which a longer text can be much smaller may get shorter chunks than it could have.
    pub fn function(size: impl Fn(&str) -> usize + Send + Sync + 't) -> Self {
        Self::try_function(move |text| Ok(size(text)))
    }

    /// The same, for a function that can fail. Its fault comes back as [`Error::Size`].
    pub fn try_function(size: impl Fn(&str) -> Result<usize, Cause> + Send + Sync + 't) -> Self {
        Self(Measure::Function(Arc::new(size)))
    }

    /// The cheapest size that agrees with this one on any stretch of `text`.
    pub(crate) fn cheapest_for(self, text: &str) -> Self {
        if matches!(self.unit(), Some(Unit::Chars)) && text.is_ascii() { Self::BYTES } else { self }
    }

    pub(crate) fn unit(&self) -> Option<Unit> {
        if let Measure::Count(unit) = self.0 { Some(unit) } else { None }
    }

    /// The size of `text`.
    ///
    /// # Errors
    /// If the function fails.
    pub fn of(&self, text: &str) -> Result<usize, Error> {
        match &self.0 {
            Measure::Count(unit) => Ok(unit.count(text)),
            Measure::Function(size) => size(text).map_err(Error::Size),
        }
    }
}

impl fmt::Debug for Size<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Measure::Count(unit) => unit.fmt(f),
            Measure::Function(_) => f.write_str("Function"),
        }
    }
}

impl Unit {
    #[inline]
    pub(crate) fn count(self, text: &str) -> usize {
        match self {
            Self::Chars => num_chars(text.as_bytes()),
            Self::Bytes => text.len(),
            Self::Words => text.split_whitespace().count(),
        }
    }

    /// The length of the longest start of `text` whose size is at most `limit`.
    #[inline]
    pub(crate) fn reach(self, text: &str, limit: usize) -> usize {
        match self {
            // No unit is less than a byte.
            _ if text.len() <= limit => text.len(),
            Self::Chars => chars_reach(text, limit),
            Self::Bytes => text.floor_char_boundary(limit),
            Self::Words => {
                let next = text.split_whitespace().nth(limit);
                next.map_or(text.len(), |word| word.as_ptr().addr() - text.as_ptr().addr())
            }
        }
    }
}

/// Takes a byte for each character that is missing, until few are, and then steps over those.
#[inline]
fn chars_reach(text: &str, limit: usize) -> usize {
    let (bytes, mut end, mut missing) = (text.as_bytes(), 0, limit);
    while missing > 16 && end < bytes.len() {
        let further = bytes.len().min(end + missing);
        missing -= num_chars(&bytes[end..further]);
        end = further;
    }
    (end..text.len()).filter(|&at| text.is_char_boundary(at)).nth(missing).unwrap_or(text.len())
}
