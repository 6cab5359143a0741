//! The moves within one sentence, from which its dialog is found.
//!
//! A sentence takes them from the walk that found it. The few that have more than fit are walked again.

use core::ops::Range;

use crate::layout::Verdict;
use crate::machine::Machine;
use crate::token::Reader;
use crate::walk::{Packed, Position, RECALLED, Walk};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Trail {
    /// At or before the first move.
    pub from: Position,
    moves: [Packed; RECALLED],
    read: u8,
    len: u8,
    /// Whether there are no more than these.
    is_whole: bool,
}

impl Trail {
    /// The moves with these `numbers`, which lie between `from` and `end`.
    #[inline]
    pub(crate) fn recall(walk: &Walk<'_>, from: Position, end: usize, numbers: Range<usize>) -> Self {
        let len = numbers.end - numbers.start;
        let fits = len <= RECALLED && u16::try_from(end.saturating_sub(from.at)).is_ok();
        match walk.recall(numbers.start).filter(|_| fits) {
            Some(&moves) => Self { from, moves, read: 0, len: len as u8, is_whole: true },
            None => Self { from, moves: Default::default(), read: 0, len: 0, is_whole: false },
        }
    }

    /// Whether it is known to have no more moves.
    #[inline]
    pub(crate) fn is_spent(&self) -> bool {
        self.is_whole & (self.read == self.len)
    }

    /// The anchor and the verdict of the next move that is before `end`.
    #[inline]
    pub(crate) fn next(
        &mut self,
        machine: Machine<'_>,
        reader: &Reader<'_>,
        end: usize,
    ) -> Option<(usize, Verdict)> {
        while self.read == self.len {
            if self.is_whole {
                return None;
            }
            self.walk_on(machine, reader, end);
        }
        let next = self.moves[usize::from(self.read) % RECALLED].unpack(self.from.at);
        self.read += 1;
        (next.0 < end).then_some(next)
    }

    /// Takes the next few moves from a new walk.
    #[inline(never)]
    fn walk_on(&mut self, machine: Machine<'_>, reader: &Reader<'_>, end: usize) {
        let mut stride = 1024;
        if let Some((at, verdict)) =
            self.moves[..self.len.into()].last().map(|last| last.unpack(self.from.at))
        {
            // Where moves are dense, a longer walk would find many that there is no room for.
            stride = 16 + 2 * (at - self.from.at).min(stride);
            self.from = Position { at: at + 1, state: verdict.next() };
        }
        let stop = end.min(self.from.at + stride);
        let mut walk = Walk::new(machine, *reader, self.from, stop, Verdict::MOVES);
        let slots = self.moves.iter_mut().zip(&mut walk);
        self.len = slots.map(|(slot, it)| *slot = Packed::new(it.from.at, it.verdict)).count() as u8;
        (self.read, self.is_whole) = (0, stop == end && usize::from(self.len) < RECALLED);
        if self.len == 0 {
            self.from = walk.next;
        }
    }
}
