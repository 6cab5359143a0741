//! What a document is made of.

use std::ops::Range;

/// A document may have this many blocks, as many pages, and as many rows and cells.
pub(crate) const MOST_BLOCKS: usize = 4_000_000;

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
    /// A whole code block or display formula. It is never cut.
    Code,
    /// A paragraph of a footnote or an endnote.
    Note,
    /// A paragraph of the quotation at the head of a book or a chapter.
    Epigraph,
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
            Self::Note => "note",
            Self::Epigraph => "epigraph",
        }
    }
}

/// Which of a book's three parts something is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Matter {
    /// The title page, the contents, a preface.
    Front,
    /// The work itself, and whatever is in doubt.
    #[default]
    Body,
    /// An index, an appendix, the licence.
    Back,
}

impl Matter {
    /// What rows call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Front => "front",
            Self::Body => "body",
            Self::Back => "back",
        }
    }
}

/// A paragraph, or another block that stands apart as one does.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Paragraph {
    /// Its place in the document's plain text. It is not empty, and has no whitespace at its ends.
    pub range: Range<usize>,
    /// What it is.
    pub kind: Kind,
    /// Which part of a book it is in.
    pub matter: Matter,
    /// For a heading its level, from 1, and otherwise 0. In plain text only their order has a meaning.
    pub level: u8,
    /// Whether it is the first block in a row of a table.
    pub starts_row: bool,
    /// Whether a rule or an ornament stands between it and the text before it.
    pub starts_scene: bool,
    /// Whether it only marks a break or the end, as `* * *` and `THE END` do.
    pub is_ornament: bool,
    /// Whether it is in a note, as code may be too.
    pub is_in_note: bool,
    /// The index of the innermost section that it is in. A heading is in its own.
    pub section: Option<usize>,
    /// The index of the innermost table that has it in a cell.
    pub table: Option<usize>,
}

impl Paragraph {
    /// Whether it is in the body, and in none of the body's notes.
    pub fn is_body(&self) -> bool {
        self.matter == Matter::Body && !self.is_in_note
    }

    /// Whether it is of the body's own flow: no heading, epigraph or ornament either.
    pub fn is_story(&self) -> bool {
        self.is_body() && !self.is_ornament && !matches!(self.kind, Kind::Heading | Kind::Epigraph)
    }
}

/// A heading, or an entry of a book's table of contents, with all that stands under it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Section {
    /// Its whole title on one line, with its number, cut short after 1,000 bytes.
    pub title: String,
    /// From 1, with gaps. Each section inside it has a higher number.
    pub level: u8,
    /// The index of the section that it is in.
    pub parent: Option<usize>,
    /// The indexes of its paragraphs, with its heading and the sections inside it.
    pub paragraphs: Range<usize>,
    /// Which part of a book it starts in.
    pub matter: Matter,
    /// What its title calls it, in any language: `"chapter"` for `Kapitel 2`.
    pub division: Option<&'static str>,
    /// The number in its title, in digits with any dots, or else a letter in lower case.
    pub number: Option<String>,
    /// Whether it is one of the body's chapters. No chapter is inside another.
    pub is_chapter: bool,
}

/// A page of the printed book.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Page {
    /// What is printed on it, such as `171` or `xiv`.
    pub label: String,
    /// Where it starts in the document's plain text, which may be inside a sentence.
    pub start: usize,
}
