//! Walks a text in batches, and keeps the seams that change something.
//!
//! A batch is three loops: find anchors, glance at each, and thread the state through them. Only
//! the last is serial, and it costs one load an anchor unless the glance was unsure.

use core::ops::Range;

use crate::anchors::{Anchors, BATCH, SPAN};
use crate::glance::{LONG, SHORT, VerdictRow};
use crate::layout::Verdict;
use crate::machine::Machine;
use crate::tables::States;
use crate::token::{NeedMore, Reader};
use crate::vector::search;

/// How many moves, or changes of state, a walk can hand over at once.
pub(crate) const RECALLED: usize = 8;
/// The length of a list that a byte indexes.
const LIST: usize = 256;
const _: () = assert!(RECALLED + BATCH + RECALLED <= LIST);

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
    pub(crate) fn cut_before(self, reader: &Reader<'_>) -> usize {
        let at = self.from.at;
        let mark = if self.verdict.mark_len() == 0 { reader.skip_blanks_back(at) } else { at };
        if reader.is_word(reader.char_before(mark).0) {
            reader.joined_back(reader.token_before(mark)).start
        } else {
            mark
        }
    }
}

/// An anchor and its verdict, which one store can write. It has only the low bits of its offset.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Packed(u32);

impl Packed {
    #[inline(always)]
    pub(crate) fn new(at: usize, verdict: Verdict) -> Self {
        Self((at as u32) << 16 | u32::from(verdict.0))
    }

    /// `base` is at or before the anchor, by less than 64 KiB.
    #[inline(always)]
    pub(crate) fn unpack(self, base: usize) -> (usize, Verdict) {
        (base + usize::from(((self.0 >> 16) as u16).wrapping_sub(base as u16)), Verdict(self.0 as u16))
    }
}

/// A wanted change, with the state and the place in [`Walk::moves`] before it. Padding would make a
/// list of these slow to clear.
#[derive(Clone, Copy, Debug, Default)]
struct Kept {
    change: Packed,
    state: u16,
    moves: u16,
}

/// The changes at the anchors of one stretch of text.
#[derive(Clone, Debug)]
pub(crate) struct Walk<'t> {
    pub machine: Machine<'t>,
    pub reader: Reader<'t>,
    /// Where the next batch starts.
    pub next: Position,
    limits: Limits,
    /// The flags of the verdicts to give.
    wanted: u16,
    /// Where this batch started.
    base: usize,
    kept: [Kept; LIST],
    unread: Range<usize>,
    /// The last few moves of earlier batches, and then those of this one, wanted or not.
    moves: [Packed; LIST],
    /// How many moves there were before this batch, and how many there have been in all.
    moved: Range<usize>,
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
            limits: Limits::new(end),
            wanted,
            base: 0,
            kept: [Kept::default(); LIST],
            unread: 0..0,
            moves: [Packed::default(); LIST],
            moved: 0..0,
        }
    }

    /// How many moves there have been.
    #[inline]
    pub(crate) fn moves_so_far(&self) -> usize {
        self.moved.end
    }

    /// The next wanted change, and how many moves came before it.
    #[inline]
    pub(crate) fn next_numbered(&mut self) -> Option<(usize, Change)> {
        loop {
            if let Some(index) = self.unread.next() {
                let Kept { change, state, moves } = self.kept[index % LIST];
                let (at, verdict) = change.unpack(self.base);
                let number = self.moved.start + usize::from(moves) - RECALLED;
                return Some((number, Change { from: Position { at, state: state as u8 }, verdict }));
            }
            if self.next.at >= self.limits.end {
                return None;
            }
            self.run_batch();
        }
    }

    /// The moves from the one numbered `first` on, if it is remembered. Some may be yet to come.
    #[inline]
    pub(crate) fn recall(&self, first: usize) -> Option<&[Packed; RECALLED]> {
        self.moves.get((first + RECALLED).wrapping_sub(self.moved.start)..)?.first_chunk()
    }

    fn run_batch(&mut self) {
        self.moves.copy_within(self.moved.len()..self.moved.len() + RECALLED, 0);
        let (mut moves, mut kept, wanted) = (RECALLED as u8, 0_u8, self.wanted);
        self.base = self.next.at;
        self.next = decide_batch(
            self.machine,
            &self.reader,
            self.next,
            &mut self.limits,
            |Change { from, verdict }| {
                // Writing always, and counting only what is wanted, spares a branch.
                let change = Packed::new(from.at, verdict);
                self.kept[usize::from(kept)] = Kept { change, state: from.state.into(), moves: moves.into() };
                self.moves[usize::from(moves)] = change;
                kept += u8::from(verdict.has(wanted));
                moves += u8::from(verdict.has(Verdict::MOVES));
            },
        );
        self.moved = self.moved.end..self.moved.end + usize::from(moves) - RECALLED;
        self.unread = 0..kept.into();
    }
}

/// Where a walk ends, and how far it looks for the anchors of every state.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    /// It moves back to an anchor that needs more text.
    pub end: usize,
    /// A search for fewer anchors is wasted from where a watchful state begins, and one is seldom alone.
    watchful_until: usize,
}

impl Limits {
    #[inline]
    pub(crate) fn new(end: usize) -> Self {
        Self { end, watchful_until: 0 }
    }
}

/// Shows `visit` each anchor of one batch, and gives the next batch's start.
#[inline(always)]
pub(crate) fn decide_batch(
    machine: Machine<'_>,
    reader: &Reader<'_>,
    Position { at: base, mut state }: Position,
    limits: &mut Limits,
    mut visit: impl FnMut(Change),
) -> Position {
    let (tables, mut anchors, mut rows) = (machine.tables, Anchors::EMPTY, [VerdictRow::default(); BATCH]);
    if tables.watchful.has(state) {
        limits.watchful_until = base + SPAN;
    }
    let (triggers, unwatched) = if base < limits.watchful_until {
        (&tables.triggers, States::default())
    } else {
        (&tables.calm_triggers, tables.watchful)
    };
    search(
        machine.skip,
        &triggers[machine.paragraphs as usize],
        &reader.text[base..limits.end],
        &mut anchors,
    );
    if tables.glance.is_long {
        tables.glance.look::<LONG>(reader, base, &anchors, &mut rows);
    } else {
        tables.glance.look::<SHORT>(reader, base, &anchors, &mut rows);
    }
    let verdicts = tables.glance.verdicts;
    for (&offset, &row) in anchors.offsets[..anchors.len].iter().zip(&rows) {
        let (from, mut verdict) =
            (Position { at: base + usize::from(offset), state }, row.verdict(verdicts, state));
        if verdict.has(Verdict::UNSURE) {
            core::hint::cold_path();
            match tables.decisions.verdict(reader, state, from.at) {
                Ok(exact) => verdict = exact,
                Err(NeedMore) => {
                    limits.end = from.at;
                    return from;
                }
            }
        }
        visit(Change { from, verdict });
        state = verdict.next();
        if unwatched.has(state) {
            core::hint::cold_path();
            return Position { at: from.at + 1, state };
        }
    }
    Position { at: base + anchors.searched, state }
}

impl Iterator for Walk<'_> {
    type Item = Change;

    #[inline]
    fn next(&mut self) -> Option<Change> {
        self.next_numbered().map(|(_, change)| change)
    }
}
