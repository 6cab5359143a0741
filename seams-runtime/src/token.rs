//! Reads tokens in either direction: a word, a run of whitespace, or one other character.

use core::ops::Range;

use crate::layout::{BLOCK_BITS, Gap, WordHash, atom, read_word_slot};
use crate::tables::{Lexicon, Listed, Phrases};

/// How a text marks its paragraphs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Paragraphs {
    /// With a blank line, so that a single line end is only wrapping.
    #[default]
    Blank,
    /// With any line end.
    Line,
}

/// A text, or the part of it that has arrived, and the means to read it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reader<'t> {
    pub lexicon: &'t Lexicon<'t>,
    pub phrases: &'t Phrases<'t>,
    pub paragraphs: Paragraphs,
    /// Starts on a token and, if `partial`, does not end inside a character.
    pub text: &'t [u8],
    /// Whether more may follow.
    pub partial: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub atom: u8,
    pub start: usize,
    pub end: usize,
    /// For a word, the places that it may have in a phrase: flags of `layout::place`.
    pub places: u8,
}

impl Token {
    #[inline(always)]
    pub(crate) fn new(atom: u8, Range { start, end }: Range<usize>) -> Self {
        Self { atom, start, end, places: 0 }
    }
}

/// The answer depends on text that has not arrived.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NeedMore;

#[inline]
pub(crate) fn is_blank(code: u8) -> bool {
    (atom::SPACE..=atom::PARAGRAPH).contains(&code)
}

