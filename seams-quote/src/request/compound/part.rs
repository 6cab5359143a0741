//! Reads words that do nothing but name a part of the document: "the last paragraph", "chapters 2 to 4",
//! "lines 6 and 17".

use std::ops::Range;

use super::nesting::within;
use crate::meaning::Meaning::{self, *};
use crate::query::{Query, Unit};
use crate::request::wording::Wording;
use crate::request::{place, section};
use crate::terms::{Term, Terms};

/// The most terms in the name of a part.
const LONGEST: usize = 24;

/// A part of the document, and the terms of a request that name it.
pub(super) struct Part {
    pub(super) terms: Range<usize>,
    pub(super) query: Query,
    /// The same as separate passages, if it is named as a list, a run of sections or with "each".
    pub(super) items: Option<Query>,
}

/// Every part that a request names, from the last to the first, and the longer before the shorter.
pub(super) fn all<'w>(wording: &'w Wording<'_>) -> impl Iterator<Item = Part> + 'w {
    let ends = (1..=wording.terms.len()).rev();
    let runs = ends.flat_map(|end| (end.saturating_sub(LONGEST)..end).map(move |start| start..end));
    runs.filter_map(|terms| read(wording, terms))
}

/// A request that asks for a part and nothing else.
pub(in crate::request) fn alone(wording: &Wording<'_>) -> Option<Query> {
    let is_all = |part: &Part| {
        let rest = [&wording.terms[..part.terms.start], &wording.terms[part.terms.end..]].concat();
        let is_statement =
            !rest.has(Meaning::asks) && rest.has(|m| matches!(m, Be | ItIs | Speaker | Listener));
        rest.meanings().all(|m| m.is_wrapping() && m != A) && !is_statement
    };
    // "The chapter before the last" is counted as a line would be.
    let is_counting = |m: Meaning| m.is_wrapping() && m != A || m.is_link() || is_name(m) || m == Rest;
    let counted = || sections(&wording.terms).filter(|_| wording.terms.meanings().all(is_counting));
    all(wording).find(is_all).map(|part| part.query).or_else(counted)
}

pub(super) fn read(wording: &Wording<'_>, range: Range<usize>) -> Option<Part> {
    let terms = &wording.terms[range.clone()];
    let (first, last) = (terms.first()?.meaning, terms.last()?.meaning);
    let is_whole = (is_name(first) || matches!(first, The | From | Between | All | It | That))
        && (is_name(last) || matches!(last, Onward | Quoted | Unknown))
        && terms.has(is_noun)
        && (first != From || terms.has(|m| matches!(m, To | UpTo | Onward)))
        && !(matches!(first, Cardinal(_)) && wording.before(range.start).is_some_and(is_noun));
    // "Line 2 and the last" stops short in "… the last word" and in "… the last of line 5".
    let after = &wording.terms[range.end..];
    let is_short = matches!(last, Ordinal(_) | Start | End)
        && (after.head().is_some_and(is_noun)
            || after.head() == Some(Of) && (after.has(is_noun) || wording.terms[..range.start].has(is_noun)));
    // "How does chapter 1 end", "the paragraph ending with".
    let is_verb = matches!(terms, [.., before, verb]
        if matches!(verb.meaning, Start | End | Next) && (is_noun(before.meaning) || matches!(before.meaning, Cardinal(_))));
    if !is_whole || is_short || is_verb {
        return None;
    }
    // "Of chapter 1 and of chapter 3", "each of the chapters".
    let is_repeated = |at: usize| {
        at > 0 && matches!((terms[at - 1].meaning, terms[at].meaning), (And, Of | In) | (All, Of))
    };
    let terms: Vec<_> = (0..terms.len()).filter(|&at| !is_repeated(at)).map(|at| terms[at].clone()).collect();
    let terms = &terms[..];
    let is_plain = terms.iter().all(|term| is_name(term.meaning) || is_glue(term));
    let items = is_plain.then(|| each(terms).or_else(|| list(terms))).flatten();
    let query = match is_plain {
        true => here(terms).or_else(|| stretch(terms)).or_else(|| items.clone()),
        false => None,
    };
    let query = query.or_else(|| titled(wording, range.clone()))?;
    let kind = terms.meanings().find_map(Meaning::division).filter(|_| matches!(query, Query::Range { .. }));
    let every = kind.map(|kind| Query::Sections { kind: kind.to_owned(), from: 1, to: -1 });
    let items = items.or_else(|| Some(within(every?, query.clone(), false)));
    Some(Part { terms: range, query, items })
}

fn is_noun(meaning: Meaning) -> bool {
    meaning.is_unit() || meaning.is_section() && meaning != Outline
}

fn is_name(meaning: Meaning) -> bool {
    is_noun(meaning) || meaning.is_position() || meaning == Decimal
}

fn is_glue(term: &Term<'_>) -> bool {
    matches!(term.meaning, The | To | UpTo | From | Between | And | Onward | Filler | All | Whole | It | That)
        || term.text == ","
}

