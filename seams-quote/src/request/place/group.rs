//! Reads the words between two links as one place, whatever their order.

use crate::meaning::Meaning::{self, *};
use crate::vocabulary::FEW;

/// What a group of terms, or several joined, points to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    Nothing,
    /// "The line", with nothing yet to say which.
    One,
    /// "Lines", "everything".
    Many,
    /// "Three lines".
    Count(i64),
    /// A number without a unit, which may be a count or a position.
    Number(i64),
    Span(i64, i64),
    /// From here to the end, unless an end is yet to come.
    Since(i64),
    Step(i64),
    Centre,
}

use Place::*;

/// The words between two links.
#[derive(Default)]
pub(super) struct Group {
    is_plural: Option<bool>,
    /// The number of "line 5".
    label: Option<i64>,
    /// The number of "5 lines".
    count: Option<i64>,
    /// The number of "fifth", if it is not the first or the last.
    rank: Option<i64>,
    /// 1 for "first" or "opening", -1 for "last" or "closing".
    edge: Option<i64>,
    direction: Option<i64>,
    /// The direction of "back" or "down", which any position overrides.
    drift: Option<i64>,
    is_middle: bool,
    is_all: bool,
}

impl Group {
    /// Adds a part, unless the group already has another of its kind.
    pub(super) fn take(&mut self, part: Meaning) -> bool {
        let fill = |slot: &mut Option<i64>, value| *slot.get_or_insert(value) == value;
        let is_placed = self.rank.or(self.edge).or(self.direction).or(self.drift).is_some();
        match part {
            Meaning::Unit(_) | Units(_) if self.label.is_some() => return false,
            Meaning::Unit(_) | Units(_) => self.is_plural = Some(matches!(part, Units(_))),
            // "The third one".
            Cardinal(1) if is_placed && self.is_plural.is_none() => {}
            Cardinal(n) if self.is_plural == Some(true) && self.edge.is_some() => {
                return fill(&mut self.count, n);
            }
            Cardinal(n) if self.is_plural.is_some() => return fill(&mut self.label, n),
            Cardinal(n) => return fill(&mut self.count, n),
            Ordinal(1) | Start => return fill(&mut self.edge, 1),
            Ordinal(-1) | End => return fill(&mut self.edge, -1),
            Ordinal(n) => return fill(&mut self.rank, n),
            Next => return self.label.is_none() && fill(&mut self.direction, 1),
            Previous => return fill(&mut self.direction, -1),
            Forward => self.drift = Some(1),
            Back => self.drift = Some(-1),
            Middle => self.is_middle = true,
            _ => self.is_all |= matches!(part, All | Rest),
        }
        true
    }

    pub(super) fn place(&self) -> Option<Place> {
        let size = self.count.unwrap_or(if self.is_plural == Some(true) { FEW } else { 1 });
        let drift = self.drift.filter(|_| self.is_plural.is_some() || self.count.is_some());
        Some(match (self.label.or(self.rank), self.edge, self.direction.or(drift)) {
            (Some(_), ..)
                if self.count.is_some() || self.is_middle || self.label.and(self.rank).is_some() =>
            {
                return None;
            }
            (Some(n @ 1..), Some(-1), _) => Span(-n, -n),
            (Some(n), ..) => Span(n, n),
            _ if size < 1 && self.is_plural.is_some() => return None,
            _ if self.is_middle => {
                return (self.count.unwrap_or(1) == 1 && self.edge.is_none()).then_some(Centre);
            }
            (None, Some(1), _) => Span(1, size),
            (None, Some(_), _) => Span(-size, -1),
            (None, None, Some(direction)) => Step(direction * size),
            (None, None, None) => match (self.count, self.is_plural) {
                (Some(n), Some(_)) => Count(n),
                (Some(n), None) => Number(n),
                (None, Some(true)) => Many,
                _ if self.is_all => Many,
                (None, Some(false)) => One,
                (None, None) => Nothing,
            },
        })
    }
}
