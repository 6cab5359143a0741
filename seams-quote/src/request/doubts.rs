//! Finds the signs that a request may have been misread.

use super::clauses::tells;
use super::wording::Wording;
use crate::meaning::Meaning::{self, *};
use crate::message::quoted;
use crate::query::{Query, Unit};
use crate::terms::{Term, Terms};

/// The most words that are tested, since each costs a reading.
const MOST_TESTED: usize = 16;

/// The runs of words that could have changed the meaning, but had no part in this reading.
///
/// A word had a part if the request is read otherwise with another in its place.
pub(crate) fn unheeded(request: &str, query: &Query) -> Vec<String> {
    let wording = Wording::new(request);
    let terms = &wording.terms;
    let names = query
        .tree()
        .filter_map(|it| if let Query::Section { name } = it { Some(&**name) } else { it.phrase() });
    let named: Vec<_> = names.filter_map(|name| wording.terms_of(name)).collect();
    let first =
        terms.meanings().position(|m| m.is_unit() || m.is_section() || m.is_position() || m == Quoted);
    let Some(first) = named.iter().map(|terms| terms.start).chain(first).min() else { return Vec::new() };
    let counts = |unit| {
        query.tree().any(|it| {
            *it == Query::Stats
                || it.unit() == Some(unit)
                || matches!(it, Query::Speech { .. } | Query::Check { .. })
        })
    };
    let tested =
        (0..terms.len()).filter(|at| !named.iter().any(|terms| terms.contains(at)) && !is_remark(terms, *at));
    let changed = tested.filter_map(|at| match terms[at].meaning {
        Unknown if matches!(query, Query::Check { .. }) => None,
        Unknown if at < first && !may_be_title(terms, at, first) => None,
        Meaning::Unit(unit) | Units(unit) if counts(unit) => None,
        Cardinal(_) if matches!(wording.at(at + 1), Some(Filler | Outline | Divisions(_))) => None,
        Context if query.tree().any(|it| matches!(it, Query::Around { .. })) => None,
        // A search does not know where in a sentence its match is.
        Start | End if wording.at(at + 1) == Some(With) && query.is_search() => Some((at, "")),
        meaning => Some((at, another(meaning)?)),
    });
    let is_unheeded =
        |(at, other): &(usize, &str)| wording.replacing(*at..at + 1, other).parse().as_ref() == Ok(query);
    let unheeded: Vec<_> = changed.take(MOST_TESTED).filter(is_unheeded).map(|(at, _)| at).collect();
    let runs = unheeded.chunk_by(|one, next| one + 1 == *next);
    runs.map(|run| wording.piece(run[0]..run[0] + run.len()).trim_matches(['"', '“', '”']).to_owned())
        .collect()
}

/// A word that would ask for something else, if this one can ask for anything.
fn another(meaning: Meaning) -> Option<&'static str> {
    Some(match meaning {
        Cardinal(2..) | Decimal => "97",
        Ordinal(_) => "97th",
        Meaning::Unit(Unit::Sentence | Unit::Line) => "paragraph",
        Meaning::Unit(Unit::Paragraph) => "sentence",
        Units(Unit::Sentence | Unit::Line) => "paragraphs",
        Units(Unit::Paragraph) => "sentences",
        Heading | Matter => "chapter 97",
        Before | UpTo | Context => "after",
        After => "before",
        Except | Not => "",
        Quoted => "“97”",
        Unknown => "whatsit",
        _ => return None,
    })
}

/// "Usage, line 5" and "does Usage mention it", but not "yank line 5" or "Sam, read line 5".
fn may_be_title(terms: &[Term<'_>], at: usize, first: usize) -> bool {
    match terms[at..first].iter().any(|term| term.meaning == Break || term.text == ":") {
        true => !terms.has(Meaning::asks),
        false => at > 0 && terms[at].text.starts_with(char::is_uppercase),
    }
}

/// Whether the term is in a clause in which the speaker only tells of something.
fn is_remark(terms: &[Term<'_>], at: usize) -> bool {
    let start = terms[..=at].meanings().rposition(|m| matches!(m, Break | Aside)).unwrap_or(0);
    let length = terms[at..].meanings().take_while(|&m| m != Break).count();
    let clause = &terms[start..at + length];
    tells(clause) || clause.has(|m| matches!(m, Aside | Personal))
}

/// For a search that found nothing, a warning if words in no quotes may have been more than a phrase.
pub(crate) fn swallowed(request: &str, query: &Query) -> Option<String> {
    let wording = Wording::new(request);
    let is_more = |phrase: &&str| {
        let terms = wording.terms_of(phrase).map_or(&[][..], |terms| &wording.terms[terms]);
        let words = terms.meanings().filter(|m| !matches!(m, The | A));
        let most = if matches!(query, Query::Search { .. }) { 2 } else { 1 };
        terms.len() > 1
            && (words.count() > most || terms.has(|m| m.is_unit() || m.is_section() || m.is_position()))
    };
    let phrase = query.tree().filter_map(Query::phrase).find(is_more)?;
    Some(format!(
        "All of {} was taken as the exact words to find, which may not be what was meant. Put just those words in quotes.",
        quoted(phrase)
    ))
}
