//! Finds the dialog spans of a sentence.

use core::ops::Range;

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
    /// A span with no role, for those who gather spans from the events of a stream.
    pub const fn new(start: Offset, end: Offset, pair: &'t str) -> Self {
        Self { start, end, pair, role: None, continues: false }
    }

    /// The same span at other offsets, for those who count in other units.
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

/// What is known of the span in progress.
#[derive(Clone, Copy)]
struct Open {
    now: Inside,
    /// Where the state last changed, and what held until then. That may be past the end of the span,
    /// in the whitespace that is trimmed from it.
    until: (usize, Inside),
}

impl Open {
    #[inline]
    fn new(machine: Machine<'_>, state: u8) -> Self {
        let now = Inside { state, role: machine.tables.names.role_of(state) };
        Self { now, until: (0, now) }
    }
}

/// The spans of one sentence.
pub(crate) struct Spans<'t> {
    machine: Machine<'t>,
    /// The text past its byte order mark, and the length of that.
    text: &'t [u8],
    bom: usize,
    trail: Trail,
    /// From where the present pair, if any, was entered, to the end of the sentence.
    rest: Range<usize>,
    state: u8,
}

impl<'t> Spans<'t> {
    #[inline]
    pub(crate) fn new(machine: Machine<'t>, whole: &'t [u8], trail: Trail, sentence: Range<usize>) -> Self {
        let (Reader { text, .. }, bom) = machine.reader_past_bom(whole);
        Self {
            machine,
            text,
            bom,
            trail,
            rest: sentence.start - bom..sentence.end - bom,
            state: trail.from.state,
        }
    }

    /// Follows the moves to the end of the next span that is not empty.
    fn next_span(&mut self) -> Option<Dialog<'t>> {
        let (names, reader) = (&self.machine.tables.names, &self.machine.reader(self.text, false));
        let mut open = Open::new(self.machine, self.state);
        while let Some((at, verdict)) = self.trail.next(self.machine, reader, self.rest.end) {
            let (old, new) = (names.pair_of(self.state), names.pair_of(verdict.next()));
            let next = Open::new(self.machine, verdict.next());
            let (closing, resuming) = names.shares(self.state, verdict);
            self.state = verdict.next();
            if old == new && at >= self.rest.start {
                (open.until, open.now) =
                    ((at, open.now), Inside { role: next.now.role.or(open.now.role), ..next.now });
                continue;
            }
            let end = at + closing;
            if end > at {
                open.now.role = next.now.role.or(open.now.role);
            }
            let span = old.and_then(|pair| self.span(reader, open, pair, end, end > at));
            (self.rest.start, open) = ((at + resuming).max(self.rest.start), next);
            if span.is_some() {
                return span;
            }
        }
        let span = self.span(reader, open, names.pair_of(self.state)?, self.rest.end, false);
        self.rest.start = self.rest.end;
        span
    }

    /// The span of `pair` that ends at `end`, unless it is empty.
    #[inline(always)]
    fn span(
        &self,
        reader: &Reader<'_>,
        open: Open,
        pair: usize,
        end: usize,
        is_closed: bool,
    ) -> Option<Dialog<'t>> {
        let (start, end) = (reader.skip_blanks(self.rest.start), reader.skip_blanks_back(end));
        let Inside { state, role } = if open.until.0 < end { open.now } else { open.until.1 };
        (start < end).then(|| Dialog {
            start: self.bom + start,
            end: self.bom + end,
            pair: self.machine.tables.names.pairs.get(pair),
            role,
            continues: !is_closed && self.machine.continues(reader, state, end).unwrap_or(false),
        })
    }
}

impl<'t> Iterator for Spans<'t> {
    type Item = Dialog<'t>;

    /// Most calls have nothing to give, and those are spared a call.
    #[inline]
    fn next(&mut self) -> Option<Dialog<'t>> {
        let is_outside = self.machine.tables.names.pair_of(self.state).is_none();
        if self.trail.is_spent() & is_outside { None } else { self.next_span() }
    }
}
