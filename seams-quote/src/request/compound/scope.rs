//! Takes the scope off a request.
//!
//! The words that name the scope give way to a file's name, and what is left is a request about a whole
//! document: "how does chapter 3 begin" is read as "how does the scope.txt begin". So every wording that
//! works for the document works for a part of it.

use std::ops::Range;

use super::anchor::{self, Reader, is_sections};
use super::part::{self, Part};
use crate::meaning::Meaning::{self, *};
use crate::query::{Query, Unit};
use crate::request::clauses::tells;
use crate::request::wording::Wording;
use crate::terms::Terms;

const STAND_IN: &str = "scope.txt";

/// A scope that is named by its place: "in chapter 2", "before the last paragraph".
pub(super) fn named(wording: &Wording<'_>, reader: Reader<'_>) -> Option<Query> {
    let parts = part::all(wording).filter(|part| stands_apart(wording, &part.terms));
    parts.into_iter().find_map(|part| scoped(wording, part, reader))
}

/// A scope that must be looked for: "of the paragraph that mentions the storm", "after “Mind the stairs”".
pub(super) fn found(wording: &Wording<'_>, reader: Reader<'_>) -> Option<Query> {
    let end = wording.end();
    (1..end).find_map(|start| {
        let link = wording.before(start).filter(|link| matches!(link, Of | In | After | Before | UpTo))?;
        let query = anchor::read(wording, start..end, reader)?;
        let is_scope = !query.is_search() || !matches!(link, Of | In);
        is_scope.then(|| scoped(wording, Part { terms: start..end, query, items: None }, reader))?
    })
}

/// Whether these terms are not one end of a range or one item of a list, nor part of a remark.
fn stands_apart(wording: &Wording<'_>, terms: &Range<usize>) -> bool {
    let (before, after) = (&wording.terms[..terms.start], &wording.terms[terms.end..]);
    let follows_place = before.has(|m| m.is_position() || m.is_section() || m == Quoted);
    let is_joined = match (before.foot(), after.head()) {
        (Some(To), _) if follows_place => true,
        // "Go to chapter 2 and find Nora."
        (Some(To | In), Some(And)) => !after[1..].head().is_some_and(Meaning::asks),
        (Some(And), _) | (_, Some(And | UpTo | Onward)) => true,
        (_, Some(To)) => !after[1..].head().is_some_and(Meaning::asks),
        _ => false,
    };
    // "The end of chapter 1 and the first line" is no list.
    let own = &wording.terms[terms.clone()];
    let nouns: Vec<_> =
        own.meanings().filter(|m| m.is_unit() || m.is_section()).map(Meaning::singular).collect();
    let is_split = own.has(|m| m == And)
        && nouns.len() > 1
        && (nouns.iter().any(|noun| noun.unit() != nouns[0].unit())
            || matches!(after.head(), Some(Of | In)) && before.foot() == Some(Of));
    let clause = before.rsplit(|term| term.meaning == Break).next().unwrap_or_default();
    !is_joined && !is_split && !tells(clause)
}

fn scoped(
    wording: &Wording<'_>,
    Part { terms, query: part, items }: Part,
    reader: Reader<'_>,
) -> Option<Query> {
    let (start, link) = link(wording, &terms);
    let words = if start < terms.start || link.is_some() { "in the" } else { "the" };
    let rest = reader(&wording.replacing(start..terms.end, &format!("{words} {STAND_IN}")))?;
    let is_swallowed = |query: &Query| match query {
        Query::Section { name } => name.contains(STAND_IN),
        _ => query.phrase().is_some_and(|phrase| phrase.contains(STAND_IN)),
    };
    if rest.tree().any(is_swallowed)
        || rest == Query::Full && !matches!(link, Some(After | Before | Except | UpTo))
    {
        return None;
    }
    let is_each = wording.at(terms.start) == Some(All);
    // "The first line of chapters 1 and 3" is two lines, but a search goes through both as one.
    let items = items.filter(|_| matches!(link, None | Some(In)) && (is_each || grain(&rest).is_some()));
    let each = items.is_some() && rest != Query::Stats;
    let scope = widened(link, items.unwrap_or(part));
    let is_inside = matches!(wording.before(terms.start), Some(Of | In | On | From));
    if rest == Query::Full {
        Some(scope)
    } else {
        // One total would not answer "how long is each chapter".
        (fits(&rest, &scope, is_inside) && (each && is_inside || !is_each)).then(|| within(rest, scope, each))
    }
}

