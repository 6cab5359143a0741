//! Counts characters and sentence lengths, for statistics.

use std::collections::BTreeMap;

use seams::Paragraphs;

use super::block::Block;
use super::cursor::{Cursor, Passage};

/// How many sentences there are of each length, in characters with whitespace collapsed.
pub(crate) type Lengths = BTreeMap<u64, u64>;

#[derive(Default)]
pub(crate) struct Tally {
    pub(crate) characters: u64,
    /// `None` if lengths are not wanted.
    pub(crate) lengths: Option<Lengths>,
}

impl Tally {
    pub(super) fn gap(&mut self, gap: &str) {
        self.characters += characters(gap.trim_start_matches('\u{FEFF}'));
    }

    pub(super) fn sentence(&mut self, passage: Passage<'_>) {
        self.characters += characters(passage.text);
        if let Some(lengths) = &mut self.lengths {
            let mut collapsed = Vec::with_capacity(passage.text.len() + Block::WIDTH);
            Cursor::new(Paragraphs::Blank).collapse(passage, &mut collapsed);
            *lengths.entry(bytecount::num_chars(&collapsed) as u64).or_default() += 1;
        }
    }
}

fn characters(text: &str) -> u64 {
    bytecount::num_chars(text.as_bytes()) as u64
}
