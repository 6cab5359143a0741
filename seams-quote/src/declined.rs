//! Why a request is declined, and examples of what works.

use std::fmt;

use crate::MAX_REQUEST;

/// Requests that work, for every mode.
pub const EXAMPLES: &[&str] = &[
    "read me the third paragraph",
    "lines 5 to 10",
    "the last two sentences",
    "everything after paragraph 2",
    "how does it end?",
    "the middle sentence",
    "next paragraph",
    "read chapter 2",
    "what does it say about the harbour?",
    "every mention of \"tide\"",
    "how long is it?",
    "read the whole document",
];

/// A request that is no query. Its message ends with [`EXAMPLES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Declined {
    /// It does not ask for the document's text, or not in words that are known.
    NotUnderstood,
    /// It asks for a part of a part, such as the first word of line 5.
    Nested,
    /// Its positions do not make one stretch of text, such as lines 2 and 9.
    NotOnePassage,
    /// It is longer than [`MAX_REQUEST`].
    TooLong,
}

impl fmt::Display for Declined {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotUnderstood => write!(f, "not understood as a request for the document's text"),
            Self::Nested => write!(f, "positions and counts are of the whole document, not of a part of it"),
            Self::NotOnePassage => write!(f, "that is not one stretch of text: ask for one at a time"),
            Self::TooLong => write!(f, "a request may have at most {MAX_REQUEST} characters"),
        }?;
        write!(f, ". Requests like these work:")?;
        EXAMPLES.iter().try_for_each(|example| write!(f, "\n  {example}"))
    }
}

impl std::error::Error for Declined {}
