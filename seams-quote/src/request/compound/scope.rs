//! Takes the scope off a request.
//!
//! The words that name the scope give way to a file's name, and what is left is a request about a whole
//! document: "how does chapter 3 begin" is read as "how does the scope.txt begin". So every wording that
//! works for the document works for a part of it.

use std::ops::Range;

use super::anchor::{self, Reader};
use super::nesting::{fits, grain, is_sections, within};
use super::part::{self, Part};
use super::without::all_but;
use crate::meaning::Meaning::{self, *};
use crate::query::{Query, Unit};
use crate::request::clauses::tells;
use crate::request::context::plural_kind;
use crate::request::wording::Wording;
use crate::terms::Terms;
use crate::vocabulary::OUTLINE;

const STAND_IN: &str = "scope.txt";

/// A scope that is named by its place: "in chapter 2", "before the last paragraph".
pub(super) fn named(wording: &Wording<'_>, reader: Reader<'_>) -> Option<Query> {
    let parts = part::all(wording).filter(|part| stands_apart(wording, &part.terms));
    parts.into_iter().find_map(|part| scoped(wording, part, reader))
}

/// A scope that the reader is first sent to: "open chapter 3 and read the last line".
pub(super) fn visited(wording: &Wording<'_>, reader: Reader<'_>) -> Option<Query> {
    part::all(wording).find_map(|Part { terms, query: scope, .. }| {
        let (lead, after) = (&wording.terms[..terms.start], &wording.terms[terms.end..]);
        let is_sent = (lead.has(|m| matches!(m, Look | Search | To | In))
            || lead.iter().any(|it| it.is_one_of(&["open"])))
            && !lead.has(|m| m.is_position() || m.is_section() || matches!(m, Read | Not | For | Quoted));
        let goes_on = after.head() == Some(And) && after[1..].head().is_some_and(Meaning::asks);
        let rest = (is_sent && goes_on).then(|| reader(wording.piece(terms.end + 1..)))??;
        (rest != Query::Full && fits(&rest, &scope, false)).then(|| within(rest, scope, false))
    })
}

/// A scope that must be looked for: "of the paragraph that mentions the storm", "after “Mind the stairs”".
pub(super) fn found(wording: &Wording<'_>, reader: Reader<'_>) -> Option<Query> {
    let end = wording.end();
    (1..end).find_map(|start| {
        if matches!(wording.at(start), Some(From | Between))
            && !wording.terms[..start].meanings().all(Meaning::is_wrapping)
        {
            let query = reader(wording.piece(start..end)).filter(|it| matches!(it, Query::Range { .. }))?;
            return scoped(wording, Part { terms: start..end, query, items: None }, reader);
        }
        let link = wording.before(start).filter(|link| matches!(link, Of | In | After | Before | UpTo))?;
        let query = anchor::read(wording, start..end, reader)?;
        let is_scope =
            !query.is_search() || !matches!(link, Of | In) || wording.terms[start..].head()?.is_unit();
        is_scope.then(|| scoped(wording, Part { terms: start..end, query, items: None }, reader))?
    })
}

