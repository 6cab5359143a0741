//! What an answer holds.

use std::borrow::Cow;

use serde::Serialize;

use crate::Query;

/// The answer to a query, or one page of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Answer<'t> {
    /// The query that was answered.
    pub query: Query,
    /// The quoted text, in the document's order. There is none for statistics, or for a search with no match.
    pub passages: Vec<Passage<'t>>,
    /// For a search, how often the phrase occurs in the whole document.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub matches: Option<usize>,
    /// For statistics, the counts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stats: Option<Stats>,
    /// What the reader should know, such as that a range was cut short. It is not the document's text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// Where the reader now is. Pass it back to step from here, or to get the next page.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cursor: Option<String>,
    /// Whether another page follows. To get it, ask the same again with the cursor.
    pub more: bool,
}

/// A stretch of the document, exactly as it stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Passage<'t> {
    /// The document's text from `start` to `end`.
    pub text: Cow<'t, str>,
    /// The offset of its first byte.
    pub start: usize,
    /// The offset just after its last byte.
    pub end: usize,
    /// The line that it begins on, from 1.
    pub line: usize,
    /// The line that it ends on.
    pub end_line: usize,
}

/// How much a document holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Stats {
    /// Runs of anything but whitespace.
    pub words: usize,
    /// Lines, blank ones included.
    pub lines: usize,
    /// Sentences.
    pub sentences: usize,
    /// Paragraphs.
    pub paragraphs: usize,
    /// Headings of any level.
    pub headings: usize,
    /// Unicode scalar values, without a leading byte order mark.
    pub characters: usize,
    /// Bytes of UTF-8.
    pub bytes: usize,
}
