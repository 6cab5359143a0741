//! Shortens long tokens without changing their atoms, so that a stream's window stays bounded.
//!
//! A rule reads a bounded number of tokens, but a word or a run of whitespace can be of any
//! length. Its atom depends only on the state that an automaton ends in, so any stretch that
//! brings that automaton back to a state it was in before can go.

use crate::layout::{Gap, MAX_PHRASE_SPAN, MAX_REACH, MAX_SHAPE_STATES};
use crate::machine::Machine;
use crate::token::is_blank;

/// The most long tokens that a window must keep: a mark, its two sides, and on each a few more that
/// may be still growing, or that tell what is a phrase.
const MAX_KEPT: usize = 2 * (MAX_REACH + 4);
/// The start of a token stays, so that what is left is too long to be a listed word or in a phrase.
const HEAD: usize = MAX_PHRASE_SPAN + 1;
/// The most bytes that are left of those tokens and of the text between. At most every other is a word.
pub(crate) const MAX_SQUEEZED: usize =
    MAX_KEPT * (HEAD + 4 * 5) + MAX_KEPT / 2 * 4 * MAX_SHAPE_STATES + 6 * MAX_PHRASE_SPAN;

/// Shortens one token in place, and returns its new length.
pub(crate) fn squeeze(machine: Machine<'_>, token: &mut [u8]) -> usize {
    if token.len() <= HEAD {
        return token.len();
    }
    let (mut gap, mut shape) = (Gap::Space, 0);
    // For each state on the path that is kept, how many bytes led to it.
    let mut reached = [None; MAX_SHAPE_STATES];
    let (mut from, mut to) = (0, 0);
    while from < token.len() {
        let (code, len) = machine.reader(token, false).char_after(from);
        let state = if is_blank(code) {
            gap = gap.step(code, token[from]);
            gap as usize
        } else {
            shape = machine.tables.lexicon.step_shape(shape, code);
            shape.into()
        };
        token.copy_within(from..from + len, to);
        (from, to) = (from + len, to + len);
        match reached[state] {
            Some(earlier) if earlier == to - len => to = earlier,
            Some(earlier) => {
                to = earlier;
                reached = reached.map(|at| at.filter(|&at| at <= earlier));
            }
            None => reached[state] = (to >= HEAD).then_some(to),
        }
    }
    to
}

/// Maps the ends of tokens in a window to offsets in the stream.
#[derive(Clone, Debug)]
pub(crate) struct Offsets {
    /// The offset of the window's start.
    base: u64,
    /// For each squeezed token: where it ends in the window, and what to add from there on.
    shifts: [(usize, u64); MAX_KEPT],
    len: usize,
}

impl Offsets {
    pub(crate) fn starting_at(base: u64) -> Self {
        Self { base, shifts: [(0, 0); MAX_KEPT], len: 0 }
    }

    #[inline]
    pub(crate) fn in_stream(&self, at: usize) -> u64 {
        let shift = self.shifts[..self.len].iter().rfind(|&&(end, _)| end <= at);
        at as u64 + shift.map_or(self.base, |&(_, shift)| shift)
    }

    /// Notes where a token ends in the window and in the stream. Tokens come in order.
    pub(crate) fn record(&mut self, at: usize, offset: u64) {
        if self.in_stream(at) != offset {
            self.shifts[self.len] = (at, offset - at as u64);
            self.len += 1;
        }
    }
}