/// Whether these terms are not one end of a range or one item of a list, nor part of a remark.
fn stands_apart(wording: &Wording<'_>, terms: &Range<usize>) -> bool {
    let (before, after) = (&wording.terms[..terms.start], &wording.terms[terms.end..]);
    let follows_place = before.has(|m| m.is_position() || m.is_section() || m == Quoted);
    let is_joined = match (before.foot(), after.head()) {
        (Some(To), _) if follows_place => true,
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
    // "The last sentence that mentions it" is a match, but "does the last sentence mention it" has a scope.
    let is_picked = own.foot().is_some_and(|m| m.is_unit() || matches!(m, Division(_)))
        && after.meanings().next().is_some_and(Meaning::begins_relative)
        && !before.has(|m| matches!(m, Do | Whether | Where | In | Everywhere));
    // The outermost scope goes first.
    let is_inner = matches!(after.head(), Some(Of | In)) && after.has(|m| matches!(m, Meaning::Unit(_)));
    !is_joined && !is_split && !is_picked && !is_inner && !tells(clause)
}

fn scoped(wording: &Wording<'_>, part: Part, reader: Reader<'_>) -> Option<Query> {
    let Part { terms, query: part, items } = part;
    let (start, link) = link(wording, &terms);
    let rest = rest(wording, start..terms.end, link, reader)?;
    // "The chapters of part 2" are to be read, unless they are to be listed.
    let kind = wording.terms[..start]
        .iter()
        .find_map(plural_kind)
        .filter(|_| !wording.terms.has(|m| matches!(m, List | What)));
    let rest = match (kind, rest) {
        (Some(kind), Query::Section { name }) if name == OUTLINE => {
            Query::Sections { kind: kind.to_owned(), from: 1, to: -1 }
        }
        (_, rest) => rest,
    };
    let is_stretch = matches!(link, Some(After | Before | Except | UpTo | Onward));
    // In "chapter 2 after the first paragraph" the paragraph is the chapter's. Lines keep the file's numbers.
    if is_stretch && part.unit().is_some_and(|unit| unit != Unit::Line) && rest.tree().any(is_sections) {
        return None;
    }
    let is_each = wording.at(terms.start) == Some(All);
    // "The first line of chapters 1 and 3" is two lines, but a search goes through both as one.
    let items = items.filter(|_| !is_stretch && (is_each || grain(&rest).is_some()));
    let each = items.is_some() && rest != Query::Stats;
    // A search "from line 20" goes on to the end, but a sentence "from line 20" is in it.
    let is_open = link == Some(From) && part.unit().is_some() && rest.is_search();
    let scope = widened(if is_open { Some(Onward) } else { link }, items.unwrap_or(part));
    let is_inside = matches!(wording.before(terms.start), Some(Of | In | On | From));
    if rest == Query::Full {
        is_stretch.then_some(scope)
    } else {
        // One total would not answer "how long is each chapter".
        (fits(&rest, &scope, is_inside) && (each && is_inside || !is_each)).then(|| within(rest, scope, each))
    }
}

/// What the request asks once these terms stand for the whole document.
fn rest(
    wording: &Wording<'_>,
    terms: Range<usize>,
    link: Option<Meaning>,
    reader: Reader<'_>,
) -> Option<Query> {
    let words = if link.is_some() { "in the" } else { "the" };
    let request = wording.replacing(terms.clone(), &format!("{words} {STAND_IN}"));
    let is_swallowed = |query: &Query| match query {
        Query::Section { name } => name.contains(STAND_IN),
        _ => query.phrase().is_some_and(|phrase| phrase.contains(STAND_IN)),
    };
    // "Nora in chapter 3", "any salt in the preface?"
    let lead = &wording.terms[..terms.start];
    let phrase = lead.meanings().take_while(|&m| m == Exists).count();
    let is_bare = link.is_some()
        && terms.end == wording.end()
        && lead.has(|m| m == Unknown)
        && lead[phrase..].meanings().all(|m| matches!(m, Unknown | The | Of));
    let bare = || is_bare.then(|| reader(&format!("search for {}", wording.piece(phrase..terms.start))))?;
    reader(&request).or_else(bare).filter(|rest| !rest.tree().any(is_swallowed))
}

/// Where the words that lead to a scope begin, and what they mean. "Of" and a bare subject have none.
fn link(wording: &Wording<'_>, terms: &Range<usize>) -> (usize, Option<Meaning>) {
    let (mut start, mut link) = (terms.start, None);
    if matches!(wording.at(start), Some(From | Between)) {
        link = Some(In);
    }
    for term in wording.terms[..terms.start].iter().rev() {
        link = match (term.meaning, link) {
            (In | On, None) => Some(In),
            (UpTo, None) if term.is_through() && !wording.terms[..start].has(|m| matches!(m, All | From)) => {
                Some(In)
            }
            (From | After | Before | UpTo | Except, None) => Some(term.meaning),
            (Start, Some(From)) => Some(Onward),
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
        Some(Onward) => Query::Range { start: Some(of), end: None },
        Some(Except) => all_but(*of),
        _ => *of,
    }
}
