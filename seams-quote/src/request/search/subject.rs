//! Reads a search whose phrase comes before the verb: "is X mentioned".

use super::cue::{is_label, is_lead};
use super::frame::{Frame, is_asked, is_frame};
use super::phrase::{is_phrase, is_tail, is_the_document};
use crate::meaning::Meaning::{self, *};
use crate::request::clauses::tells;
use crate::request::reading::Evidence;
use crate::terms::{Term, Terms};

/// The phrase that is the subject of a question: "is X mentioned", "how often does X appear".
pub(super) fn around_subject(terms: &[Term<'_>]) -> Option<Frame> {
    let known = terms.meanings().take_while(|&m| is_frame(m) && !matches!(m, About | Break)).count();
    (0..known).rev().filter(|&at| opens(&terms[..at], terms[at].meaning)).find_map(|opener| {
        let (lead, start) = (&terms[..=opener], opener + 1);
        let (end, evidence) =
            (start + 1..terms.len()).find_map(|at| Some((at, closes(lead, &terms[at..])?)))?;
        let subject = &terms[start..end];
        // In "what does the story mention" the story is the document; in "is the story mentioned" it is not.
        let is_active = terms[opener].meaning == Do && terms[end].meaning != Appear;
        // "How many words does the author use?"
        let counts_words = terms[opener].meaning == HowMany && subject.has(|m| m == Do);
        let is_subject = is_phrase(subject, if is_active { Evidence::Loose } else { evidence })
            && !tells(subject)
            && subject.head() != Some(Do)
            && !counts_words
            && !has_clause(subject)
            && !subject.iter().any(|term| matches!(term.text, "?" | "!" | ";"));
        (is_subject && is_lead(lead)).then_some(Frame { phrase: start..end, evidence })
    })
}

/// Whether the subject may begin after a term with this meaning.
fn opens(lead: &[Term<'_>], meaning: Meaning) -> bool {
    match meaning {
        Be | Do | Whether | Where | Everywhere | All | Passages => true,
        // In "is time travel mentioned" the subject has already begun.
        Passage | Contain | HowMany => {
            !matches!(lead.foot(), Some(Be | Do | Whether | Where)) || lead.has(|m| m == What)
        }
        _ => is_label(lead, meaning),
    }
}

/// Whether the words hold a verb of mentioning with its own subject, as "land use" does not.
fn has_clause(words: &[Term<'_>]) -> bool {
    let has_subject = |at: usize| words[..at].has(|m| matches!(m, It | Document | Author | That | Be));
    (0..words.len()).any(|at| words[at].meaning == About || words[at].meaning == Mention && has_subject(at))
}

/// How surely these terms end a question that began with `lead`.
fn closes(lead: &[Term<'_>], terms: &[Term<'_>]) -> Option<Evidence> {
    // "Show me where X is."
    if terms[0].meaning == Be && lead.foot() == Some(Where) && is_tail(&terms[1..]) {
        return Some(Evidence::Loose);
    }
    let helps_verb = |term: &Term<'_>| {
        matches!(term.meaning, Be | Anywhere | Verbatim | Ordinal(1 | -1))
            || term.text.eq_ignore_ascii_case("get")
    };
    let verb = terms.iter().position(|term| !helps_verb(term))?;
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

/// The phrase that is named before the question: "X, is it mentioned?"
pub(super) fn before_question(terms: &[Term<'_>]) -> Option<Frame> {
    let end = terms.meanings().position(|m| m == Break)?;
    let start = terms[..end].meanings().position(|m| !m.is_padding())?;
    let (topic, question) = (&terms[start..end], &terms[end + 1..]);
    let is_topic =
        topic.meanings().next() == Some(Unknown) && !topic.has(|m| m.asks() || matches!(m, Be | Other));
    let is_question = is_asked(question)
        && question.meanings().all(is_frame)
        && question.has(|m| matches!(m, It | That | ItIs))
        && question.has(|m| matches!(m, Mention | Appear | Find | Where));
    (is_topic && is_question).then_some(Frame { phrase: start..end, evidence: Evidence::Loose })
}

/// The phrase that describes a passage: "show me the X part".
pub(super) fn before_passage(terms: &[Term<'_>]) -> Option<Frame> {
    let start = terms.meanings().position(|m| m == Unknown)?;
    let end = start + terms[start..].meanings().position(|m| m != Unknown)?;
    let lead = &terms[..start];
    // In "find the boiling point" the last word is part of the phrase.
    let fits = lead.meanings().all(|m| m.is_wrapping() && !matches!(m, Find | Search | Look))
        && lead.has(Meaning::is_order)
        && lead.meanings().next_back() == Some(The)
        && matches!(terms[end].meaning, Passage | Passages)
        && is_tail(&terms[end + 1..]);
    fits.then_some(Frame { phrase: start..end, evidence: Evidence::Loose })
}
