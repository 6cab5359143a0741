//! The places where a chunk can end, and how good each is.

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
    /// Wherever the text stood at a [flush](crate::ChunkStream::flush) or a [pause](crate::ChunkStream::pause).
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
///
/// It is a number and not an enum with a depth in it, so that two compare without a branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank(u8);

#[cfg_attr(not(feature = "markup"), expect(dead_code, reason = "only markup has some ranks"))]
impl Rank {
    pub(crate) const GRAPHEME: Self = Self(0);
    /// Inside a quotation, a heading, a table's row or code that would fit in a chunk of its own.
    pub(crate) const GUARDED_WORD: Self = Self(1);
    pub(crate) const GUARDED: Self = Self(2);
    pub(crate) const AFTER_HEADING: Self = Self(3);
    /// At a no-break space, or at a quotation's edge that has no space.
    pub(crate) const TIGHT: Self = Self(4);
    /// After a conjunction, a preposition or an article.
    pub(crate) const DANGLING: Self = Self(5);
    pub(crate) const WORD: Self = Self(6);
    /// Before a conjunction or a preposition.
    pub(crate) const JOINT: Self = Self(7);
    /// The edge of a quotation, with no clause mark.
    pub(crate) const BARE_EDGE: Self = Self(8);
    pub(crate) const CLAUSE: Self = Self(9);
    /// After a semicolon or a colon.
    pub(crate) const STRONG_CLAUSE: Self = Self(10);
    /// A sentence of the fine spec.
    pub(crate) const FINE: Self = Self(11);
    pub(crate) const EDGE: Self = Self(12);
    /// After a line of code, or a table's cell.
    pub(crate) const LINE: Self = Self(13);
    /// At a blank line in code.
    pub(crate) const STANZA: Self = Self(14);
    pub(crate) const SENTENCE: Self = Self(15);
    /// Between the items of a list, or the rows of a table.
    pub(crate) const ITEM: Self = Self(16);
    pub(crate) const PARAGRAPH: Self = Self(17);
    pub(crate) const END: Self = Self(u8::MAX);

    /// Before a section of this depth.
    pub(crate) fn section(depth: u8) -> Self {
        Self((Self::END.0 - 1).saturating_sub(depth).max(Self::PARAGRAPH.0 + 1))
    }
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

    /// What orders cuts by their ranks, and then by their places.
    #[inline]
    pub(crate) fn merit(self) -> u64 {
        u64::from(self.rank.0) << 56 | self.at as u64
    }

    /// Whether an eager chunk ends here, if this is a cut of the user's spec.
    pub(crate) fn ends_sentence(self) -> bool {
        self.rank >= Rank::SENTENCE || self.level == Level::Speech
    }
}
