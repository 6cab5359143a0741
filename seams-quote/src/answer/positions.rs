//! Answers the queries that count units: slices, the middle, and steps.

use std::ops::Range;

use super::cursor::Origin;
use super::{Document, Found};
use crate::error::counted;
use crate::{Error, Unit};

impl Document<'_> {
    /// A range that runs off the document is cut short; one that lies wholly off it is an error.
    pub(super) fn slice(&self, unit: Unit, from: i64, to: i64) -> Result<Found, Error> {
        let count = self.count(unit);
        let total = count as i128;
        let [first, last] = [from, to].map(|n| if n < 0 { total + 1 + i128::from(n) } else { i128::from(n) });
        if from != 0 && to != 0 && first > last && (1..=total).contains(&first) && last >= 1 {
            return Err(Error::Backwards { unit, from, to, count });
        }
        if from == 0 || to == 0 || first.max(1) > last.min(total) {
            let number = if from == 0 || first > total { from } else { to };
            return Err(Error::OutOfRange { unit, number, count });
        }
        let note =
            (first < 1 || last > total).then(|| format!("The document has only {}.", counted(count, unit)));
        Ok(self.found(unit, first.max(1) as usize - 1..last.min(total) as usize, note))
    }

    pub(super) fn middle(&self, unit: Unit) -> Result<Found, Error> {
        match self.count(unit) {
            0 => Err(Error::OutOfRange { unit, number: 1, count: 0 }),
            count => {
                let number = count.div_ceil(2);
                Ok(self.found(unit, number - 1..number, Some(format!("This is {unit} {number} of {count}."))))
            }
        }
    }

    pub(super) fn step(&self, unit: Unit, by: i64, origin: Option<&Origin>) -> Result<Found, Error> {
        let wanted = usize::try_from(by.unsigned_abs()).unwrap_or(usize::MAX);
        match origin {
            _ if by == 0 => Err(Error::ZeroStep),
            Some(origin) if by > 0 => self.step_forward(unit, wanted, origin),
            Some(origin) => self.step_back(unit, wanted, origin.shown.start),
            None if by > 0 => {
                let note = "With no cursor, this is from the start.".to_owned();
                Ok(Found { note: Some(note), ..self.slice(unit, 1, by)? })
            }
            None => Err(Error::NoCursor),
        }
    }

    fn step_forward(
        &self,
        unit: Unit,
        wanted: usize,
        Origin { shown, is_cut }: &Origin,
    ) -> Result<Found, Error> {
        // A blank line ends where it starts.
        let mut passed = self.count_before(unit, shown.end.max(shown.start + 1));
        // Where a page stopped inside a unit, the rest of that unit comes next.
        let resumes = *is_cut && self.runs_past(unit, passed, shown.end);
        passed -= usize::from(resumes);
        let count = self.count(unit);
        let left = count - passed;
        if left == 0 {
            return Err(Error::PastTheEnd { unit, count });
        }
        let note = (left < wanted).then(|| format!("The document ends after {}.", counted(left, unit)));
        let mut found = self.found(unit, passed..passed + left.min(wanted), note);
        found.spans.iter_mut().for_each(|span| span.start = span.start.max(shown.end));
        Ok(found)
    }

    fn step_back(&self, unit: Unit, wanted: usize, from: usize) -> Result<Found, Error> {
        let begun = self.count_before(unit, from);
        let left = begun - usize::from(self.runs_past(unit, begun, from));
        if left == 0 {
            return Err(Error::BeforeTheStart { unit, count: self.count(unit) });
        }
        let note = (left < wanted).then(|| format!("The document begins {} back.", counted(left, unit)));
        Ok(self.found(unit, left.saturating_sub(wanted)..left, note))
    }

    /// Whether the unit with this number, from 1, ends after the offset.
    fn runs_past(&self, unit: Unit, number: usize, offset: usize) -> bool {
        number > 0 && self.stretch(unit, number - 1..number).is_some_and(|span| span.end > offset)
    }

    fn found(&self, unit: Unit, indexes: Range<usize>, note: Option<String>) -> Found {
        Found { spans: self.stretch(unit, indexes).into_iter().collect(), note, ..Found::default() }
    }
}
