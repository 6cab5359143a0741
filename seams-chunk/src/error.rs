//! Why a text cannot be chunked.

use std::fmt;

/// The fault of a size function or a tokenizer.
pub type Cause = Box<dyn std::error::Error + Send + Sync>;

/// Why a chunker cannot be made, or cannot go on.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The limits contradict each other. This says how.
    Limits(String),
    /// One grapheme is over the limit, and no chunk may cut it.
    #[non_exhaustive]
    Grapheme {
        /// Where it is, in bytes.
        offset: usize,
        /// Its size.
        size: usize,
        /// The limit.
        max: usize,
    },
    /// The size function failed.
    Size(Cause),
    /// A tokenizer's file cannot be used.
    Tokenizer(Cause),
    /// Live Markdown is over a limit of its reader.
    Markup(seams_text::Error),
}

impl Error {
    /// The same fault, with its offset in other terms.
    pub(crate) fn placed(mut self, place: impl FnOnce(usize) -> usize) -> Self {
        if let Self::Grapheme { offset, .. } = &mut self {
            *offset = place(*offset);
        }
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Limits(message) => f.write_str(message),
            Self::Grapheme { offset, size, max } => {
                write!(f, "the grapheme at offset {offset} has size {size}, which is over the limit of {max}")
            }
            Self::Size(cause) => write!(f, "cannot measure the text: {cause}"),
            Self::Tokenizer(cause) => write!(f, "not a usable tokenizer.json: {cause}"),
            Self::Markup(cause) => cause.fmt(f),
        }
    }
}

impl std::error::Error for Error {}

/// Why a search for a chunk's end has no answer.
#[derive(Debug)]
pub(crate) enum Halt {
    /// The answer depends on text that has not arrived.
    NeedMore,
    Failed(Box<Error>),
}

pub(crate) type Sure<T> = Result<T, Halt>;

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(Box::new(error))
    }
}
