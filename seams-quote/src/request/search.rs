//! Finds the search phrase in a request, from the words that frame it.
//!
//! A request to search is a lead, the phrase, and a tail. Only the lead and the tail are read for their
//! meaning, so the phrase may hold any word.

use std::cmp::Reverse;
use std::ops::Range;

use super::clauses::{is_elsewhere, tells};
use super::{Evidence, Reading};
use crate::meaning::Meaning::{self, *};
use crate::terms::{Term, Terms, covered};
use crate::{Query, Unit};

/// Where a frame puts the phrase among the terms of a clause.
struct Frame {
    phrase: Range<usize>,
    evidence: Evidence,
}

/// How far a lead has come. Each cue must go further than the last, so that in "find the part about finding
/// work" the second "find" is no cue.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Opening,
    /// "Find".
    Verb,
    /// "It mentions".
    Relation,
    /// "About".
    Topic,
    /// "The word".
    Name,
}

pub(super) fn read(request: &str, terms: &[Term<'_>]) -> Option<Reading> {
    if terms.has(|m| m == Quoted) {
        return quoted(request, terms);
    }
    let mut starts = (0..terms.len()).filter(|&at| at == 0 || matches!(terms[at - 1].meaning, Break | Aside));
    starts.find_map(|start| {
        let (earlier, terms) = terms.split_at(start);
        let frames = after_cue(terms).into_iter().chain(around_subject(terms));
        // The frame that accounts for the most words is the right one.
        let frame = frames.max_by_key(|frame| (frame.phrase.start, Reverse(frame.phrase.end)))?;
        let stands = is_asked(&terms[..frame.phrase.start]) || is_greeting(earlier);
        stands.then(|| reading(request, terms, frame))
    })
}

/// Whether a lead is an order or a question, and not only a name such as "the part about".
fn is_asked(lead: &[Term<'_>]) -> bool {
    lead.has(|m| m.asks() || matches!(m, Do | Whether)) || lead.head() == Some(Be)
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
    let start = terms[phrase.start].span.start;
    let text = covered(request, &terms[phrase]).to_owned();
    Reading { query: Query::Search { text, all }, evidence, start }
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

/// Whether it can stand in the lead or the tail.
fn is_frame(meaning: Meaning) -> bool {
    meaning.is_wrapping()
        || meaning.is_unit()
        || matches!(
            meaning,
            Mention | Appear | About | MentionOf | MentionsOf | Passage | Passages | Label | Author
        )
        || matches!(meaning, Everywhere | HowMany | How | Ordinal(_) | Division(_) | Outline | UpTo)
}

/// The phrase that follows a cue: "find X", "what does it say about X".
fn after_cue(terms: &[Term<'_>]) -> Option<Frame> {
    let (mut stage, mut frame) = (Stage::Opening, None);
    let mut evidence = Evidence::Loose;
    for at in 0..terms.len() {
        let (lead, meaning) = (&terms[..at], terms[at].meaning);
        match cue(lead, meaning, stage) {
            Some((next, strength)) if is_lead(&terms[..=at]) => {
                let phrase = phrase_from(terms, at + 1, next);
                // A label makes a phrase of any one word: "find the word first".
                let is_named =
                    next == Stage::Name && phrase.len() == 1 && !terms[phrase.start].meaning.is_link();
                evidence = evidence.max(if is_named { Evidence::Framed } else { strength });
                stage = next;
                if is_phrase(&terms[phrase.clone()], evidence) {
                    frame = Some(Frame { phrase, evidence });
                } else if !phrase.is_empty() {
                    frame = None;
                }
            }
            _ if goes_on(stage, meaning) => {}
            _ => break,
        }
    }
    frame
}

/// The stage that a term takes the lead to, if it is a cue there, and how surely a phrase follows.
fn cue(lead: &[Term<'_>], meaning: Meaning, stage: Stage) -> Option<(Stage, Evidence)> {
    use Evidence::{Framed, Loose};
    let left = lead.foot();
    let is_text =
        |m: Meaning| m.is_unit() || matches!(m, Passage | Passages | Division(_) | Outline | Everywhere);
    let follows_text = left.is_some_and(is_text);
    let has_subject = follows_text
        || matches!(left, Some(It | ItIs | Document | Author | That | What | All))
        || left == Some(Be) && lead.has(|m| m == What);
    let asks_wording = lead.has(|m| matches!(m, What | How)) && !lead.has(|m| is_text(m) || m == Where);
    let about_text = lead.has(|m| {
        is_text(m) && !matches!(m, Division(_)) || matches!(m, Say | Mention | Find | Search | Contain)
    });
    let (next, evidence) = match meaning {
        // These may stay at the stage of the verb: "search the text for", "find the place where", "find all".
        For if stage <= Stage::Verb && is_search_verb(lead) => return Some((Stage::Verb, Framed)),
        Where if stage <= Stage::Verb && follows_text => return Some((Stage::Verb, Loose)),
        All if stage == Stage::Verb && left == Some(Find) => return Some((Stage::Verb, Loose)),
        Find => (Stage::Verb, Loose),
        Search => (Stage::Verb, Framed),
        Mention if has_subject => (Stage::Relation, Framed),
        Contain if has_subject && left != Some(What) && !lead.has(|m| m == HowMany) => {
            (Stage::Relation, Loose)
        }
        Say if has_subject && !asks_wording => (Stage::Relation, Loose),
        With if follows_text => (Stage::Relation, Loose),
        MentionOf | MentionsOf => (Stage::Topic, Framed),
        About if about_text => (Stage::Topic, Framed),
        About if lead.has(|m| m.is_order() || is_text(m) || m == All) => (Stage::Topic, Loose),
        On if follows_text || matches!(left, Some(Say | All | Search | Contain)) => (Stage::Topic, Loose),
        On if left == Some(Be) && lead.has(|m| matches!(m, It | Document)) => (Stage::Topic, Loose),
        On if matches!(left, Some(It | Document)) && lead.has(|m| m == Passage) => (Stage::Topic, Loose),
        _ if is_label(lead, meaning)
            && (stage > Stage::Opening || lead.has(|m| matches!(m, Where | HowMany))) =>
        {
            (Stage::Name, Loose)
        }
        _ => return None,
    };
    (next > stage).then_some((next, evidence))
}

/// Whether the lead ends in a verb of searching, with at most a place to search after it.
fn is_search_verb(lead: &[Term<'_>]) -> bool {
    let verb = lead.meanings().rfind(|&m| {
        !m.is_padding() && !matches!(m, The | In | UpTo | It | Document | Contents | Whole | Everywhere)
    });
    matches!(verb, Some(Search | Look))
}

/// "The word X", "the exact phrase X", but not "word embeddings".
fn is_label(lead: &[Term<'_>], meaning: Meaning) -> bool {
    let article = lead.meanings().rfind(|m| !m.is_padding());
    matches!(meaning, Label | Meaning::Unit(Unit::Word) | Units(Unit::Word)) && article == Some(The)
}

/// Whether a lead at this stage can run over this term to a further cue.
fn goes_on(stage: Stage, meaning: Meaning) -> bool {
    match stage {
        Stage::Opening => meaning != Break,
        Stage::Verb => is_frame(meaning),
        Stage::Relation => {
            meaning.is_padding()
                || matches!(meaning, The | A | Exists | Passage | It | Author | In | Document | Do | Be)
        }
        Stage::Topic => matches!(meaning, The | Verbatim),
        Stage::Name => false,
    }
}

/// Whether these words ask for a search, rather than tell of something or ask for something else.
fn is_lead(lead: &[Term<'_>]) -> bool {
    let strange = lead.meanings().rposition(|m| !is_frame(m)).map_or(0, |at| at + 1);
    let (preamble, known) = lead.split_at(strange);
    // "My teacher wants me to find", but not "they had to scavenge to find".
    let is_introduced = preamble.meanings().all(|m| is_frame(m) || matches!(m, Unknown | Personal))
        && lead.has(|m| m == Ask)
        && known.has(|m| matches!(m, Find | Search | Where | Whether | What));
    (preamble.is_empty() || is_introduced)
        && !tells(lead)
        && lead.head() != Some(Document)
        && !is_elsewhere(lead)
}

/// The terms from `start` up to the tail.
fn phrase_from(terms: &[Term<'_>], start: usize, stage: Stage) -> Range<usize> {
    let is_pause = |term: &&Term<'_>| {
        term.meaning == Break && !term.text.starts_with('-') || matches!(term.text, ":" | "-")
    };
    let start = start + terms[start..].iter().take_while(is_pause).count();
    // "Search for thanks" must have a phrase, as "is it mentioned, thanks" need not.
    let may_be_empty = matches!(stage, Stage::Relation | Stage::Topic);
    let can_end = |at: usize| {
        at > start || may_be_empty && terms[at].meaning == Polite || matches!(terms[at].meaning, Break | In)
    };
    let end = (start..terms.len()).find(|&at| can_end(at) && is_tail(&terms[at..]));
    start..end.unwrap_or(terms.len())
}

/// Whether all of these terms come after the phrase: ", please", "anywhere in the text", "and show every
/// match".
fn is_tail(terms: &[Term<'_>]) -> bool {
    let [first, rest @ ..] = terms else { return true };
    let is_known = || rest.meanings().all(is_frame);
    match first.meaning {
        // A new sentence is no part of the phrase.
        Break if matches!(first.text, "?" | "!") => true,
        Break => is_known() || rest.head().is_some_and(|next| begins_clause(first.text, next)),
        Aside => first.text.contains(' ') || first.text.eq_ignore_ascii_case("because"),
        Anywhere => is_tail(rest) || rest.has(|m| matches!(m, It | Document)) && is_known(),
        Polite | Everywhere | Verbatim | Exists => is_known(),
        In | From => is_the_document(rest),
        And => rest.head().is_some_and(Meaning::is_order) && is_known(),
        _ => false,
    }
}

fn begins_clause(mark: &str, next: Meaning) -> bool {
    matches!(next, Speaker | Aside) || mark == "." && (next.asks() || matches!(next, Be | Do | ItIs))
}

/// Whether the terms are "this paper" or the like, and then a tail.
fn is_the_document(terms: &[Term<'_>]) -> bool {
    let length = terms
        .meanings()
        .take_while(|m| matches!(m, The | That | It | Whole | Filler | Document | Contents))
        .count();
    let (name, tail) = terms.split_at(length);
    let is_definite =
        name.has(|m| matches!(m, The | That | It)) || name.iter().any(|term| term.text.contains('.'));
    is_definite && name.has(|m| matches!(m, It | Document | Contents)) && is_tail(tail)
}

/// Whether the terms name something to look for, and not the document, the listener or an errand.
fn is_phrase(terms: &[Term<'_>], evidence: Evidence) -> bool {
    let points = |m| matches!(m, The | That | It | Speaker | Listener | Author | Break);
    let is_document =
        terms.meanings().all(|m| points(m) || matches!(m, Document | Filler | Whole)) && terms.has(points);
    let is_errand = matches!(
        terms.meanings().next(),
        Some(Personal | A | Speaker | Listener | ItIs | For | In | Of | Be)
    );
    match evidence {
        Evidence::Loose => !terms.is_empty() && !is_document && !is_errand,
        _ => terms.has(|m| !matches!(m, It | That | Break)),
    }
}

/// The phrase that is the subject of a question: "is X mentioned", "how often does X appear".
fn around_subject(terms: &[Term<'_>]) -> Option<Frame> {
    let known = terms.meanings().take_while(|&m| is_frame(m) && !matches!(m, About | Break)).count();
    let opens = |&at: &usize| {
        let (lead, meaning) = (&terms[..at], terms[at].meaning);
        matches!(
            meaning,
            Be | Do | Whether | Where | Everywhere | All | Passages | Passage | Contain | HowMany
        ) || is_label(lead, meaning)
    };
    (0..known).rev().filter(opens).find_map(|opener| {
        let (lead, start) = (&terms[..=opener], opener + 1);
        let (end, evidence) =
            (start + 1..terms.len()).find_map(|at| Some((at, closes(lead, &terms[at..])?)))?;
        let subject = &terms[start..end];
        // In "what does the story mention" the story is the document; in "is the story mentioned" it is not.
        let is_active = terms[opener].meaning == Do && terms[end].meaning != Appear;
        let is_subject = is_phrase(subject, if is_active { Evidence::Loose } else { evidence })
            && !tells(subject)
            && subject.head() != Some(Do)
            && !subject.has(|m| matches!(m, Mention | About))
            && !subject.iter().any(|term| matches!(term.text, "?" | "!" | ";"));
        (is_subject && is_lead(lead)).then_some(Frame { phrase: start..end, evidence })
    })
}

/// How surely these terms end a question that began with `lead`.
fn closes(lead: &[Term<'_>], terms: &[Term<'_>]) -> Option<Evidence> {
    // "Show me where X is."
    if terms[0].meaning == Be && lead.foot() == Some(Where) && is_tail(&terms[1..]) {
        return Some(Evidence::Loose);
    }
    let verb =
        terms.meanings().position(|m| !matches!(m, Be | Anywhere | Verbatim | Ask | Ordinal(1 | -1)))?;
    let tail = &terms[verb + 1..];
    let ends = is_tail(tail) || tail.meanings().all(|m| m.is_wrapping() || m == Author);
    let is_yes_or_no = !lead.has(|m| matches!(m, What | How | HowMany | All | Passage | Passages | Contain));
    // "What is the last line used" asks for a line; "which line is X used in" searches.
    let asks_what = lead.has(|m| m == What) && !lead.has(|m| m.is_unit() || matches!(m, Passage | Passages));
    match terms[verb].meaning {
        Mention | Appear if ends && !asks_what => Some(Evidence::Framed),
        Contain | Say if lead.has(|m| m == HowMany) => None,
        Contain | Say | Named | Passages if ends && !asks_what => Some(Evidence::Loose),
        In | On | Onward if lead.has(|m| m == What) && !asks_what && is_tail(tail) => Some(Evidence::Loose),
        In if is_yes_or_no && is_the_document(tail) => Some(Evidence::Loose),
        _ => None,
    }
}
