//! Reads a search whose phrase comes before the verb: "is X mentioned".

use super::cue::{is_label, is_lead};
use super::phrase::{is_phrase, is_tail, is_the_document};
use super::{Evidence, Frame, is_frame};
use crate::meaning::Meaning::*;
use crate::request::clauses::tells;
use crate::terms::{Term, Terms};

/// The phrase that is the subject of a question: "is X mentioned", "how often does X appear".
pub(super) fn around_subject(terms: &[Term<'_>]) -> Option<Frame> {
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
