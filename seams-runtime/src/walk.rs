//! Walks a text in batches, and keeps the seams that change something.
//!
//! A batch is three loops: find anchors, glance at each, and thread the state through them. Only
//! the last is serial, and it costs one load an anchor unless the glance was unsure.

use crate::anchors::{Anchors, BATCH};
use crate::glance::VerdictRow;
use crate::layout1::Verdict;
use crate::machine::Machine;
use crate::token::{NeedMore, Reader};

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
        if self.verdict.has(Verdict::BEFORE) {
            let start = self.from.at;
            reader.word_start(if self.verdict.mark_len() == 0 {
                reader.skip_blanks_back(start)
            } else {
                start
            })
        } else {
            self.mark_end()
        }
    }
}

/// A [`Change`] as a batch stores it.
#[derive(Clone, Copy, Debug, Default)]
struct Kept {
    offset: u16,
    /// Wide enough to leave no padding, with which clearing a batch is many times slower.
    state: u16,
    verdict: Verdict,
}

/// The changes at the anchors of one stretch of text.
#[derive(Clone, Debug)]
pub(crate) struct Walk<'t> {
    pub machine: Machine<'t>,
    pub reader: Reader<'t>,
    /// Where the next batch starts.
    pub next: Position,
    end: usize,
    /// The flags of the verdicts to keep.
    wanted: u16,
    base: usize,
    kept: [Kept; BATCH],
    unread: core::ops::Range<usize>,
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
        Self {
            machine,
            reader,
            next: from,
            end,
            wanted,
            base: 0,
            kept: [Kept::default(); BATCH],
            unread: 0..0,
        }
    }

    fn run_batch(&mut self) {
        let (tables, reader) = (self.machine.tables, &self.reader);
        let Position { at: base, mut state } = self.next;
        let (mut anchors, mut rows) = (Anchors::EMPTY, [VerdictRow::default(); BATCH]);
        self.machine.search(&reader.text[base..self.end], &mut anchors);
        tables.glance.look(reader, base, &anchors, &mut rows);
        let (mut searched, mut kept) = (anchors.searched, 0);
        let (verdicts, wanted) = (tables.glance.verdicts, self.wanted);
        for (&offset, &row) in anchors.offsets[..anchors.len].iter().zip(&rows) {
            let mut verdict = row.verdict(verdicts, state);
            if verdict.has(Verdict::UNSURE) {
                match tables.decisions.verdict(reader, state, base + usize::from(offset)) {
                    Ok(exact) => verdict = exact,
                    Err(NeedMore) => {
                        searched = offset.into();
                        self.end = base + searched;
                        break;
                    }
                }
            }
            // Writing always, and counting only what is wanted, spares a branch.
            self.kept[kept % BATCH] = Kept { offset, state: state.into(), verdict };
            kept += usize::from(verdict.has(wanted));
            state = verdict.next();
        }
        (self.base, self.unread, self.next) = (base, 0..kept, Position { at: base + searched, state });
    }
}

impl Iterator for Walk<'_> {
    type Item = Change;

    #[inline]
    fn next(&mut self) -> Option<Change> {
        loop {
            if let Some(index) = self.unread.next() {
                let Kept { offset, state, verdict } = self.kept[index % BATCH];
                return Some(Change {
                    from: Position { at: self.base + usize::from(offset), state: state as u8 },
                    verdict,
                });
            }
            if self.next.at >= self.end {
                return None;
            }
            self.run_batch();
        }
    }
}
