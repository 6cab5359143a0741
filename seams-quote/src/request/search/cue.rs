//! Reads the lead of a search whose phrase comes last: "find the part about X".

use std::ops::Range;

use super::frame::{Frame, is_frame};
use super::phrase::{is_phrase, is_tail};
use crate::meaning::Meaning::{self, *};
use crate::query::Unit;
use crate::request::clauses::{is_elsewhere, tells};
use crate::request::reading::Evidence;
use crate::terms::{Term, Terms};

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

/// The phrase that follows a cue: "find X", "what does it say about X".
pub(super) fn after_cue(terms: &[Term<'_>]) -> Option<Frame> {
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
        // "Is search mentioned?"
        Find | Search if left == Some(Be) || left == Some(Do) && lead.has(Meaning::asks) => return None,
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
pub(super) fn is_label(lead: &[Term<'_>], meaning: Meaning) -> bool {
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
                || matches!(meaning, Passages | Division(_))
        }
        Stage::Topic => matches!(meaning, The | Verbatim),
        Stage::Name => false,
    }
}

/// Whether these words ask for a search, rather than tell of something or ask for something else.
pub(super) fn is_lead(lead: &[Term<'_>]) -> bool {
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
