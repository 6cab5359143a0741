//! What the lexicon and its writer agree on: atoms, limits and hashes.

use core::ops::Range;

/// The atoms that every spec has. An atom is a set of tokens that no rule tells apart.
pub mod atom {
    /// What lies beyond either end of the text.
    pub const EDGE: u8 = 0;
    /// Whitespace with no line end.
    pub const SPACE: u8 = 1;
    /// Whitespace with one line end.
    pub const LINE: u8 = 2;
    /// Whitespace with more, or with U+2029.
    pub const PARAGRAPH: u8 = 3;
    /// A byte that is not UTF-8.
    pub const INVALID: u8 = 4;
}

/// The most tokens that a rule may read on one side of its mark.
pub const MAX_REACH: usize = 16;
/// The most bytes in a listed word.
pub const MAX_WORD: usize = 63;
/// The most bytes of text that a phrase can match, with its whitespace as it stands there.
pub const MAX_PHRASE_SPAN: usize = 128;
/// The most states in the automaton of word shapes.
pub const MAX_SHAPE_STATES: usize = 200;

/// A page or a block of the trie of codes has two to this power of entries.
pub const BLOCK_BITS: usize = 5;

/// Follows each entry of a word list. No UTF-8 has it.
pub const END_OF_ENTRY: u8 = 0xFF;

/// The places that a word may have in a phrase.
pub mod place {
    /// It may start one.
    pub const FIRST: u8 = 1;
    /// It may be in one, and not at its end.
    pub const NOT_LAST: u8 = 2;
    /// It may end one.
    pub const LAST: u8 = 4;
}

/// How far a run of whitespace has got towards being a paragraph break.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Gap {
    /// No line end.
    Space,
    /// One line end, a CR, which an LF may yet complete.
    Return,
    /// One line end.
    Line,
    /// All the way.
    Paragraph,
}

impl Gap {
    /// Takes one more character of whitespace, by its code and its first byte.
    #[inline]
    #[must_use]
    pub fn step(self, code: u8, byte: u8) -> Self {
        match (self, code) {
            (Self::Return, atom::SPACE) => Self::Line,
            (_, atom::SPACE) => self,
            (Self::Space, atom::LINE) if byte == b'\r' => Self::Return,
            (Self::Space, atom::LINE) => Self::Line,
            (Self::Return, atom::LINE) if byte == b'\n' => Self::Line,
            _ => Self::Paragraph,
        }
    }
}

/// Packs a listed word's place among the others with its atom.
pub const fn word_slot(start: usize, len: usize, atom: u8) -> u32 {
    (start as u32) << 14 | (len as u32) << 8 | atom as u32
}

/// The place and the atom that [`word_slot`] packed.
#[inline(always)]
pub(crate) const fn read_word_slot(slot: usize) -> (Range<usize>, u8) {
    let (start, len) = (slot >> 14, slot >> 8 & MAX_WORD);
    (start..start + len, slot as u8)
}

/// The hash of a word, taken as it is read.
#[derive(Clone, Copy, Debug, Default)]
pub struct WordHash(u32);

impl WordHash {
    /// Takes one more character, by its last byte.
    #[inline]
    #[must_use]
    pub fn step(self, byte: u8) -> Self {
        Self((self.0 ^ u32::from(byte)).wrapping_mul(0x9E37_79B1))
    }

    /// Where the search for the word starts, before masking.
    #[inline]
    pub fn first_probe(self) -> usize {
        (self.0 >> 14) as usize
    }

    /// Where the search for `entry` starts, among the `slots` of a word list.
    #[inline]
    pub fn slot_of(entry: &[u8], slots: usize) -> usize {
        let hash = entry.iter().copied().fold(Self::default(), Self::step);
        ((u64::from(hash.0) * slots as u64) >> 32) as usize
    }
}
