//! Reads a request about speech: "everything Nora says", "who says “Mind the stairs”", "all the dialogue".

use std::ops::Range;

use super::anchor::{self, Reader};
use super::pattern::owner;
use crate::meaning::Meaning::{self, *};
use crate::query::{Query, Unit};
use crate::request::place;
use crate::request::wording::Wording;
use crate::terms::{Term, Terms, covered};
use crate::vocabulary::{CHECKING, SPEAKING, SPEECH, WHO};

pub(super) fn read(wording: &Wording<'_>, _: Reader<'_>) -> Option<Query> {
    let (sought, frame) = sought(wording)?;
    let name = name(&frame);
    let speaker = name.clone().map(|name| covered(wording.text, &frame[name]));
    let rest = name.map_or(frame.clone(), |name| [&frame[..name.start], &frame[name.end..]].concat());
    let (has_verb, asks_who) = (rest.iter().any(is_verb), rest.iter().any(|term| term.is_one_of(WHO)));
    let is_about_speech = rest.iter().any(|term| term.is_one_of(SPEECH))
        || has_verb
            && (speaker.is_some() || asks_who && (sought.is_some() || rest.has(Meaning::is_position)))
        || speaker.and_then(owner).is_some() && rest.iter().any(is_noun);
    let fits = |term: &Term<'_>| {
        term.meaning.is_wrapping()
            || matches!(term.meaning, HowMany | Everywhere | Cardinal(_) | Ordinal(_) | Start | End)
            || is_verb(term)
            || is_noun(term)
            || term.is_one_of(WHO)
            || term.is_one_of(CHECKING)
    };
    // A paragraph "that says" something is a place, and a number after a line is its own.
    let names_line =
        rest.windows(2).any(|pair| pair[0].meaning.is_unit() && matches!(pair[1].meaning, Cardinal(_)));
    // In "where it says Paris" and "the line that says Paris", no one speaks.
    let has_no_speaker = |pair: &[Term<'_>]| pair[0].is_one_of(&["it", "that", "which"]) && is_verb(&pair[1]);
    let is_the_text = !asks_who && frame.windows(2).any(has_no_speaker);
    if !is_about_speech || names_line || is_the_text || !rest.iter().all(fits) || rest.has(|m| m == Search) {
        return None;
    }
    let speaker = speaker.map(|name| owner(name).unwrap_or(name).to_owned());
    let is_quoted = sought.clone().is_some_and(|it| wording.terms[it].has(|m| m == Quoted));
    let text = sought.map(|sought| covered(wording.text, &wording.terms[sought]).to_owned());
    // "Who speaks the most" asks for a count.
    if !is_quoted
        && text.as_deref().is_some_and(|it| ["most", "least"].contains(&it.trim_start_matches("the ")))
    {
        return None;
    }
    let (from, to) = turns(&rest)?;
    let is_claim = is_quoted
        && speaker.is_some()
        && (from, to) == (1, -1)
        && !rest.has(|m| matches!(m, What | All | Everywhere));
    match text {
        Some(text) if is_claim => Some(Query::Check { text, speaker }),
        text => Some(Query::Speech { speaker, text, from, to }),
    }
}

fn is_verb(term: &Term<'_>) -> bool {
    term.is_one_of(&["say", "says", "said", "saying", "have to say", "has to say"])
        || term.is_one_of(SPEAKING)
}

fn is_noun(term: &Term<'_>) -> bool {
    term.is_one_of(SPEECH)
        || term.is_one_of(&["speech"])
        || matches!(term.meaning, Passage | Passages | Units(Unit::Word))
        || term.meaning.unit() == Some(Unit::Line)
}

/// The words that the speech must hold, and the terms of the request without them.
fn sought<'a>(wording: &Wording<'a>) -> Option<(Option<Range<usize>>, Vec<Term<'a>>)> {
    let terms = &wording.terms;
    let without = |taken: Range<usize>| [&terms[..taken.start], &terms[taken.end..]].concat();
    let about = terms.meanings().position(|m| m == About);
    if let Some(at) = terms.meanings().position(|m| m == Quoted) {
        return Some((Some(at..at + 1), without(about.filter(|it| it + 1 == at).unwrap_or(at)..at + 1)));
    }
    // "Who says it is too late", but not "who speaks first".
    let asks_who =
        |at: &usize| is_verb(&terms[*at]) && terms[..*at].last().is_some_and(|it| it.is_one_of(WHO));
    let says = (0..terms.len()).find(asks_who).filter(|at| terms[at + 1..].has(|m| m == Unknown));
    let Some(cue) = about.or(says) else { return Some((None, terms.clone())) };
    let mut words = anchor::last_words(wording, cue + 1)?;
    let frame = without(cue + usize::from(about.is_none())..words.end);
    words.start += usize::from(
        about.is_some() && words.len() > 1 && matches!(terms[words.start].meaning, The | A | Personal),
    );
    Some((Some(words), frame))
}

/// The one run of terms that can only be a name: "Mr. Darcy", "the doctor".
fn name(terms: &[Term<'_>]) -> Option<Range<usize>> {
    let is_name = |at: &usize| {
        let term = &terms[*at];
        let is_capital =
            *at > 0 && term.text.starts_with(char::is_uppercase) && term.text.contains(char::is_lowercase);
        let is_free = matches!(term.meaning, Filler | Other | Unknown);
        is_free
            && (term.meaning == Unknown || is_capital)
            && !is_verb(term)
            && !is_noun(term)
            && !term.is_one_of(WHO)
            && !term.is_one_of(CHECKING)
    };
    let (first, last) = ((0..terms.len()).find(is_name)?, (0..terms.len()).rfind(is_name)?);
    let is_inside =
        |at: usize| is_name(&at) || matches!(terms[at].meaning, Of | The) || terms[at].text == ".";
    let is_joined = terms[first..last].iter().any(|term| term.is_one_of(&["or"]));
    // In "what does Ida say to Bram" and "what is said to Bram" he only listens.
    let listens =
        terms[..first].foot().is_some_and(|m| m == To || m == With && !terms[first - 1].is_one_of(&["by"]));
    ((first..last).all(is_inside) && !is_joined && !listens).then_some(first..last + 1)
}

/// Turns are counted as words are: "the first", "the last two".
fn turns(terms: &[Term<'_>]) -> Option<(i64, i64)> {
    let mut position = Vec::from_iter(terms.iter().filter(|term| term.meaning.is_position()).cloned());
    if position.is_empty() {
        return Some((1, -1));
    }
    let meaning = if position.has(|m| matches!(m, Cardinal(_))) {
        Units(Unit::Word)
    } else {
        Meaning::Unit(Unit::Word)
    };
    position.push(Term { meaning, text: "", span: 0..0 });
    if let Ok(Query::Slice { from, to, .. }) = place::read(&position) { Some((from, to)) } else { None }
}
