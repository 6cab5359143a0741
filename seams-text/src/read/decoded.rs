//! A whole text, decoded, and how its stray bytes are shown.

use std::borrow::Cow;

use super::reader::{Reader, SUBSTITUTE};
use crate::error::Error;
use crate::notice::Notice;

/// A whole text, and what was noticed in decoding it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decoded {
    /// UTF-8 keeps its byte order mark, and has U+001A for each stray byte, so that its offsets are the file's.
    pub text: String,
    /// Whether there are such bytes.
    pub has_strays: bool,
    /// The guesses and oddities, in order.
    pub notices: Vec<Notice>,
}

impl Decoded {
    /// Reads to the end, after `text`. More than `limit` bytes in all are an error.
    pub(crate) fn read(mut reader: Reader<'_>, mut text: String, limit: usize) -> Result<Self, Error> {
        reader.fill(&mut text, limit.saturating_add(1))?;
        if text.len() > limit {
            return Err(Error::too_long("the text", limit));
        }
        Ok(Self { text, has_strays: reader.has_strays, notices: reader.notices })
    }

    /// The text, with U+FFFD for stray bytes.
    pub fn into_string(self) -> String {
        if self.has_strays { mended(&self.text, true).into_owned() } else { self.text }
    }
}

/// A piece of a text as it is shown: with U+FFFD for each stray byte, if its input has any.
pub fn mended(text: &str, has_strays: bool) -> Cow<'_, str> {
    if has_strays && text.contains(SUBSTITUTE) {
        text.replace(SUBSTITUTE, "\u{FFFD}").into()
    } else {
        text.into()
    }
}
