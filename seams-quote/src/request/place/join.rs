//! Joins places by the links between them: "from", "to", "after", "except".

use super::group::Group;
use super::group::Place::{self, *};
use crate::meaning::Meaning::{self, *};

pub(super) fn join_all(parts: &[Meaning]) -> Option<Place> {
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
