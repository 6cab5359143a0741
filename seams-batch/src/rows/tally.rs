//! Counts characters and sentence lengths, for statistics.

use std::collections::BTreeMap;

use fearless_simd::{Level, dispatch};
use seams_text::Layout;

use super::buffer::Buffer;
use super::cursor::{Cursor, Passage};

/// How many sentences there are of each length, in characters with whitespace collapsed.
pub(crate) type Lengths = BTreeMap<u64, u64>;

/// A job's statistics.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tally {
    /// Of all the text, or of the sentences of a document with markup.
    pub(crate) characters: u64,
    /// `None` if lengths are not wanted.
    pub(crate) lengths: Option<Lengths>,
}

impl Tally {
    /// Adds the counts of another.
    pub(crate) fn add(&mut self, other: &Self) {
        self.characters += other.characters;
        if let Some((lengths, more)) = self.lengths.as_mut().zip(other.lengths.as_ref()) {
            more.iter().for_each(|(&length, count)| *lengths.entry(length).or_default() += count);
        }
    }

    pub(super) fn gap(&mut self, gap: &str) {
        self.characters += characters(gap.trim_start_matches('\u{FEFF}'));
    }

    /// It overwrites `collapsed`.
    pub(super) fn sentence(&mut self, passage: Passage<'_>, collapsed: &mut Buffer) {
        self.characters += characters(passage.text);
        if let Some(lengths) = &mut self.lengths {
            collapsed.clear();
            dispatch!(Level::new(), simd => Cursor::new(Layout::Blank).collapse(simd, passage, collapsed));
            *lengths.entry(bytecount::num_chars(collapsed) as u64).or_default() += 1;
        }
    }
}

fn characters(text: &str) -> u64 {
    bytecount::num_chars(text.as_bytes()) as u64
}
