//! Reads what is to be left out: a part, or the headings.

use super::anchor::Reader;
use super::nesting::{is_sections, within};
use super::part;
use crate::meaning::Meaning::*;
use crate::query::{Query, Unit};
use crate::request::context::plural_kind;
use crate::request::wording::Wording;
use crate::terms::Terms;

/// "Paragraph 3, not counting headings", "chapter 2 without its heading".
pub(super) fn headings(wording: &Wording<'_>, reader: Reader<'_>) -> Option<Query> {
    let at = wording.terms.meanings().position(|m| m == Headless)?;
    let query = reader(&wording.replacing(at..at + 1, ""))?;
    Some(if is_sections(&query) || query == Query::Full {
        body(query)
    } else if query.tree().any(is_sections) {
        query
    } else {
        within(query, Query::Full, false)
    })
}

/// "All chapters except the first", "chapter 2 but not its last paragraph".
pub(super) fn a_part(wording: &Wording<'_>, reader: Reader<'_>) -> Option<Query> {
    let at = wording.terms.meanings().position(|m| m == Except)?;
    let (left, right) = (&wording.terms[..at], &wording.terms[at + 1..]);
    // "All but the last chapter" is of chapters, and "everything but" of the whole text.
    let named = if left.iter().any(|term| term.is_one_of(&["all"])) { &wording.terms[..] } else { left };
    let kind = named.iter().find_map(|term| term.meaning.division().or_else(|| plural_kind(term)));
    let is_all =
        left.meanings().all(|m| m.is_wrapping() || matches!(m, Division(_) | Divisions(_) | Outline))
            && left.has(|m| m == All || m == Outline);
    let whole = match kind.filter(|_| is_all) {
        Some(kind) => Query::Sections { kind: kind.to_owned(), from: 1, to: -1 },
        None => reader(wording.piece(..at))?,
    };
    let words = wording.piece(at + 1..wording.end().max(at + 1));
    let named = match right.head()? {
        _ if right.has(|m| m.is_unit() || m.is_section()) => words.to_owned(),
        Cardinal(_) => format!("{} {words}", kind?),
        _ => format!("{} {}", words.trim_end_matches(" one"), kind?),
    };
    let left_out = part::alone(&Wording::new(&named))?;
    let parts = match left_out {
        Query::Several { queries } => queries,
        part => vec![part],
    };
    let but =
        |scope, part| Query::Within { query: Box::new(all_but(part)), scope: Box::new(scope), each: false };
    match (whole, &parts[..]) {
        (whole, [part]) if is_sections(&whole) && part.unit().is_some_and(|unit| unit != Unit::Line) => {
            Some(but(body(whole), part.clone()))
        }
        _ if !parts.iter().all(is_sections) => None,
        (whole, _) if is_sections(&whole) => Some(parts.into_iter().fold(whole, but)),
        // "The first line of every chapter but the last".
        (Query::Within { query, scope, each }, _) if is_sections(&scope) => {
            Some(Query::Within { query, scope: parts.into_iter().fold(*scope, but).into(), each })
        }
        _ => None,
    }
}

pub(super) fn all_but(part: Query) -> Query {
    let of = Box::new(part);
    Query::Several { queries: vec![Query::Before { of: of.clone() }, Query::After { of }] }
}

fn body(sections: Query) -> Query {
    within(Query::Slice { unit: Unit::Paragraph, from: 1, to: -1 }, sections, false)
}