/// Where the words that lead to a scope begin, and what they mean. "Of" and a bare subject have none.
fn link(wording: &Wording<'_>, terms: &Range<usize>) -> (usize, Option<Meaning>) {
    let (mut start, mut link) = (terms.start, None);
    if matches!(wording.at(start), Some(From | Between)) {
        link = Some(In);
    }
    for term in wording.terms[..terms.start].iter().rev() {
        link = match (term.meaning, link) {
            (In | On | From, None) => Some(In),
            (After | Before | UpTo | Except, None) => Some(term.meaning),
            (Except | Not, Some(In)) => Some(Except),
            (Filler, Some(_)) if term.is_one_of(&["only", "just"]) => link,
            _ => break,
        };
        start -= 1;
    }
    (start, link)
}

fn widened(link: Option<Meaning>, part: Query) -> Query {
    let of = Box::new(part);
    match link {
        Some(After) => Query::After { of },
        Some(Before) => Query::Before { of },
        Some(UpTo) => Query::Range { start: None, end: Some(of) },
        Some(Except) => {
            Query::Several { queries: vec![Query::Before { of: of.clone() }, Query::After { of }] }
        }
        _ => *of,
    }
}

/// How large the things are that a query counts, if it counts any.
fn grain(query: &Query) -> Option<u8> {
    match query {
        _ if is_sections(query) => Some(3),
        Query::Slice { unit, .. }
        | Query::Middle { unit }
        | Query::Step { unit, .. }
        | Query::Each { unit } => Some(unit_grain(*unit)),
        Query::Within { scope, .. } => grain(scope),
        Query::Several { .. } | Query::Range { .. } => query.parts().into_iter().filter_map(grain).max(),
        _ => None,
    }
}

fn unit_grain(unit: Unit) -> u8 {
    match unit {
        Unit::Word => 0,
        Unit::Line | Unit::Sentence => 1,
        Unit::Paragraph => 2,
    }
}

/// Whether the query can be meant of this scope. `is_inside` is whether a word such as "of" says that it is.
fn fits(query: &Query, scope: &Query, is_inside: bool) -> bool {
    // In "the end of chapter 1 and the start of chapter 3" each has a scope of its own.
    let is_scoped = |query: &Query| matches!(query, Query::Within { .. }) || is_sections(query);
    if matches!(query, Query::Several { .. } | Query::Range { .. })
        && query.parts().into_iter().any(is_scoped)
    {
        return false;
    }
    match (grain(query), grain(scope)) {
        (Some(inner), Some(outer)) => {
            inner < outer || inner == outer && is_inside && !matches!(query, Query::Several { .. })
        }
        _ => true,
    }
}

/// A scope belongs to the outermost part that was named, and to the match rather than to its context.
fn within(query: Query, scope: Query, each: bool) -> Query {
    match query {
        Query::Within { query, scope: inner, each: each_inner } => {
            Query::Within { query, scope: within(*inner, scope, each).into(), each: each || each_inner }
        }
        Query::Around { of, unit, from, to } => {
            Query::Around { of: within(*of, scope, each).into(), unit, from, to }
        }
        Query::SectionOf { of, kind } => Query::SectionOf { of: within(*of, scope, each).into(), kind },
        query => Query::Within { query: query.into(), scope: scope.into(), each },
    }
}
