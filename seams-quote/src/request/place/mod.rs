//! Reads positions and ranges: "the third line from the end", "everything after paragraph 2".
//!
//! The links ("from", "to", "after") cut the terms into groups. Each group is a place, whatever the order of
//! its words, and the links then join the places from left to right.

mod group;
mod join;

use self::group::Place::*;
use self::join::join_all;
use crate::declined::Declined;
use crate::meaning::Meaning::{self, *};
use crate::query::{Query, Unit};
use crate::terms::{Term, Terms};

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
            ends_range(after) || before.contains(&And) || !is_plural && !before.contains(&From)
        }
        (_, [From, Start | End, after @ ..]) => {
            before.iter().any(|m| m.is_number()) || !ends_range(after) && after.iter().any(|m| m.is_number())
        }
        _ => false,
    }
}
