//! Why an input cannot be read.

use std::{fmt, io};

use crate::notice::encoding_option;

/// Why an input cannot be read. It displays as a [`Notice`](crate::Notice) does.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// Reading failed, or compressed data is damaged.
    Io(io::Error),
    /// The input is a kind of file that is not read here.
    #[non_exhaustive]
    NotText {
        /// What it is, such as "a PDF document".
        kind: &'static str,
        /// What to do about it.
        advice: &'static str,
    },
    /// The input has zero bytes, or too many other controls, and nothing says that it is text.
    Binary,
    /// The input is JSON, but has not an object a line.
    NotLines,
    /// The input is over a limit, which this names.
    TooLarge(String),
    /// An EPUB book is damaged in this way.
    Damaged(String),
    /// A file of another format is damaged.
    #[non_exhaustive]
    Malformed {
        /// What it should be, such as "Word document".
        what: &'static str,
        /// What is wrong with it.
        cause: String,
    },
    /// An EPUB book's text is encrypted.
    Protected,
}

impl Error {
    /// `what`, such as "the text", has more bytes than `limit`.
    pub fn too_long(what: &str, limit: usize) -> Self {
        Self::TooLarge(format!("{what} is longer than the limit of {} MiB", limit >> 20))
    }
}

impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Self {
        Self::Io(cause)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(cause) => cause.fmt(f),
            Self::NotText { kind, advice } => write!(f, "this is {kind}, not plain text; {advice}"),
            Self::Binary => {
                let option = encoding_option(f);
                write!(f, "this has zero bytes or other binary data, which plain text has not; ")?;
                write!(f, "UTF-16 with no byte order mark needs {option}, as utf-16le or utf-16be")
            }
            Self::NotLines => f.write_str(
                "this is one JSON array or object, and not JSON lines, which have an object a line; \
                 `jq -c '.[]'` makes those of an array",
            ),
            Self::TooLarge(cause) => f.write_str(cause),
            Self::Damaged(cause) => write!(f, "this is not a sound EPUB book: {cause}"),
            Self::Malformed { what, cause } => write!(f, "this is not a sound {what}: {cause}"),
            Self::Protected => f.write_str("this EPUB book is protected by DRM, so its text cannot be read"),
        }
    }
}

impl std::error::Error for Error {}
