//! Why a request is declined, and examples of what works.

use std::fmt;

use crate::query::MAX_REQUEST;

/// Requests that work, of every kind.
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
    "the first sentence of chapter 2",
    "the last mention of tide",
    "the paragraph containing harbour",
    "lines 1 and 3",
    "verify \"the tide was out\"",
    "the first sentence that begins with \"The\"",
    "what does Nora say about the harbour?",
    "who says \"the tide was out\"?",
    "all the dialogue in chapter 1",
];

/// A request that is no query. Its message ends with [`EXAMPLES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Declined {
    /// It does not ask for the document's text, or not in words that are known.
    NotUnderstood,
    /// It names parts that cannot be fitted together, such as the paragraph of word 5.
    Nested,
    /// Its positions make neither a range nor a list, such as lines 2 to 9 except 5.
    NotOnePassage,
    /// It is longer than [`MAX_REQUEST`].
    TooLong,
}

impl fmt::Display for Declined {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotUnderstood => write!(f, "not understood as a request for the document's text"),
            Self::Nested => write!(f, "it is not clear which of those parts lies in which"),
            Self::NotOnePassage => write!(f, "those positions make neither a range nor a list"),
            Self::TooLong => write!(f, "a request may have at most {MAX_REQUEST} characters"),
        }?;
        write!(f, ". Requests like these work:")?;
        EXAMPLES.iter().try_for_each(|example| write!(f, "\n  {example}"))
    }
}

impl std::error::Error for Declined {}
