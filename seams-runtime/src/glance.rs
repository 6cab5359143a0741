//! Settles an anchor from a fixed few bytes around it.
//!
//! No step here depends on the state or branches on the text, so the processor overlaps the
//! glances of a batch and hides the latency of their loads.

use crate::layout1::{Eye, GLANCE_AFTER, GLANCE_BEFORE, Glance, Verdict};
use crate::splitter::Paragraphs;

/// What the bytes around an anchor show: a row of verdicts.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sight(u16);

impl Glance<'_> {
    #[inline(always)]
    pub(crate) fn look(&self, text: &[u8], at: usize, paragraphs: Paragraphs) -> Sight {
        let window = text.get(at.wrapping_sub(GLANCE_BEFORE)..);
        match window.and_then(<[u8]>::first_chunk::<{ GLANCE_BEFORE + GLANCE_AFTER }>) {
            Some(window) => self.read(window, GLANCE_BEFORE, paragraphs),
            None => self.look_near_end(text, at, paragraphs),
        }
    }

    /// What fewer bytes show holds too, whatever lies beyond them.
    #[cold]
    fn look_near_end(&self, text: &[u8], at: usize, paragraphs: Paragraphs) -> Sight {
        let start = at.saturating_sub(GLANCE_BEFORE);
        self.read(&text[start..text.len().min(at + GLANCE_AFTER)], at - start, paragraphs)
    }

    #[inline(always)]
    fn read(&self, window: &[u8], anchor: usize, paragraphs: Paragraphs) -> Sight {
        let (before, after) = window.split_at(anchor);
        let before = self.before.read(self.before_columns, before.iter().rev());
        let after = self.after.read(self.after_columns[paragraphs as usize], after.iter());
        Sight(self.sights[usize::from(before) + usize::from(after)])
    }

    #[inline(always)]
    pub(crate) fn verdict(&self, sight: Sight, state: u8) -> Verdict {
        Verdict(self.verdicts[usize::from(sight.0) + usize::from(state)])
    }
}

impl Eye<'_> {
    #[inline(always)]
    fn read<'a>(&self, columns: &[u8; 256], bytes: impl Iterator<Item = &'a u8>) -> u16 {
        let step =
            |row: u16, &byte: &u8| self.cells[usize::from(row) + usize::from(columns[usize::from(byte)])];
        self.cells[usize::from(bytes.fold(self.start, step))]
    }
}
