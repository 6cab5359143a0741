//! Finds the search phrase in a request, from the words that frame it.
//!
//! A request to search is a lead, the phrase, and a tail. Only the lead and the tail are read for their
//! meaning, so the phrase may hold any word.

mod cue;
mod frame;
mod phrase;
mod subject;

use std::cmp::Reverse;

use self::cue::after_cue;
use self::frame::{Frame, is_asked, is_frame};
use self::subject::{around_subject, before_passage, before_question};
use super::clauses::tells;
use super::reading::{Evidence, Reading};
use crate::meaning::Meaning::*;
use crate::query::{Query, Unit};
use crate::terms::{Term, Terms, covered};

pub(super) fn read(request: &str, terms: &[Term<'_>]) -> Option<Reading> {
    if terms.has(|m| m == Quoted) {
        return quoted(request, terms);
    }
    let mut starts = (0..terms.len()).filter(|&at| {
        at == 0 || matches!(terms[at - 1].meaning, Break | Aside) || is_label_end(&terms[..at])
    });
    starts.find_map(|start| {
        let (earlier, terms) = terms.split_at(start);
        let frames = after_cue(terms).into_iter().chain(around_subject(terms));
        let frames = frames.chain(before_passage(terms)).chain(before_question(terms));
        // The frame that accounts for the most words is the right one.
        let frame = frames.max_by_key(|frame| (frame.phrase.start, Reverse(frame.phrase.end)))?;
        let stands = is_asked(&terms[..frame.phrase.start]) || is_greeting(earlier);
        stands.then(|| reading(request, terms, frame))
    })
}

/// "Notes.txt: find the harbour".
fn is_label_end(terms: &[Term<'_>]) -> bool {
    matches!(terms, [.., name, colon] if name.meaning == Document && colon.text == ":")
}

fn is_greeting(terms: &[Term<'_>]) -> bool {
    terms.meanings().all(|m| m.is_padding() || matches!(m, Break | And))
}

fn reading(request: &str, terms: &[Term<'_>], Frame { phrase, evidence }: Frame) -> Reading {
    let frame = [&terms[..phrase.start], &terms[phrase.end..]].concat();
    let is_plural = frame
        .has(|m| matches!(m, MentionsOf | Passages | Outline) || matches!(m, Units(u) if u != Unit::Word));
    // Any match but the first is among all of them.
    let all = frame.has(|m| matches!(m, All | Everywhere | HowMany | List | Ordinal(..=-1 | 2..)))
        || is_plural && !frame.has(|m| m == Exists);
    let span = terms[phrase.start].span.start..terms[phrase.end - 1].span.end;
    let text = covered(request, &terms[phrase]).to_owned();
    Reading { query: Query::Search { text, all }, evidence, span }
}

/// A quotation is the phrase, unless the words around it ask for something else.
fn quoted(request: &str, terms: &[Term<'_>]) -> Option<Reading> {
    let at = terms.meanings().position(|m| m == Quoted)?;
    let (before, tail) = (&terms[..at], &terms[at + 1..]);
    let start = before[..at.saturating_sub(1)].meanings().rposition(|m| m == Break).map_or(0, |at| at + 1);
    let (earlier, lead) = before.split_at(start);
    let frame = [lead, tail].concat();
    let is_asked = is_asked(&frame) && !tells(lead);
    let is_bare =
        is_greeting(earlier) && !frame.has(|m| matches!(m, Speaker | Listener | Author | Be | ItIs));
    // A word or two may be unknown, where the others make it plain that this is a search.
    let has_cue = frame
        .has(|m| matches!(m, Find | Search | Where | Mention | Appear | MentionOf | MentionsOf | Everywhere));
    let mut strangers = frame.meanings().filter(|&m| !is_frame(m) && !matches!(m, Start | End));
    let fits = strangers.by_ref().take(2).all(|m| has_cue && m == Unknown) && strangers.next().is_none();
    let frame = Frame { phrase: at..at + 1, evidence: Evidence::Framed };
    (fits && (is_asked || is_bare)).then(|| reading(request, terms, frame))
}
