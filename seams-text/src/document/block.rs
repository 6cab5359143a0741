//! What a document is made of.

use std::ops::Range;

/// What a [`Paragraph`] is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// A paragraph.
    #[default]
    Prose,
    /// A heading.
    Heading,
    /// A paragraph in an item of a list.
    Item,
    /// A paragraph in a cell of a table.
    Cell,
    /// A whole code block, display formula or front matter. It is never cut.
    Code,
}

impl Kind {
    /// What rows call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Prose => "prose",
            Self::Heading => "heading",
            Self::Item => "item",
            Self::Cell => "cell",
            Self::Code => "code",
        }
    }
}

/// A paragraph, or another block that stands apart as one does.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Paragraph {
    /// Its place in the document's plain text. It is not empty, and has no whitespace at its ends.
    pub range: Range<usize>,
    /// What it is.
    pub kind: Kind,
    /// For a heading its level, from 1, and otherwise 0. In plain text only their order has a meaning.
    pub level: u8,
    /// Whether it is the first block in a row of a table.
    pub starts_row: bool,
    /// The index of the innermost section that it is in. A heading is in its own.
    pub section: Option<usize>,
}

/// A heading, or an entry of a book's table of contents, with all that stands under it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Section {
    /// Its plain text on one line, cut short after 1,000 bytes.
    pub title: String,
    /// From 1, with gaps. Each section inside it has a higher number.
    pub level: u8,
    /// The index of the section that it is in.
    pub parent: Option<usize>,
    /// The indexes of its paragraphs, with its heading and the sections inside it.
    pub paragraphs: Range<usize>,
}
