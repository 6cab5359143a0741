//! Answers the queries that count units: slices, the middle, and steps.

use std::ops::Range;

use super::Found;
use super::cursor::Origin;
use super::units::Units;
use crate::Error;
use crate::error::counted;

impl Units<'_> {
    /// A range that runs off the document is cut short; one that lies wholly off it is an error.
    pub(super) fn slice(&self, from: i64, to: i64) -> Result<Found, Error> {
        let &Self { unit, count, .. } = self;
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
        Ok(self.found(first.max(1) as usize - 1..last.min(total) as usize, note))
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
                Ok(Found { note: Some(note), ..self.slice(1, by)? })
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
        let note = (left < wanted).then(|| format!("The document ends after {}.", counted(left, unit)));
        let mut found = self.found(passed..passed + left.min(wanted), note);
        found.spans.iter_mut().for_each(|span| span.start = span.start.max(shown.end));
        Ok(found)
    }

    fn step_back(&self, wanted: usize, from: usize) -> Result<Found, Error> {
        let &Self { unit, count, .. } = self;
        let begun = self.count_before(from);
        let left = begun - usize::from(self.runs_past(begun, from));
        if left == 0 {
            return Err(Error::BeforeTheStart { unit, count });
        }
        let note = (left < wanted).then(|| format!("The document begins {} back.", counted(left, unit)));
        Ok(self.found(left.saturating_sub(wanted)..left, note))
    }

    /// Whether the unit with this number, from 1, ends after the offset.
    fn runs_past(&self, number: usize, offset: usize) -> bool {
        number > 0 && self.stretch(number - 1..number).is_some_and(|span| span.end > offset)
    }

    fn found(&self, indexes: Range<usize>, note: Option<String>) -> Found {
        Found { spans: self.stretch(indexes).into_iter().collect(), note, ..Found::default() }
    }
}
