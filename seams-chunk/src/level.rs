//! The places where a chunk can end, and how good each is.

use std::cmp::Reverse;
use std::fmt;

/// The level at which a chunk ended, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Before a heading, or at the end of a document with markup.
    Section,
    /// After a paragraph or another block. The end of a plain text is one too.
    Paragraph,
    /// After a sentence, a table's cell or a line of code.
    Sentence,
    /// At the edge of a quotation or of brackets.
    Quotation,
    /// After a sentence inside them.
    Speech,
    /// After a clause.
    Clause,
    /// At whitespace.
    Word,
    /// Inside a word.
    Grapheme,
    /// Wherever the text stood at [`ChunkStream::flush`](crate::ChunkStream::flush).
    Flush,
}

impl Level {
    /// Its name in lower case, as rows give it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Section => "section",
            Self::Paragraph => "paragraph",
            Self::Sentence => "sentence",
            Self::Quotation => "quotation",
            Self::Speech => "speech",
            Self::Clause => "clause",
            Self::Word => "word",
            Self::Grapheme => "grapheme",
            Self::Flush => "flush",
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// How good a cut is, from the worst. It is finer than [`Level`], since a cut's surroundings count too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(feature = "markup"), expect(dead_code, reason = "only markup has some ranks"))]
pub(crate) enum Rank {
    Grapheme,
    /// Inside a quotation, a heading, a table's row or code that would fit in a chunk of its own.
    GuardedWord,
    Guarded,
    AfterHeading,
    /// At a no-break space, or at a quotation's edge that has no space.
    Tight,
    Word,
    /// The edge of a quotation, with no clause mark.
    BareEdge,
    Clause,
    /// A sentence of the fine spec.
    Fine,
    Edge,
    /// After a line of code, or a table's cell.
    Line,
    /// At a blank line in code.
    Stanza,
    Sentence,
    /// Between the items of a list, or the rows of a table.
    Item,
    Paragraph,
    /// Before a section of this depth.
    Section(Reverse<u8>),
    End,
}

/// A place where a chunk can end: past its last character, and so before any whitespace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cut {
    pub(crate) at: usize,
    pub(crate) rank: Rank,
    pub(crate) level: Level,
}

impl Cut {
    pub(crate) fn new(at: usize, rank: Rank, level: Level) -> Self {
        Self { at, rank, level }
    }

    /// Whether an eager chunk ends here, if this is a cut of the user's spec.
    pub(crate) fn ends_sentence(self) -> bool {
        self.rank >= Rank::Sentence || self.level == Level::Speech
    }
}
