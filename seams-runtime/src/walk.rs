//! Walks a text in batches, and keeps the seams that change something.
//!
//! A batch is three loops: find anchors, glance at each, and thread the state through them. Only
//! the last is serial, and it costs one load an anchor unless the glance was unsure.

use core::ops::Range;

use crate::anchors::{Anchors, BATCH};
use crate::glance::{LONG, SHORT, VerdictRow};
use crate::layout1::Verdict;
use crate::machine::Machine;
use crate::token::{NeedMore, Reader};

/// How many of its latest changes a walk remembers. A byte numbers them.
const REMEMBERED: usize = 256;

/// A place from which a walk can go on.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Position {
    pub at: usize,
    pub state: u8,
}

/// A seam that changed something.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Change {
    /// Its anchor, and the state before it.
    pub from: Position,
    pub verdict: Verdict,
}

impl Change {
    /// Where the mark ends. For whitespace, this is some place in it.
    #[inline]
    pub(crate) fn mark_end(self) -> usize {
        self.from.at + self.verdict.mark_len()
    }

    /// Where the text is cut, if it is. Whitespace may lie on either side.
    #[inline]
    pub(crate) fn cut(self, reader: &Reader<'_>) -> usize {
        if self.verdict.has(Verdict::BEFORE) { self.cut_before(reader) } else { self.mark_end() }
    }

    #[inline(never)]
    fn cut_before(self, reader: &Reader<'_>) -> usize {
        let at = self.from.at;
        let mark = if self.verdict.mark_len() == 0 { reader.skip_blanks_back(at) } else { at };
        if reader.is_word(reader.char_before(mark).0) {
            reader.joined_back(reader.token_before(mark)).start
        } else {
            mark
        }
    }
}

/// A [`Change`] that one store can write. It has only the low half of its offset.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Packed(u64);

impl Packed {
    #[inline(always)]
    pub(crate) fn new(Change { from, verdict }: Change) -> Self {
        Self((from.at as u64) << 32 | u64::from(from.state) << 16 | u64::from(verdict.0))
    }

    /// `base` is at or before the change, by less than 4 GiB.
    #[inline(always)]
    pub(crate) fn unpack(self, base: usize) -> Change {
        let at = base + ((self.0 >> 32) as u32).wrapping_sub(base as u32) as usize;
        Change { from: Position { at, state: (self.0 >> 16) as u8 }, verdict: Verdict(self.0 as u16) }
    }
}

/// The changes at the anchors of one stretch of text.
#[derive(Clone, Debug)]
pub(crate) struct Walk<'t> {
    pub machine: Machine<'t>,
    pub reader: Reader<'t>,
    /// Where the next batch starts.
    pub next: Position,
    end: usize,
    /// The flags of the verdicts to give.
    wanted: u16,
    /// Where this batch started.
    base: usize,
    /// How many changes there have been, wanted or not, and a ring of the latest.
    count: usize,
    ring: [Packed; REMEMBERED],
    /// Where in the ring this batch's wanted changes are.
    slots: [u8; BATCH],
    unread: Range<usize>,
}

impl<'t> Walk<'t> {
    #[inline]
    pub(crate) fn new(
        machine: Machine<'t>,
        reader: Reader<'t>,
        from: Position,
        end: usize,
        wanted: u16,
    ) -> Self {
        let (ring, slots) = ([Packed::default(); REMEMBERED], [0; BATCH]);
        Self { machine, reader, next: from, end, wanted, base: 0, count: 0, ring, slots, unread: 0..0 }
    }

    /// How many changes there have been.
    #[inline]
    pub(crate) fn count_so_far(&self) -> usize {
        self.count
    }

    /// The next wanted change, and how many changes came before it.
    #[inline]
    pub(crate) fn next_numbered(&mut self) -> Option<(usize, Change)> {
        loop {
            if let Some(index) = self.unread.next() {
                let slot = self.slots[index % BATCH];
                let number = self.count - usize::from((self.count as u8).wrapping_sub(slot));
                return Some((number, self.ring[usize::from(slot)].unpack(self.base)));
            }
            if self.next.at >= self.end {
                return None;
            }
            self.run_batch();
        }
    }

    /// The changes from the one numbered `first` on, if it is remembered. Some may be yet to come.
    #[inline]
    pub(crate) fn recall<const N: usize>(&self, first: usize) -> Option<[Packed; N]> {
        (self.count - first < REMEMBERED)
            .then(|| core::array::from_fn(|i| self.ring[(first + i) % REMEMBERED]))
    }

    fn run_batch(&mut self) {
        let (tables, reader) = (self.machine.tables, &self.reader);
        let Position { at: base, mut state } = self.next;
        let (mut anchors, mut rows) = (Anchors::EMPTY, [VerdictRow::default(); BATCH]);
        self.machine.search(&reader.text[base..self.end], &mut anchors);
        if self.machine.side.is_glance_long {
            tables.glance.look::<LONG>(reader, base, &anchors, &mut rows);
        } else {
            tables.glance.look::<SHORT>(reader, base, &anchors, &mut rows);
        }
        let (mut searched, mut count, mut kept) = (anchors.searched, self.count, 0);
        let (verdicts, wanted) = (tables.glance.verdicts, self.wanted);
        for (&offset, &row) in anchors.offsets[..anchors.len].iter().zip(&rows) {
            let (at, mut verdict) = (base + usize::from(offset), row.verdict(verdicts, state));
            if verdict.has(Verdict::UNSURE) {
                match tables.decisions.verdict(reader, state, at) {
                    Ok(exact) => verdict = exact,
                    Err(NeedMore) => {
                        (searched, self.end) = (offset.into(), at);
                        break;
                    }
                }
            }
            // Writing always, and counting only what is wanted, spares a branch.
            self.ring[count % REMEMBERED] = Packed::new(Change { from: Position { at, state }, verdict });
            self.slots[kept % BATCH] = count as u8;
            count += usize::from(verdict.has(Verdict::SPLITS | Verdict::MOVES));
            kept += usize::from(verdict.has(wanted));
            state = verdict.next();
        }
        (self.base, self.count, self.unread) = (base, count, 0..kept);
        self.next = Position { at: base + searched, state };
    }
}

impl Iterator for Walk<'_> {
    type Item = Change;

    #[inline]
    fn next(&mut self) -> Option<Change> {
        self.next_numbered().map(|(_, change)| change)
    }
}
