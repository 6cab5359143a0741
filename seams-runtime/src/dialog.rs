//! Finds the dialog spans of a sentence.

use core::ops::Range;

use crate::layout1::Verdict;
use crate::machine::Machine;
use crate::role::Role;
use crate::token::Reader;
use crate::trail::Trail;

/// A stretch of a sentence that is inside a pair of marks, such as quotes or brackets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Dialog<'t, Offset = usize> {
    /// The byte offset in the whole text of the opening mark, or of the sentence if that is later.
    pub start: Offset,
    /// The offset past the closing mark, or past the sentence if that is sooner.
    pub end: Offset,
    /// The spec's name for the pair.
    pub pair: &'t str,
    /// What it is for: the last role among the states that it is in, or that its closing mark leads to.
    pub role: Option<Role>,
    /// Whether it ends with its paragraph, unclosed, and runs on in the next.
    pub continues: bool,
}

impl<'t, Offset> Dialog<'t, Offset> {
    /// For front ends that gather spans from a stream.
    #[doc(hidden)]
    pub const fn new(start: Offset, end: Offset, pair: &'t str) -> Self {
        Self { start, end, pair, role: None, continues: false }
    }

    /// The same span at other offsets, for front ends that count otherwise.
    #[doc(hidden)]
    pub const fn moved<To>(&self, start: To, end: To) -> Dialog<'t, To> {
        Dialog { start, end, pair: self.pair, role: self.role, continues: self.continues }
    }
}

/// A state, and the last role since its span began.
#[derive(Clone, Copy)]
struct Inside {
    state: u8,
    role: Option<Role>,
}

/// The spans of one sentence.
pub(crate) struct Spans<'t> {
    machine: Machine<'t>,
    reader: Reader<'t>,
    bom: usize,
    trail: Trail,
    /// From where the present pair, if any, was entered, to the end of the sentence.
    rest: Range<usize>,
    now: Inside,
    /// Where the state last changed, and what held until then. That may be past the end of a span,
    /// in the whitespace that is trimmed from it.
    until: (usize, Inside),
}

impl<'t> Spans<'t> {
    #[inline]
    pub(crate) fn new(machine: Machine<'t>, whole: &'t [u8], trail: Trail, sentence: Range<usize>) -> Self {
        let (reader, bom) = machine.reader_past_bom(whole);
        let now = Inside { state: trail.from.state, role: machine.side.role_of(trail.from.state) };
        Self {
            machine,
            reader,
            bom,
            trail,
            rest: sentence.start - bom..sentence.end - bom,
            now,
            until: (0, now),
        }
    }

    /// The span of `pair` that ends at `end`, unless it is empty.
    #[inline]
    fn span(&self, pair: usize, end: usize, is_closed: bool) -> Option<Dialog<'t>> {
        let (start, end) = (self.reader.skip_blanks(self.rest.start), self.reader.skip_blanks_back(end));
        let Inside { state, role } = if self.until.0 < end { self.now } else { self.until.1 };
        (start < end).then(|| Dialog {
            start: self.bom + start,
            end: self.bom + end,
            pair: self.machine.tables.names.pairs.get(pair),
            role,
            continues: !is_closed && self.machine.continues(&self.reader, state, end).unwrap_or(false),
        })
    }
}

impl<'t> Iterator for Spans<'t> {
    type Item = Dialog<'t>;

    #[inline]
    fn next(&mut self) -> Option<Dialog<'t>> {
        let names = &self.machine.tables.names;
        while let Some(change) = self.trail.next(self.machine, &self.reader, self.rest.end) {
            let (at, state) = (change.from.at, change.verdict.next());
            let (old, new) = (names.pair_of(self.now.state), names.pair_of(state));
            let role = self.machine.side.role_of(state);
            if !change.verdict.has(Verdict::MOVES) {
                continue;
            } else if old == new && at >= self.rest.start {
                (self.until, self.now) = ((at, self.now), Inside { state, role: role.or(self.now.role) });
                continue;
            }
            // A mark that leads straight from one pair to another belongs to the second.
            let end = if new.is_some() { at } else { change.mark_end() };
            if end > at {
                self.now.role = role.or(self.now.role);
            }
            let span = old.and_then(|pair| self.span(pair, end, end > at));
            (self.rest.start, self.now) = (at.max(self.rest.start), Inside { state, role });
            if span.is_some() {
                return span;
            }
        }
        let span = self.span(names.pair_of(self.now.state)?, self.rest.end, false);
        self.rest.start = self.rest.end;
        span
    }
}