/// "Each chapter", "every paragraph".
fn each(terms: &[Term<'_>]) -> Option<Query> {
    match terms.meanings().collect::<Vec<_>>()[..] {
        [All, Division(kind)] | [All, The, Divisions(kind)] => {
            Some(Query::Sections { kind: kind.to_owned(), from: 1, to: -1 })
        }
        [All, Meaning::Unit(unit)] => Some(Query::Each { unit }),
        _ => None,
    }
}

/// "This chapter", "the current paragraph".
fn here(terms: &[Term<'_>]) -> Option<Query> {
    let of = Box::new(Query::Here);
    match terms.meanings().filter(|m| !matches!(m, The | Whole)).collect::<Vec<_>>()[..] {
        [It | That, Division(kind)] => Some(Query::SectionOf { of, kind: kind.to_owned() }),
        [It | That, Meaning::Unit(unit)] => Some(Query::Around { of, unit, from: 0, to: 0 }),
        _ => None,
    }
}

/// "The Getting Started section", "the section called Usage", "appendix B".
fn titled(wording: &Wording<'_>, range: Range<usize>) -> Option<Query> {
    let terms = &wording.terms[range.clone()];
    let is_title =
        |title: &[Meaning]| !title.is_empty() && !title.iter().any(|m| matches!(m, The | In | Break));
    let is_last = matches!(wording.at(range.end), None | Some(Break | Polite | For));
    let is_titled = match &terms.meanings().collect::<Vec<_>>()[..] {
        [The, title @ .., Division(_)] => is_title(title) && !title.iter().any(|&m| is_noun(m) || m == Of),
        [The, Division(_), Named, title @ ..] | [Division(_), Named, title @ ..] => {
            title == [Quoted] || is_title(title) && is_last
        }
        [Division(_), Quoted] => true,
        [Division(_), _] => terms[1].text.len() == 1,
        _ => false,
    };
    is_titled.then(|| section::titled(wording.text, terms)).flatten().map(|reading| reading.query)
}

/// One run of units or of sections.
fn stretch(terms: &[Term<'_>]) -> Option<Query> {
    let nouns: Vec<_> = terms.meanings().filter(|&m| is_noun(m)).collect();
    // "Line 5 paragraph 2" is one inside another.
    let is_linked = nouns.len() == 1 || terms.has(Meaning::is_link);
    if terms.has(|m| matches!(m, It | That)) {
        None
    } else if nouns.iter().all(|noun| noun.is_unit()) {
        place::read(terms).ok().filter(|_| is_linked && terms.has(Meaning::is_position))
    } else {
        let one = section::known(terms).ok().filter(|_| !terms.has(|m| matches!(m, And | To | UpTo)));
        one.or_else(|| sections(terms).filter(|_| is_linked))
    }
}

/// Sections are counted as units are: "the last two chapters", "chapter 2 onwards".
fn sections(terms: &[Term<'_>]) -> Option<Query> {
    let kind = terms.meanings().find_map(Meaning::division)?;
    let as_unit = |term: &Term<'_>| {
        let meaning = match term.meaning {
            Division(same) if same == kind => Meaning::Unit(Unit::Line),
            Divisions(same) if same == kind => Units(Unit::Line),
            other if is_noun(other) || other == Decimal => return None,
            other => other,
        };
        Some(Term { meaning, text: "", span: 0..0 })
    };
    let counted =
        terms.iter().map(as_unit).collect::<Option<Vec<_>>>().filter(|it| it.has(Meaning::is_position))?;
    let Ok(Query::Slice { from, to, .. }) = place::read(&counted) else { return None };
    let nth = |n: i64| match n {
        0.. => Query::Section { name: format!("{kind} {n}") },
        _ => Query::Sections { kind: kind.to_owned(), from: n, to: n },
    };
    let is_every =
        (0..terms.len()).any(|at| terms[at].meaning == All && terms[at + 1..].head().is_some_and(is_noun));
    let is_open = to == -1
        && (terms.has(|m| matches!(m, End | Onward)) && terms.has(|m| matches!(m, From | Onward))
            || from > 0 && !terms.has(|m| m == Ordinal(-1)) && !is_every);
    Some(match from == to && !is_open {
        true => nth(from),
        false => Query::Range { start: Some(nth(from).into()), end: (!is_open).then(|| nth(to).into()) },
    })
}

/// "Lines 6, 9 and 17", "the first and the last sentence". An item with no noun shares its neighbour's.
fn list(terms: &[Term<'_>]) -> Option<Query> {
    let items = terms.split(|term| matches!(term.meaning, And | Break)).filter(|item| !item.is_empty());
    let items: Vec<_> = items.collect();
    if items.len() < 2 || terms.has(|m| m == Between) {
        return None;
    }
    let noun_of = |item: &&[Term<'_>]| item.meanings().find(|&m| is_noun(m));
    let read = |at: usize| {
        let mut item = items[at].to_vec();
        if noun_of(&items[at]).is_none() {
            let noun = items[..at]
                .iter()
                .rev()
                .find_map(noun_of)
                .or_else(|| items[at..].iter().find_map(noun_of))?;
            let place = if matches!(item.head(), Some(Cardinal(_) | Decimal)) { 0 } else { item.len() };
            item.insert(place, Term { meaning: noun, text: "", span: 0..0 });
        }
        // In "the first and last sentences" each is one sentence.
        item.iter_mut().for_each(|term| term.meaning = term.meaning.singular());
        stretch(&item)
    };
    let queries = (0..items.len()).map(read).collect::<Option<Vec<_>>>()?;
    // A comma alone may lead into a part, as in "chapter 2, line 5".
    let nouns: Vec<_> = items.iter().filter_map(noun_of).map(Meaning::singular).collect();
    (terms.has(|m| m == And) || nouns.iter().all(|noun| *noun == nouns[0]))
        .then_some(Query::Several { queries })
}
