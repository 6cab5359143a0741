//! Reads a request for what stands near a passage or a match.

use super::anchor::{self, Reader};
use super::nesting::{is_sections, within};
use super::part;
use crate::meaning::Meaning::{self, *};
use crate::query::{Query, Unit};
use crate::request::wording::Wording;
use crate::terms::{Term, Terms};
use crate::vocabulary::FEW;

/// "Find the tower, with two sentences of context", "“oil cans” and the sentence after it".
pub(super) fn with_context(wording: &Wording<'_>, reader: Reader<'_>) -> Option<Query> {
    let terms = &wording.terms;
    let fits = |m: Meaning| is_measure(m) || side(m).is_some() || m == Contain;
    let first = terms.len() - terms.meanings().rev().take_while(|&m| fits(m)).count();
    if first == 0
        && !is_numbered(terms)
        && terms.has(|m| m == Context)
        && !terms.has(|m| matches!(m, Find | Search | Look | Contain))
    {
        return Some(window(Query::Here, terms));
    }
    let opens = |&at: &usize| matches!(terms[at].meaning, With | And | In | Break | Contain);
    (first.max(1)..terms.len()).filter(opens).find_map(|at| {
        let tail = &terms[at..];
        let names_side = tail.has(|m| side(m).is_some()) && tail.has(|m| m.is_unit() || m == Context);
        let names_holder = tail[0].meaning != In && tail.has(|m| m == Meaning::Unit(Unit::Paragraph));

        if !(names_side || names_holder)
            || is_numbered(tail)
            || tail[0].meaning == In && !tail.has(|m| m == Context)
        {
            return None;
        }
        let of = reader(wording.piece(..at)).filter(anchor::is_passage)?;
        (names_side || of.is_search()).then(|| window(of, tail))
    })
}

/// "The sentence after “It listed forty ships”", "two lines around line 9", "the chapter that holds line 9".
pub(super) fn beside(wording: &Wording<'_>, reader: Reader<'_>) -> Option<Query> {
    let terms = &wording.terms;
    let fits = |m: Meaning| is_measure(m) || matches!(m, Ordinal(_) | Rest | Division(_));
    let known = terms.meanings().take_while(|&m| fits(m) || side(m).is_some()).count();
    let Some(link) = terms[..known].meanings().rposition(|m| side(m).is_some()) else {
        return holder(wording, known, reader).or_else(|| starting_at(wording, reader));
    };
    let (lead, words) = (&terms[..link], &terms[..=link]);
    let unit = lead.meanings().find_map(Meaning::unit);
    let is_one_measure = lead.iter().filter(|term| term.meaning.is_unit()).count() <= 1
        && !lead.has(|m| m.is_section() || m == Search)
        && !is_numbered(lead);
    // "A line of the next chapter", "from the line after it to the end".
    let is_other_form = lead.foot() == Some(Of) && terms[link].meaning.is_position()
        || lead.head() == Some(From) && terms[link..].has(|m| m == To);
    // "Find the cat before chapter 2" names no measure.
    if !is_one_measure
        || is_other_form
        || unit.is_none() && lead.has(|m| matches!(m, Find | Look)) && !words.has(|m| m == Context)
    {
        return None;
    }
    let start = link + 1 + terms[link + 1..].meanings().take_while(|m| matches!(m, Of | For | To)).count();
    let is_open = unit.is_none() && !lead.has(|m| matches!(m, What | All | Rest | Document | Passage));
    if words.has(|m| m == Context) {
        return Some(window(measured_from(wording, start, unit, reader)?, words));
    } else if is_open
        || matches!(terms[link].meaning, Next | Previous) && !lead.has(|m| m.is_unit() || m == All)
    {
        return None;
    }
    let of = measured_from(wording, start, unit, reader)?;
    to_one_side(of, lead, side(terms[link].meaning)?)
}