impl Reader<'_> {
    /// The token that starts at `start`.
    #[inline(always)]
    pub(crate) fn token_after(&self, start: usize) -> Result<Token, NeedMore> {
        let token = self.token_so_far(start);
        let may_change = match token.atom {
            atom::EDGE | atom::SPACE | atom::LINE => true,
            atom => self.is_word(atom),
        };
        if self.partial && may_change && token.end == self.text.len() { Err(NeedMore) } else { Ok(token) }
    }

    /// The same, were the text to end where it does now.
    #[inline(always)]
    pub(crate) fn token_so_far(&self, start: usize) -> Token {
        let (code, len) = self.char_after(start);
        if self.is_word(code) {
            self.word(start)
        } else if is_blank(code) {
            self.gap_after(start)
        } else {
            Token::new(code, start..start + len)
        }
    }

    /// The atoms that the word at `start` may have, once all of it and of any phrase that it starts has come.
    pub(crate) fn completions(&self, start: usize) -> Option<impl Iterator<Item = u8>> {
        let (mut at, mut shape) = (start, None);
        while let (code, len) = self.char_after(at)
            && self.is_word(code)
        {
            (at, shape) = (at + len, Some(self.lexicon.step_shape(shape.unwrap_or(0), code)));
        }
        let bits = self.lexicon.completions.get(usize::from(shape?))?;
        Some((0..=u8::MAX).filter(|atom| bits[usize::from(atom / 8)] >> (atom % 8) & 1 == 1))
    }

    /// The token that ends at `end`.
    #[inline(always)]
    pub(crate) fn token_before(&self, end: usize) -> Token {
        let (code, len) = self.char_before(end);
        if self.is_word(code) {
            self.word(self.word_start(end))
        } else if is_blank(code) {
            self.gap_before(end)
        } else {
            Token::new(code, end - len..end)
        }
    }

    /// Where the token that ends at `end` starts, found without classifying it.
    pub(crate) fn token_start(&self, end: usize) -> usize {
        let (code, len) = self.char_before(end);
        self.skip_back(end - len, |other| self.joins(code, other))
    }

    /// The length of the first token, found without classifying it.
    pub(crate) fn token_len(&self) -> usize {
        let (code, len) = self.char_after(0);
        self.skip(len, |other| self.joins(code, other))
    }

    /// Whether neighbours with these codes are in one token.
    #[inline]
    fn joins(&self, code: u8, other: u8) -> bool {
        self.is_word(code) && self.is_word(other) || is_blank(code) && is_blank(other)
    }

    /// Where the word that ends at `end` starts; `end` if there is none.
    #[inline]
    pub(crate) fn word_start(&self, end: usize) -> usize {
        self.skip_back(end, |code| self.is_word(code))
    }

    /// Passes forwards over characters with a `wanted` code.
    #[inline]
    pub(crate) fn skip(&self, mut at: usize, wanted: impl Fn(u8) -> bool) -> usize {
        while let (code, len) = self.char_after(at)
            && wanted(code)
        {
            at += len;
        }
        at
    }

    /// Passes forwards over whitespace. Between most sentences this takes no branch on the text.
    #[inline(always)]
    pub(crate) fn skip_blanks(&self, at: usize) -> usize {
        let Some(next) = self.text[at..].first_chunk::<8>() else { return self.skip_long_gap(at) };
        let ends_blank = |index: usize| self.lexicon.ends_blank(next[index % 8]);
        let is_blank_at = |index: usize| next[index].is_ascii() & ends_blank(index);
        let run = usize::from(is_blank_at(0)) + usize::from(is_blank_at(0) & is_blank_at(1));
        let last_byte = run + usize::from(next[run] >= 0xC0) + usize::from(next[run] >= 0xE0);
        // A last byte further on than that is for the general way to find.
        if ends_blank(last_byte) | (next[run] >= 0xF0) { self.skip_long_gap(at + run) } else { at + run }
    }

    /// Passes backwards over whitespace, of which there is seldom any.
    #[inline(always)]
    pub(crate) fn skip_blanks_back(&self, at: usize) -> usize {
        match self.text[..at].last() {
            Some(&byte) if self.lexicon.ends_blank(byte) => self.skip_long_gap_back(at),
            _ => at,
        }
    }

    #[inline(never)]
    fn skip_long_gap(&self, at: usize) -> usize {
        self.skip(at, is_blank)
    }

    #[inline(never)]
    fn skip_long_gap_back(&self, at: usize) -> usize {
        self.skip_back(at, is_blank)
    }

    /// Passes backwards over characters with a `wanted` code.
    #[inline]
    pub(crate) fn skip_back(&self, mut at: usize, wanted: impl Fn(u8) -> bool) -> usize {
        while let (code, len) = self.char_before(at)
            && wanted(code)
        {
            at -= len;
        }
        at
    }

    #[inline]
    pub(crate) fn is_word(&self, code: u8) -> bool {
        code >= self.lexicon.first_word
    }

    #[inline(always)]
    fn word(&self, start: usize) -> Token {
        let (mut end, mut shape, mut hash) = (start, 0, WordHash::default());
        while let (code, len) = self.char_after(end)
            && self.is_word(code)
        {
            (shape, hash) = (self.lexicon.step_shape(shape, code), hash.step(self.text[end + len - 1]));
            end += len;
        }
        let listed = self.lexicon.words.atom(&self.text[start..end], hash);
        let places = self.phrases.places[hash.first_probe() & (self.phrases.places.len() - 1)];
        Token { atom: listed.unwrap_or(self.lexicon.shape_atoms[usize::from(shape)]), start, end, places }
    }

    #[inline(always)]
    fn gap_after(&self, start: usize) -> Token {
        let (mut end, mut gap) = (start, Gap::Space);
        while let (code, len) = self.char_after(end)
            && is_blank(code)
        {
            gap = gap.step(code, self.text[end]);
            end += len;
        }
        Token::new(self.gap_atom(gap), start..end)
    }

    #[inline(always)]
    fn gap_before(&self, end: usize) -> Token {
        let (mut start, mut gap) = (end, Gap::Space);
        while let (code, len) = self.char_before(start)
            && is_blank(code)
        {
            start -= len;
            // Backwards a CRLF is an LF and then a CR, so the two swap parts.
            gap = gap.step(code, self.text[start] ^ b'\r' ^ b'\n');
        }
        Token::new(self.gap_atom(gap), start..end)
    }

    #[inline(always)]
    fn gap_atom(&self, gap: Gap) -> u8 {
        match (gap, self.paragraphs) {
            (Gap::Space, _) => atom::SPACE,
            (Gap::Return | Gap::Line, Paragraphs::Blank) => atom::LINE,
            _ => atom::PARAGRAPH,
        }
    }

    /// The code and length of the character that starts at `at`.
    #[inline(always)]
    pub(crate) fn char_after(&self, at: usize) -> (u8, usize) {
        match self.text.get(at) {
            None => (atom::EDGE, 0),
            Some(&byte) if byte.is_ascii() => (self.lexicon.ascii[usize::from(byte)], 1),
            Some(_) => self.lexicon.wide_char(&self.text[at..]),
        }
    }

    /// The code and length of the character that ends at `at`.
    #[inline(always)]
    pub(crate) fn char_before(&self, at: usize) -> (u8, usize) {
        match self.text[..at].last() {
            None => (atom::EDGE, 0),
            Some(&byte) if byte.is_ascii() => (self.lexicon.ascii[usize::from(byte)], 1),
            Some(_) => self.lexicon.last_wide_char(&self.text[..at]),
        }
    }
}

