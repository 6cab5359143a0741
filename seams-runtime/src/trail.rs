//! The changes within one sentence, from which its dialog is found.
//!
//! A sentence takes them from the walk that found it. The few that have more than fit are walked again.

use crate::layout1::Verdict;
use crate::machine::Machine;
use crate::token::Reader;
use crate::walk::{Change, Packed, Position, Walk};

const ROOM: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Trail {
    /// At or before the first change.
    pub from: Position,
    changes: [Packed; ROOM],
    read: u8,
    len: u8,
    /// Whether there are no more than these.
    is_whole: bool,
}

impl Trail {
    /// The changes numbered from `first` to before `past`, which lie between `from` and `end`.
    #[inline]
    pub(crate) fn recall(walk: &Walk<'_>, from: Position, end: usize, first: usize, past: usize) -> Self {
        let fits = past - first <= ROOM && u32::try_from(end.saturating_sub(from.at)).is_ok();
        match walk.recall(first).filter(|_| fits) {
            Some(changes) => Self { from, changes, read: 0, len: (past - first) as u8, is_whole: true },
            None => Self { from, changes: Default::default(), read: 0, len: 0, is_whole: false },
        }
    }

    /// The next change that is before `end`.
    #[inline]
    pub(crate) fn next(&mut self, machine: Machine<'_>, reader: &Reader<'_>, end: usize) -> Option<Change> {
        while self.read == self.len {
            if self.is_whole {
                return None;
            }
            self.walk_on(machine, reader, end);
        }
        let change = self.changes[usize::from(self.read) % ROOM].unpack(self.from.at);
        self.read += 1;
        (change.from.at < end).then_some(change)
    }

    /// Takes the next few changes from a new walk.
    #[inline(never)]
    fn walk_on(&mut self, machine: Machine<'_>, reader: &Reader<'_>, end: usize) {
        let mut stride = 1024;
        if let Some(last) = self.changes[..self.len.into()].last().map(|last| last.unpack(self.from.at)) {
            // Where changes are dense, a longer walk would find many that there is no room for.
            stride = 16 + 2 * (last.from.at - self.from.at).min(stride);
            self.from = Position { at: last.from.at + 1, state: last.verdict.next() };
        }
        let stop = end.min(self.from.at + stride);
        let mut walk = Walk::new(machine, *reader, self.from, stop, Verdict::MOVES);
        let slots = self.changes.iter_mut().zip(&mut walk);
        (self.read, self.len) = (0, slots.map(|(slot, change)| *slot = Packed::new(change)).count() as u8);
        self.is_whole = stop == end && usize::from(self.len) < ROOM;
        if self.len == 0 {
            self.from = walk.next;
        }
    }
}