/// "The section after the preface", "the chapter before the one about salt".
pub(super) fn section_beside(wording: &Wording<'_>, reader: Reader<'_>) -> Option<Query> {
    let at = wording.terms.meanings().position(|m| !m.is_wrapping())?;
    let Division(kind) = wording.at(at)? else { return None };
    let link = at + 1 + wording.terms[at + 1..].meanings().position(|m| !m.is_wrapping())?;
    let side = side(wording.at(link)?).filter(|&side| side != 0 && part::alone(wording).is_none())?;
    let of = match wording.terms[link + 1..].meanings().take(2).collect::<Vec<_>>()[..] {
        [The, Cardinal(1)] => reader(&format!("the {kind} {}", wording.piece(link + 3..)))?,
        _ => anchor::read(wording, link + 1..wording.end().max(link + 1), reader)?,
    };
    let scope = if side > 0 { Query::After { of: of.into() } } else { Query::Before { of: of.into() } };
    Some(within(Query::Sections { kind: kind.to_owned(), from: side, to: side }, scope, false))
}

/// Whether it can stand in words such as "show me two more sentences".
fn is_measure(meaning: Meaning) -> bool {
    meaning.is_wrapping() || meaning.is_unit() || matches!(meaning, Cardinal(_) | Passage)
}

