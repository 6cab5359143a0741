//! Reads positions and ranges: "the third line from the end", "everything after paragraph 2".
//!
//! The links ("from", "to", "after") cut the terms into groups. Each group is a place, whatever the order of
//! its words, and the links then join the places from left to right.

use super::Declined;
use crate::meaning::Meaning::{self, *};
use crate::terms::{Term, Terms};
use crate::vocabulary::FEW;
use crate::{Query, Unit};

/// What a group of terms, or several joined, points to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Place {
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

pub(super) fn read(terms: &[Term<'_>]) -> Result<Query, Declined> {
    let unit = only_unit(terms)?;
    let place = join_all(&parts(terms)).ok_or(Declined::NotOnePassage)?;
    let is_edge = terms.has(|m| matches!(m, Start | End | Passage | Document | What))
        && !terms.has(|m| matches!(m, Cardinal(_)));
    // "The first thing I should do" is none of the document's.
    let is_personal = terms.meanings().skip_while(|m| !m.is_position()).any(|m| m == Speaker);
    let is_everything = terms.has(|m| matches!(m, All | Read | List)) && !terms.has(|m| m == Rest);
    let slice = |unit, from, to| Ok(Query::Slice { unit, from, to });
    match (place, unit) {
        (Span(from, to), Some(unit)) if from.signum() == to.signum() => {
            slice(unit, from.min(to), from.max(to))
        }
        (Span(from, to), Some(unit)) => slice(unit, from, to),
        (Since(from), Some(unit)) => slice(unit, from, -1),
        (Many, Some(unit)) if is_everything => slice(unit, 1, -1),
        (Span(1, -1) | Since(1), None) if is_edge => Ok(Query::Full),
        (Span(edge @ (1 | -1), to), None) if is_edge && edge == to && !is_personal => {
            slice(Unit::Paragraph, edge, edge)
        }
        (Centre, _) => Ok(Query::Middle { unit: unit.unwrap_or(Unit::Paragraph) }),
        (Step(by), Some(unit)) => Ok(Query::Step { unit, by }),
        (Step(by), None) if !terms.has(|m| matches!(m, Document | Find | Look | Speaker | ItIs)) => {
            Ok(Query::Step { unit: Unit::Paragraph, by })
        }
        _ => Err(Declined::NotUnderstood),
    }
}

fn only_unit(terms: &[Term<'_>]) -> Result<Option<Unit>, Declined> {
    let mut units = terms.meanings().filter_map(Meaning::unit);
    let unit = units.next();
    // "The end of line 5".
    let is_inside = (1..terms.len()).any(|at| {
        terms[at].meaning == Of
            && matches!(terms[..at].foot(), Some(Start | End | Middle | Passage))
            && terms[at..].has(Meaning::is_unit)
    });
    if is_inside || units.any(|other| Some(other) != unit) { Err(Declined::Nested) } else { Ok(unit) }
}

/// The terms that bear on position, less the links that join nothing.
fn parts(terms: &[Term<'_>]) -> Vec<Meaning> {
    let bears = |at: &usize| match terms[*at].meaning {
        // Not the "to" of "I want to see".
        To => terms[at + 1..].head().is_some_and(|m| m.is_unit() || m.is_position() || m == Passage),
        m => m.is_unit() || m.is_position() || m.is_link() || matches!(m, Forward | Back | All | Rest),
    };
    let parts: Vec<_> = (0..terms.len()).filter(bears).map(|at| terms[at].meaning).collect();
    let kept = (0..parts.len()).filter(|&at| !only_sets_origin(&parts[..at], &parts[at..]));
    kept.map(|at| parts[at]).collect()
}

/// Whether `rest` begins with a link that says which end to count from, as in "third from the end" or "second
/// to last".
fn only_sets_origin(before: &[Meaning], rest: &[Meaning]) -> bool {
    let ends_range = |parts: &[Meaning]| parts.iter().any(|m| matches!(m, To | UpTo | Onward));
    match (before, rest) {
        (_, [From, From | Middle, ..]) => true,
        ([.., Ordinal(2..)], [From, Ordinal(-1), ..]) | ([_, ..], [From, Ordinal(-1)]) => true,
        ([.., Ordinal(2..)], [To, Ordinal(-1), after @ ..]) => {
            let is_plural = before.iter().chain(after).any(|m| matches!(m, Units(_)));
            ends_range(after) || !is_plural && !before.contains(&From)
        }
        (_, [From, Start | End, after @ ..]) => {
            before.iter().any(|m| m.is_number()) || !ends_range(after) && after.iter().any(|m| m.is_number())
        }
        _ => false,
    }
}

fn join_all(parts: &[Meaning]) -> Option<Place> {
    // "Line 5 and the two after it" is two places, each with links of its own.
    if let [.., After | Before] = parts
        && let Some(and) = parts.iter().rposition(|&part| part == And)
        && let Some(step @ Step(_)) = join_all(&parts[and + 1..]).filter(|_| parts.len() > and + 2)
    {
        return join(join_all(&parts[..and])?, And, step);
    }
    let (mut place, mut link, mut group) = (Nothing, And, Group::default());
    for &part in parts {
        if part.is_link() || !group.take(part) {
            place = join(place, link, group.place()?)?;
            // "Lines 5, 6" has an unspoken "and".
            (link, group) = (if part.is_link() { part } else { And }, Group::default());
            group.take(part);
        }
    }
    join(place, link, group.place()?)
}

/// The words between two links.
#[derive(Default)]
struct Group {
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
    fn take(&mut self, part: Meaning) -> bool {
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

    fn place(&self) -> Option<Place> {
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

impl Place {
    /// Its first and last positions.
    fn ends(self) -> Option<(i64, i64)> {
        match self {
            Span(from, to) => Some((from, to)),
            Number(n) => Some((n, n)),
            Since(from) => Some((from, -1)),
            _ => None,
        }
    }

    /// How many units it asks for, if it leaves open which.
    fn size(self) -> Option<i64> {
        match self {
            One => Some(1),
            Count(n) | Number(n) => Some(n),
            Step(by) => Some(by.abs()),
            _ => None,
        }
    }
}

fn join(left: Place, link: Meaning, right: Place) -> Option<Place> {
    match (left, link, right) {
        (Nothing | One | Many, And, _) if right != Nothing => Some(right),
        // "Go back to line 5."
        (Nothing | Step(1 | -1), To, _) | (Step(1), And, Span(..)) => Some(right),
        (_, _, Nothing) => dangle(left, link),
        (Span(from, _) | Since(from), And, Many) => Some(Since(from)),
        (Span(from, to), And, Step(by @ 1..)) => Some(Span(from, shift(to, by)?)),
        (Span(from, to), And, Step(by)) => Some(Span(shift(from, by)?, to)),
        (Since(from), And, Count(n) | Step(n @ 1..)) => Some(Span(from, shift(from, n - 1)?)),
        // "The last but one".
        (Span(-1, -1), Except, Number(n) | Count(n)) => shift(-1, -n).map(|at| Span(at, at)),
        (_, To | UpTo, Count(n)) => anchor(left, link, (n, n)),
        _ => anchor(left, link, right.ends()?),
    }
}

/// Joins a place to a link that has no position after it: "the line before", "line 5 onward".
fn dangle(left: Place, link: Meaning) -> Option<Place> {
    match (left, link) {
        (Span(from, _) | Since(from), Onward | After) => Some(Since(from)),
        (Span(_, to) | Since(to), Before) => Some(Span(1, to)),
        (Nothing, After | Onward) => Some(Step(1)),
        (Nothing, Before) => Some(Step(-1)),
        (_, After | Onward) => left.size().map(Step),
        (_, Before) => left.size().map(|n| Step(-n)),
        (_, Except | Between) => None,
        _ => Some(left),
    }
}

/// Joins a place to the known positions `first` to `last`.
fn anchor(left: Place, link: Meaning, (first, last): (i64, i64)) -> Option<Place> {
    let run = |origin, near, far| Some(Span(shift(origin, near)?, shift(origin, far)?));
    match (left, link) {
        (Nothing | One | Many | Step(1), From | Between) => Some(Since(first)),
        (Nothing | One | Many | Step(1), To | UpTo) => Some(Span(1, last)),
        (Nothing | Many, After) => shift(last, 1).map(Since),
        (Nothing | Many, Before) => Some(Span(1, shift(first, -1)?)),
        (Nothing | Many, Except) => anchor(Span(1, -1), Except, (first, last)),
        (Span(from, _) | Since(from) | Number(from), To | UpTo) | (Since(from), And) => {
            Some(Span(from, last))
        }
        (Since(from), Before) => Some(Span(from, shift(first, -1)?)),
        // "Start reading from line 5."
        (Span(1, 1), From) => Some(Since(first)),
        (Span(from, to), And) if shift(to, 1) == Some(first) => Some(Span(from, last)),
        (Span(from, to), And) if shift(last, 1) == Some(from) => Some(Span(first, to)),
        (Span(from, to), Except) if from == first => Some(Span(shift(last, 1)?, to)),
        (Span(from, to), Except) if to == last => Some(Span(from, shift(first, -1)?)),
        // "The second line after line 5".
        (Span(near @ 1.., far), After) => run(last, near, far),
        (Span(near @ 1.., far), Before) => run(first, -far, -near),
        (Span(far, near @ ..=-1), Before) => run(first, far, near),
        (_, After) => run(last, 1, left.size()?),
        (_, Before) => run(first, -left.size()?, -1),
        (_, From) => run(first, 0, left.size()? - 1),
        (_, UpTo) => run(last, 1 - left.size()?, 0),
        _ => None,
    }
}

/// The position `by` units on, unless that is off the end that it is counted from.
fn shift(position: i64, by: i64) -> Option<i64> {
    position
        .checked_add(by)
        .filter(|&shifted| shifted != i64::MIN && shifted != 0 && (shifted < 0) == (position < 0))
}
