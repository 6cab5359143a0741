//! What an answer holds.

use std::borrow::Cow;
use std::fmt;

use serde::Serialize;

use crate::message::quoted;
use crate::query::Query;

/// The answer to a query, or one page of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Answer<'t> {
    /// The query that was answered.
    pub query: Query,
    /// The same in plain words: how the request was understood.
    pub understood: String,
    /// The quoted text, in the document's order. There is none for statistics, or for a search with no match.
    pub passages: Vec<Passage<'t>>,
    /// For a phrase of several words that has no match, the passages that are most like it. They are not exact.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub nearest: Vec<NearPassage<'t>>,
    /// For a search, how often the phrase occurs in its scope, or else in the whole document.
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

impl Answer<'_> {
    /// Adds a sentence to the note.
    pub fn add_note(&mut self, note: impl fmt::Display) {
        self.note =
            Some(self.note.take().map_or_else(|| note.to_string(), |notes| format!("{notes} {note}")));
    }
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
    /// In a document with markup, what a reader sees of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plain: Option<Cow<'t, str>>,
    /// In an EPUB book, the name of the file that the offsets and lines are of.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub part: Option<&'t str>,
    /// The titles of the sections that it begins in, outermost first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub headings: Vec<String>,
    /// The label of the page that it begins on, where pages are marked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<String>,
    /// Whose speech it holds, if that is one character's. A guess is given only where speech was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speaker: Option<String>,
    /// Whether that speaker needs no checking.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sure: Option<bool>,
}

/// A passage that is like a quotation, but is not it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct NearPassage<'t> {
    /// The sentences that are like it, exactly as they stand.
    pub passage: Passage<'t>,
    /// Where the two differ, in order.
    pub differences: Vec<Difference>,
}

/// Words of a quotation, and those that the document has in their place. Either may be empty.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Difference {
    /// What the quotation has.
    pub quoted: String,
    /// What the document has.
    pub found: String,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&*self.quoted, &*self.found) {
            ("", found) => write!(f, "the text also has {}", quoted(found)),
            (words, "") => write!(f, "the text does not have {}", quoted(words)),
            (words, found) => write!(f, "the text has {}, not {}", quoted(found), quoted(words)),
        }
    }
}

/// A section, as an outline lists it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct OutlineEntry {
    /// Its place among all the headings, from 1. A query for sections of the kind "heading" takes it.
    pub number: usize,
    /// The start of its heading, on one line.
    pub title: String,
    /// 1 if it stands under no other section, 2 if under one, and so on.
    pub depth: usize,
    /// The line of its heading.
    pub line: usize,
    /// In an EPUB book, the name of the file that the line is of.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub part: Option<String>,
    /// How many words it has, with its heading and the sections under it.
    pub words: usize,
}

/// How much a document, or a part of it, holds.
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
    /// The chapters of the body.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub chapters: usize,
    /// The pages that begin in it, where pages are marked.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub pages: usize,
    /// Unicode scalar values, without a leading byte order mark.
    pub characters: usize,
    /// Bytes of UTF-8.
    pub bytes: usize,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

impl Stats {
    pub(super) fn plus(self, other: Self) -> Self {
        Self {
            words: self.words + other.words,
            lines: self.lines + other.lines,
            sentences: self.sentences + other.sentences,
            paragraphs: self.paragraphs + other.paragraphs,
            headings: self.headings + other.headings,
            chapters: self.chapters + other.chapters,
            pages: self.pages + other.pages,
            characters: self.characters + other.characters,
            bytes: self.bytes + other.bytes,
        }
    }
}