/// Whether the terms have "line 5" in them, and not only "5 lines".
fn is_numbered(terms: &[Term<'_>]) -> bool {
    terms.windows(2).any(|pair| pair[0].meaning.is_unit() && pair[1].meaning.is_number())
}

/// -1 for before, 1 for after and 0 for both.
fn side(meaning: Meaning) -> Option<i64> {
    match meaning {
        Before | Previous => Some(-1),
        Context => Some(0),
        After | Next => Some(1),
        _ => None,
    }
}

/// The anchor from the term `start` on. Any words that name nothing else are a phrase.
fn measured_from(
    wording: &Wording<'_>,
    start: usize,
    unit: Option<Unit>,
    reader: Reader<'_>,
) -> Option<Query> {
    let end = wording.end();
    let terms = wording.terms.get(start..end)?;
    if let [the, one, _, ..] = terms
        && (the.meaning, one.meaning) == (The, Cardinal(1))
    {
        return reader(&format!("the {} {}", unit?, wording.piece(start + 2..end)));
    }
    anchor::read(wording, start..end, reader).or_else(|| {
        let is_phrase =
            !terms.meanings().all(|m| m.is_wrapping() && m != Read || m.is_position() || m.is_unit());
        is_phrase
            .then(|| reader(&format!("search for {}", wording.piece(start..end))))?
            .filter(Query::is_search)
    })
}

/// The passage and what `terms` ask for on each side of it. With no measure, that is its paragraph.
fn window(of: Query, terms: &[Term<'_>]) -> Query {
    let noun = terms.meanings().find(|m| m.is_unit());
    let has_count = terms.has(|m| matches!(m, Cardinal(_)));
    let is_sided = terms.has(|m| side(m).is_some_and(|side| side != 0));
    // "Before and after" and "either side" are more than "context".
    let names_both = terms.iter().any(|term| term.meaning == Context && term.text.contains(' '));
    if !has_count
        && (noun.is_none() || noun == Some(Meaning::Unit(Unit::Paragraph)) && !is_sided && !names_both)
    {
        return Query::Around { of: of.into(), unit: Unit::Paragraph, from: 0, to: 0 };
    }
    let (mut from, mut to, mut count) = (0, 0, 1);
    for clause in terms.split(|term| matches!(term.meaning, And | Break)) {
        count = count_in(clause).unwrap_or(count);
        let sides: Vec<_> = clause.meanings().filter_map(side).collect();
        let is_both = sides.contains(&0) && !is_sided;
        from = if is_both || sides.contains(&-1) { -count } else { from };
        to = if is_both || sides.contains(&1) { count } else { to };
    }
    Query::Around { of: of.into(), unit: noun.and_then(Meaning::unit).unwrap_or(Unit::Sentence), from, to }
}

fn count_in(terms: &[Term<'_>]) -> Option<i64> {
    terms.meanings().find_map(|m| if let Cardinal(n @ 0..) = m { Some(n) } else { None })
}

/// What `lead` asks for just after the passage, if `side` is 1, or just before it.
fn to_one_side(of: Query, lead: &[Term<'_>], side: i64) -> Option<Query> {
    let noun = lead.meanings().find(|m| m.is_unit());
    let is_all =
        lead.has(|m| matches!(m, All | Rest) || m == Document && noun.is_none()) && count_in(lead).is_none();
    let beyond = |of| if side > 0 { Query::After { of } } else { Query::Before { of } };
    if is_all || noun.is_none() && !of.is_search() {
        return Some(beyond(of.into()));
    }
    let count = count_in(lead).unwrap_or(if matches!(noun, Some(Units(_))) { FEW } else { 1 });
    let (near, far) = match lead.meanings().find_map(|m| if let Ordinal(n) = m { Some(n) } else { None }) {
        None | Some(1) => (1, count),
        Some(-1) if side < 0 => (1, count),
        Some(n @ 2..) => (n, n),
        Some(_) => return None,
    };
    let unit = noun.and_then(Meaning::unit).unwrap_or(Unit::Sentence);
    let (from, to) = if side > 0 { (near, far) } else { (-far, -near) };
    Some(match is_sections(&of) {
        // Counted so, the next section's heading is passed over.
        true => Query::Within {
            query: Query::Slice { unit, from, to }.into(),
            scope: beyond(of.into()).into(),
            each: false,
        },
        false => Query::Around { of: of.into(), unit, from, to },
    })
}

/// "Three sentences starting from “A storm came”".
fn starting_at(wording: &Wording<'_>, reader: Reader<'_>) -> Option<Query> {
    let start = wording.terms.meanings().position(|m| m == Start)?;
    let (lead, link) = (&wording.terms[..start], wording.at(start + 1)?);
    let (count, unit) = (count_in(lead)?, lead.foot()?.unit()?);
    let fits = matches!(link, From | In | With) && lead.meanings().all(is_measure);
    let of = fits.then(|| measured_from(wording, start + 2, Some(unit), reader))?.filter(Query::is_search)?;
    Some(Query::Around { of: of.into(), unit, from: 0, to: count - 1 })
}

/// "The paragraph that contains line 9", "which chapter is line 9 in". `known` terms could be its lead.
fn holder(wording: &Wording<'_>, known: usize, reader: Reader<'_>) -> Option<Query> {
    let terms = &wording.terms;
    let noun = terms[..known].meanings().position(|m| m.is_unit() || matches!(m, Division(_)))?;
    let link = (noun + 1..known).find(|&at| !matches!(terms[at].meaning, That | What))?;
    let is_in = terms[link].meaning == Be && matches!(wording.before(wording.end()), Some(In | On | Onward));
    if terms[..noun].has(Meaning::is_position) || !is_in && !matches!(terms[link].meaning, Contain | With) {
        return None;
    }
    let range = link + 1..wording.end().checked_sub(usize::from(is_in)).filter(|&end| end > link)?;
    let of = match terms[range.clone()].meanings().collect::<Vec<_>>()[..] {
        [It | That] => Query::Here,
        // A bare phrase makes it a search.
        [Quoted, ..] => return None,
        _ => anchor::read(wording, range, reader)?,
    };
    match terms[noun].meaning {
        Units(_) if of.is_search() => None,
        Division(kind) => Some(Query::SectionOf { of: of.into(), kind: kind.to_owned() }),
        noun => noun
            .unit()
            .filter(|&unit| unit != Unit::Word && !(unit == Unit::Sentence && of.is_search()))
            .map(|unit| Query::Around { of: of.into(), unit, from: 0, to: 0 }),
    }
}
