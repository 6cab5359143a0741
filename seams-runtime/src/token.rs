//! Reads tokens in either direction: a word, a run of whitespace, or one other character.

use crate::layout1::{BLOCK_BITS, Gap, Lexicon, MAX_WORD, atom, word_hash};
use crate::splitter::Paragraphs;

/// A text, or the part of it that has arrived, and the means to read it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reader<'t> {
    pub lexicon: &'t Lexicon<'t>,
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
    #[inline]
    pub(crate) fn token_after(&self, start: usize) -> Result<Token, NeedMore> {
        let token = self.token_so_far(start);
        let may_change = match token.atom {
            atom::EDGE | atom::SPACE | atom::LINE => true,
            atom => self.is_word(atom),
        };
        if self.partial && may_change && token.end == self.text.len() { Err(NeedMore) } else { Ok(token) }
    }

    /// The same, were the text to end where it does now.
    #[inline]
    pub(crate) fn token_so_far(&self, start: usize) -> Token {
        let (code, len) = self.char_after(start);
        if self.is_word(code) {
            self.word(start)
        } else if is_blank(code) {
            self.gap(start)
        } else {
            Token { atom: code, start, end: start + len }
        }
    }

    /// The token that ends at `end`.
    #[inline]
    pub(crate) fn token_before(&self, end: usize) -> Token {
        let (code, len) = self.char_before(end);
        if self.is_word(code) {
            self.word(self.word_start(end))
        } else if is_blank(code) {
            self.gap(self.skip_back(end, is_blank))
        } else {
            Token { atom: code, start: end - len, end }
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

    fn word(&self, start: usize) -> Token {
        let (mut end, mut shape) = (start, 0);
        while let (code, len) = self.char_after(end)
            && self.is_word(code)
        {
            shape = self.lexicon.step_shape(shape, code);
            end += len;
        }
        let listed = self.lexicon.listed(&self.text[start..end]);
        Token { atom: listed.unwrap_or(self.lexicon.shape_atoms[usize::from(shape)]), start, end }
    }

    #[inline]
    fn gap(&self, start: usize) -> Token {
        let (mut end, mut gap) = (start, Gap::Space);
        while let (code, len) = self.char_after(end)
            && is_blank(code)
        {
            gap = gap.step(code, self.text[end]);
            end += len;
        }
        let atom = match (gap, self.paragraphs) {
            (Gap::Space, _) => atom::SPACE,
            (Gap::Return | Gap::Line, Paragraphs::Blank) => atom::LINE,
            _ => atom::PARAGRAPH,
        };
        Token { atom, start, end }
    }

    /// The code and length of the character that starts at `at`.
    #[inline]
    pub(crate) fn char_after(&self, at: usize) -> (u8, usize) {
        match self.text.get(at) {
            None => (atom::EDGE, 0),
            Some(&byte) if byte.is_ascii() => (self.lexicon.ascii[usize::from(byte)], 1),
            Some(_) => self.lexicon.wide_char(&self.text[at..]),
        }
    }

    /// The code and length of the character that ends at `at`.
    #[inline]
    pub(crate) fn char_before(&self, at: usize) -> (u8, usize) {
        match self.text[..at].last() {
            None => (atom::EDGE, 0),
            Some(&byte) if byte.is_ascii() => (self.lexicon.ascii[usize::from(byte)], 1),
            Some(_) => self.lexicon.last_wide_char(&self.text[..at]),
        }
    }
}

impl Lexicon<'_> {
    #[inline]
    pub(crate) fn step_shape(&self, shape: u8, code: u8) -> u8 {
        let row = usize::from(shape) * usize::from(self.word_classes);
        self.shape_steps[row + usize::from(code - self.first_word)]
    }

    fn listed(&self, word: &[u8]) -> Option<u8> {
        if word.len() > MAX_WORD {
            return None;
        }
        (word_hash(word)..)
            .map(|probe| self.word_slots[probe & (self.word_slots.len() - 1)])
            .take_while(|&slot| slot != 0)
            .find(|&slot| {
                let (start, len) = (slot as usize >> 14, slot as usize >> 8 & MAX_WORD);
                len == word.len() && self.words.as_bytes()[start..start + len].iter().eq(word)
            })
            .map(|slot| slot as u8)
    }

    #[inline]
    fn wide_char(&self, bytes: &[u8]) -> (u8, usize) {
        let Some(char) = decode(bytes) else { return (atom::INVALID, 1) };
        let page = usize::from(self.pages[char as usize >> (2 * BLOCK_BITS)]) << BLOCK_BITS;
        let block =
            usize::from(self.blocks[page + (char as usize >> BLOCK_BITS) % (1 << BLOCK_BITS)]) << BLOCK_BITS;
        (self.codes[block + char as usize % (1 << BLOCK_BITS)], char.len_utf8())
    }

    fn last_wide_char(&self, bytes: &[u8]) -> (u8, usize) {
        let Some(len) = last_sequence(bytes) else { return (atom::INVALID, 1) };
        let char = self.wide_char(&bytes[bytes.len() - len..]);
        if char.1 == len { char } else { (atom::INVALID, 1) }
    }
}

/// The character of two bytes or more that `bytes` start with, if it is well formed.
#[inline]
fn decode(bytes: &[u8]) -> Option<char> {
    let len @ 2..=4 = bytes[0].leading_ones() as usize else { return None };
    let lead = u32::from(bytes[0]) & 0x7F >> len;
    let append = |value: u32, &byte: &u8| is_tail(byte).then(|| value << 6 | u32::from(byte & 0x3F));
    let value = bytes.get(1..len)?.iter().try_fold(lead, append)?;
    char::from_u32(value).filter(|char| char.len_utf8() == len)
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
