//! Ends a chunk as soon as it may end, for live speech.

use super::{End, Search};
use crate::error::{Halt, Sure};
use crate::finer::clauses_so_far;
use crate::level::{Cut, Level, Rank};

impl Search<'_, '_> {
    /// The first sentence end before `over` that is past the minimum; for the first chunk, or clause end.
    pub(super) fn first_stop(&mut self, over: usize, is_first: bool) -> Sure<Option<End>> {
        let known = self.known;
        let (clauses, clauses_settled) = match is_first {
            true => clauses_so_far(known, self.tools.settings.clauses(), self.start..over),
            false => (Vec::new(), usize::MAX),
        };
        let settle_clauses = |at| if at <= clauses_settled { Ok(()) } else { Err(Halt::NeedMore) };
        let mut clauses = clauses.into_iter().peekable();
        let mut sentences =
            known.cuts_in(self.floor + 1..over).iter().copied().filter(|cut| cut.ends_sentence()).peekable();
        loop {
            let cut = match clauses.next_if(|&at| sentences.peek().is_none_or(|cut| at < cut.at)) {
                Some(at) => {
                    known.settle(at + 1)?;
                    if known.spans.reaching(at..at).all().next().is_some() {
                        continue;
                    }
                    Cut::new(at, Rank::CLAUSE, Level::Clause)
                }
                None => match sentences.next() {
                    Some(cut) => settle_clauses(cut.at).map(|()| cut)?,
                    None => return settle_clauses(over).and(known.settle(over)).map(|()| None),
                },
            };
            let size = self.measure(self.start..cut.at)?;
            if cut.at > self.floor && (self.min..=self.tools.settings.max).contains(&size) {
                return Ok(Some(End { cut, size }));
            }
        }
    }
}
