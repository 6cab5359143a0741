//! Settles anchors from a fixed few bytes around each.
//!
//! No step here depends on the state or branches on the text, and several anchors step together,
//! which hides the latency of their loads.

use crate::anchors::{Anchors, BATCH};
use crate::layout::{GLANCE_AFTER, GLANCE_BEFORE, LONG_GLANCE_EXTRA, Verdict};
use crate::numbers::U16s;
use crate::tables::{ByteDfa, Glance};
use crate::token::Reader;

/// The bytes that are read around an anchor, in a glance of each length.
pub(crate) const SHORT: usize = GLANCE_BEFORE + GLANCE_AFTER;
pub(crate) const LONG: usize = SHORT + 2 * LONG_GLANCE_EXTRA;
/// How many anchors step together.
const LANES: usize = 4;

/// What the bytes around an anchor show: the offset of a verdict for each state.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct VerdictRow(u16);

impl VerdictRow {
    #[inline(always)]
    pub(crate) fn verdict(self, verdicts: U16s<'_>, state: u8) -> Verdict {
        Verdict(verdicts.skip(self.0.into()).at(state.into()) as u16)
    }
}

impl Glance<'_> {
    /// Looks at each of `anchors`, whose offsets are from `base`.
    #[inline(never)]
    pub(crate) fn look<const WINDOW: usize>(
        &self,
        reader: &Reader<'_>,
        base: usize,
        anchors: &Anchors,
        rows: &mut [VerdictRow; BATCH],
    ) {
        let (text, columns) = (reader.text, self.after_columns[reader.paragraphs as usize]);
        let before = GLANCE_BEFORE + (WINDOW - SHORT) / 2;
        let place = |offset: u16| base + usize::from(offset);
        if let Some(last) = text.len().checked_sub(WINDOW) {
            let window = |offset| &text[place(offset).wrapping_sub(before).min(last)..][..WINDOW];
            let groups = anchors.offsets.as_chunks::<LANES>().0.iter().take(anchors.len.div_ceil(LANES));
            for (&[a, b, c, d], rows) in groups.zip(rows.as_chunks_mut().0) {
                // With Cargo's default profile `map` is not inlined, and each byte's place is then checked.
                *rows = self.read([window(a), window(b), window(c), window(d)], before, columns);
            }
        }
        // Near an end that was the wrong window. What fewer bytes show holds, whatever lies beyond.
        let places = anchors.offsets[..anchors.len].iter().map(|&offset| place(offset)).enumerate();
        let first = places.clone().take_while(|&(_, at)| at < before);
        for (index, at) in first.chain(places.rev().take_while(|&(_, at)| at + WINDOW - before > text.len()))
        {
            let start = at.saturating_sub(before);
            [rows[index]] =
                self.read([&text[start..text.len().min(at + WINDOW - before)]], at - start, columns);
        }
    }

    /// Reads windows of one length, each with its anchor at the same place.
    #[inline(always)]
    fn read<const N: usize>(
        &self,
        windows: [&[u8]; N],
        anchor: usize,
        columns: &[u8; 256],
    ) -> [VerdictRow; N] {
        let before = self.before.read(self.before_columns, windows, (0..anchor).rev());
        let after = self.after.read(columns, windows, anchor..windows[0].len());
        core::array::from_fn(|lane| VerdictRow(self.sights.at(before[lane] + after[lane]) as u16))
    }
}

impl ByteDfa<'_> {
    #[inline(always)]
    fn read<const N: usize>(
        &self,
        columns: &[u8; 256],
        windows: [&[u8]; N],
        places: impl Iterator<Item = usize>,
    ) -> [usize; N] {
        let mut rows = [self.start; N];
        for place in places {
            for lane in 0..N {
                let column = columns[usize::from(windows[lane][place])];
                rows[lane] = self.cells.at(rows[lane] + usize::from(column));
            }
        }
        rows.map(|row| self.cells.at(row))
    }
}