impl Lexicon<'_> {
    /// Whether a whitespace character ends in `byte`.
    #[inline(always)]
    pub(crate) fn ends_blank(&self, byte: u8) -> bool {
        self.ends_blank[usize::from(byte)] != 0
    }

    #[inline]
    pub(crate) fn step_shape(&self, shape: u8, code: u8) -> u8 {
        let row = usize::from(shape) * usize::from(self.word_classes);
        self.shape_steps[row + usize::from(code - self.first_word)]
    }

    #[inline(always)]
    fn code(&self, char: u32) -> u8 {
        let low = |number: u32| number as usize % (1 << BLOCK_BITS);
        let page = self.pages.at(char as usize >> (2 * BLOCK_BITS)) << BLOCK_BITS;
        let block = self.blocks.at(page + low(char >> BLOCK_BITS)) << BLOCK_BITS;
        self.codes[block + low(char)]
    }

    #[inline]
    fn wide_char(&self, bytes: &[u8]) -> (u8, usize) {
        match *bytes {
            [a @ 0xC2..0xE0, b @ 0x80..0xC0, ..] => (self.code(bits(a) << 6 | bits(b)), 2),
            [a @ 0xE0..0xF0, b @ 0x80..0xC0, c @ 0x80..0xC0, ..] => {
                self.long_char(bits(a & 0xF) << 12 | bits(b) << 6 | bits(c), 3)
            }
            [a @ 0xF0..0xF8, b @ 0x80..0xC0, c @ 0x80..0xC0, d @ 0x80..0xC0, ..] => {
                self.long_char(bits(a & 7) << 18 | bits(b) << 12 | bits(c) << 6 | bits(d), 4)
            }
            _ => (atom::INVALID, 1),
        }
    }

    /// Refuses surrogates, and what has a shorter form or lies beyond Unicode.
    #[inline(always)]
    fn long_char(&self, value: u32, len: usize) -> (u8, usize) {
        if char::from_u32(value).is_some_and(|char| char.len_utf8() == len) {
            (self.code(value), len)
        } else {
            (atom::INVALID, 1)
        }
    }

    #[inline]
    fn last_wide_char(&self, bytes: &[u8]) -> (u8, usize) {
        let len = match *bytes {
            [.., a @ 0xC2..0xE0, b @ 0x80..0xC0] => return (self.code(bits(a) << 6 | bits(b)), 2),
            [.., 0xE0..0xF0, _, _] => 3,
            [.., 0xF0..0xF8, _, _, _] => 4,
            _ => return (atom::INVALID, 1),
        };
        let char = self.wide_char(&bytes[bytes.len() - len..]);
        if char.1 == len { char } else { (atom::INVALID, 1) }
    }
}

impl Listed<'_> {
    /// The atom of `word`, if it is listed. The table has an empty slot, so the search ends.
    #[inline(always)]
    pub(crate) fn atom(&self, word: &[u8], hash: WordHash) -> Option<u8> {
        let mut probe = hash.first_probe();
        while let slot @ 1.. = self.slots.at(probe & (self.slots.len() - 1)) {
            let (Range { start, end }, atom) = read_word_slot(slot);
            if end - start == word.len() && self.text[start..end].iter().zip(word).all(|(a, b)| a == b) {
                return Some(atom);
            }
            probe += 1;
        }
        None
    }
}

/// The low six bits of a byte.
#[inline(always)]
fn bits(byte: u8) -> u32 {
    u32::from(byte & 0x3F)
}

fn is_tail(byte: u8) -> bool {
    byte & 0xC0 == 0x80
}

/// How far from the end the last byte that could start a character is.
fn last_sequence(bytes: &[u8]) -> Option<usize> {
    Some(bytes.iter().rev().take(4).position(|&byte| !is_tail(byte))? + 1)
}

/// `bytes`, less a last character that has not wholly arrived.
pub(crate) fn whole_chars(bytes: &[u8]) -> &[u8] {
    let unfinished =
        |&len: &usize| (len + 1..=4).contains(&(bytes[bytes.len() - len].leading_ones() as usize));
    &bytes[..bytes.len() - last_sequence(bytes).filter(unfinished).unwrap_or(0)]
}
