//! Answers the queries that count units: slices, the middle, steps, and the units around a passage.

use std::ops::Range;

use super::cursor::Origin;
use super::found::Found;
use super::select::{Missing, select};
use super::units::Units;
use crate::error::Error;
use crate::message::counted;
use crate::query::MOST_PASSAGES;

impl Units<'_> {
    /// A range that runs off the scope is cut short; one that lies wholly off it is an error.
    pub(super) fn slice(&self, from: i64, to: i64) -> Result<Found, Error> {
        let &Self { unit, count, subject, .. } = self;
        let (indexes, is_cut) = select(from, to, count).map_err(|missing| match missing {
            Missing::Number(number) => Error::OutOfRange { unit, number, count },
            Missing::Order => Error::Backwards { unit, from, to, count },
        })?;
        Ok(self.found(indexes, is_cut.then(|| format!("{subject} has only {}.", counted(count, unit)))))
    }

    pub(super) fn each(&self) -> Result<Found, Error> {
        if self.count > MOST_PASSAGES { Err(Error::TooManyPassages) } else { Ok(Found::of(self.iter())) }
    }

    /// For each stretch, the units from `from` to `to`, where those that hold it are 0.
    pub(super) fn around(&self, of: Found, from: i64, to: i64) -> Result<Found, Error> {
        let &Self { unit, count, subject, .. } = self;
        let shifted = |index: usize, by: i64| index as i128 + i128::from(by);
        let (mut spans, mut is_cut) = (Vec::new(), false);
        for Range { start, end } in of.stretches.iter().map(|stretch| stretch.core.clone()) {
            let (first, past) = (self.count_ended(start), self.count_before(end.max(start + 1)));
            let first_given = if from > 0 { shifted(past, from - 1) } else { shifted(first, from) };
            let past_given = if to < 0 { shifted(first, to + 1) } else { shifted(past, to) };
            is_cut |= first_given < 0 || past_given > count as i128;
            let [first, past] = [first_given, past_given].map(|index| index.clamp(0, count as i128) as usize);
            // A match in a heading is in no unit, but is part of its own context.
            let own = Some(start..end).filter(|_| from <= 0 && to >= 0 && from != to);
            spans.extend(
                self.stretch(first..past)
                    .into_iter()
                    .chain(own)
                    .reduce(|units, own| units.start.min(own.start)..units.end.max(own.end)),
            );
        }
        spans.dedup();
        let is_plural = (from, to) == (0, 0) && of.matches.is_some() && of.stretches.len() > 1;
        let tally = is_plural.then(|| format!("The matches are in {}.", counted(spans.len(), unit)));
        match spans.is_empty() && !of.stretches.is_empty() {
            true if from > to => Err(Error::Backwards { unit, from, to, count }),
            true if to < 0 => Err(Error::BeforeTheStart { unit, count }),
            true => Err(Error::PastTheEnd { unit, count }),
            false => {
                let note = is_cut.then(|| format!("{subject} has no more {unit}s on that side."));
                Ok(Found { is_sections: false, ..of.showing(spans) }.noting(note).noting(tally))
            }
        }
    }

    pub(super) fn middle(&self) -> Result<Found, Error> {
        let &Self { unit, count, .. } = self;
        match count {
            0 => Err(Error::OutOfRange { unit, number: 1, count: 0 }),
            _ => {
                let number = count.div_ceil(2);
                Ok(self.found(number - 1..number, Some(format!("This is {unit} {number} of {count}."))))
            }
        }
    }

    pub(super) fn step(&self, by: i64, origin: Option<&Origin>) -> Result<Found, Error> {
        let wanted = usize::try_from(by.unsigned_abs()).unwrap_or(usize::MAX);
        match origin {
            _ if by == 0 => Err(Error::ZeroStep),
            Some(origin) if by > 0 => self.step_forward(wanted, origin),
            Some(origin) => self.step_back(wanted, origin.shown.start),
            None if by > 0 => {
                let note = "With no cursor, this is from the start.".to_owned();
                Ok(self.slice(1, by)?.noting(note))
            }
            None => Err(Error::NoCursor),
        }
    }

    fn step_forward(&self, wanted: usize, Origin { shown, is_cut }: &Origin) -> Result<Found, Error> {
        let &Self { unit, count, .. } = self;
        // A blank line ends where it starts.
        let mut passed = self.count_before(shown.end.max(shown.start + 1));
        // Where a page stopped inside a unit, the rest of that unit comes next.
        let resumes = *is_cut && self.runs_past(passed, shown.end);
        passed -= usize::from(resumes);
        let left = count - passed;
        if left == 0 {
            return Err(Error::PastTheEnd { unit, count });
        }
        let note = (left < wanted).then(|| format!("{} ends after {}.", self.subject, counted(left, unit)));
        let mut found = self.found(passed..passed + left.min(wanted), note);
        found.stretches.iter_mut().for_each(|it| it.span.start = it.span.start.max(shown.end));
        Ok(found)
    }

    fn step_back(&self, wanted: usize, from: usize) -> Result<Found, Error> {
        let &Self { unit, count, .. } = self;
        let left = self.count_ended(from);
        if left == 0 {
            return Err(Error::BeforeTheStart { unit, count });
        }
        let note = (left < wanted).then(|| format!("{} begins {} back.", self.subject, counted(left, unit)));
        Ok(self.found(left.saturating_sub(wanted)..left, note))
    }

    /// How many lie wholly before the offset.
    fn count_ended(&self, offset: usize) -> usize {
        let begun = self.count_before(offset);
        begun - usize::from(self.runs_past(begun, offset))
    }

    /// Whether the unit with this number, from 1, ends after the offset.
    fn runs_past(&self, number: usize, offset: usize) -> bool {
        number > 0 && self.stretch(number - 1..number).is_some_and(|span| span.end > offset)
    }

    fn found(&self, indexes: Range<usize>, note: Option<String>) -> Found {
        Found::of(self.stretch(indexes)).noting(note)
    }
}
