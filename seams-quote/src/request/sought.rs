//! Settles what a search is for, and how many matches are wanted, once the whole request has been read.

use super::wording::Wording;
use crate::meaning::Meaning::{self, *};
use crate::query::{Query, Unit};
use crate::terms::{Term, Terms};

/// The most words in the name of a thing, after its article.
const LONGEST_NAME: usize = 2;

pub(super) fn settle(query: &mut Query, wording: &Wording<'_>) {
    // A plain search is for the first match of its very words, as it always was.
    let is_plain = matches!(query, Query::Search { .. });
    let own = wording.terms.split(|term| matches!(term.meaning, After | Before)).next().unwrap_or_default();
    if !is_plain && !asks_for_first(own) && !asks_for_one(wording) {
        widen(query);
    }
    // One sentence may hold two matches.
    let counts_sentences = wording
        .terms
        .windows(2)
        .any(|pair| (pair[0].meaning, pair[1].meaning) == (HowMany, Units(Unit::Sentence)));
    if !is_plain && counts_sentences && query.is_search() {
        *query = Query::Around { of: query.clone().into(), unit: Unit::Sentence, from: 0, to: 0 };
    }
    if !is_plain || matches!(query, Query::Search { all: true, .. }) || asks_for_first(own) {
        name_things(query, wording, is_plain);
    }
}

/// Whether a "first" is said of a match, and not of a scope.
pub(super) fn asks_for_first(terms: &[Term<'_>]) -> bool {
    (0..terms.len()).filter(|&at| terms[at].meaning == Ordinal(1) || terms[at].is_one_of(&["earliest"])).any(
        |at| {
            let more =
                terms[at + 1..].meanings().take_while(|m| matches!(m, And | To | The | Ordinal(_))).count();
            let after = &terms[at + 1 + more..];
            let is_scope = matches!(terms[..at].foot(), Some(In | Of | On | After | Before | Do | Search));
            match after.head() {
                Some(Cardinal(_)) => false,
                Some(noun) if noun.is_unit() || noun.is_section() => {
                    !is_scope && after[1..].head() != Some(Of)
                }
                _ => true,
            }
        },
    )
}

/// "The sentence that…", "a mention of…".
fn asks_for_one(Wording { terms, .. }: &Wording<'_>) -> bool {
    let at = terms.meanings().take_while(|&m| m.is_wrapping() && m != Exists).count();
    let is_one = |m| matches!(m, MentionOf | Passage | Meaning::Unit(Unit::Sentence | Unit::Line));
    at > 0
        && terms[at..].head().is_some_and(is_one)
        && !terms[at + 1..].head().is_some_and(Meaning::is_number)
}

/// Makes a search for the first match one for them all.
pub(super) fn widen(query: &mut Query) {
    match query {
        Query::Search { all, .. } => *all = true,
        Query::Match { from: 1, to: to @ 1, .. } => *to = -1,
        Query::Within { query, .. } => widen(query),
        Query::Several { queries } => queries.iter_mut().for_each(widen),
        _ => {}
    }
}

/// "The lamp" is mentioned where the text has "a lamp", and "the word rat" is not in "grate".
fn name_things(query: &mut Query, wording: &Wording<'_>, is_plain: bool) {
    query.parts_mut().into_iter().for_each(|part| name_things(part, wording, is_plain));
    let Some(phrase) = query.phrase().filter(|_| !matches!(query, Query::Check { .. })) else { return };
    let Some(terms) = wording.terms_of(phrase) else { return };
    let label = wording.terms[..terms.start].foot();
    let is_thing = matches!(wording.terms[terms.start].meaning, The | A)
        && (1..=LONGEST_NAME).contains(&(phrase.split_whitespace().count() - 1))
        && !matches!(label, Some(Label | Units(Unit::Word)));
    if is_thing {
        query.seek_whole(Some(wording.piece(terms.start + 1..terms.end)).filter(|name| !name.is_empty()));
    } else if !is_plain && label == Some(Meaning::Unit(Unit::Word)) {
        query.seek_whole(None);
    }
}
