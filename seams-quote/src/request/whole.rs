//! Reads a request that names no part of the document. The whole text must be asked for: it is never a
//! fallback.

use crate::declined::Declined;
use crate::meaning::Meaning::*;
use crate::query::Query;
use crate::terms::{Term, Terms};

pub(super) fn read(terms: &[Term<'_>]) -> Result<Query, Declined> {
    let is_narrowed = terms.has(|m| {
        matches!(m, About | Passage | Passages | Label | Except | Named | Where | Everywhere)
            || matches!(m, Search | Find | Appear | MentionOf | MentionsOf)
    });
    if is_overview(terms) {
        Ok(Query::Stats)
    } else if !is_narrowed && (orders_it(terms) || asks_what_it_says(terms) || names_it(terms)) {
        Ok(Query::Full)
    } else {
        Err(Declined::NotUnderstood)
    }
}

/// "Tell me about the document", but "what is it about" asks for a summary.
fn is_overview(terms: &[Term<'_>]) -> bool {
    (0..terms.len()).filter(|&at| matches!(terms[at].meaning, About | On)).any(|at| {
        let (before, after) = terms.split_at(at);
        matches!(before.foot(), Some(Ask | Passage | A)) && after.has(|m| matches!(m, Document | It))
    })
}

/// "Read it", "give me the text", but not "I get it".
fn orders_it(terms: &[Term<'_>]) -> bool {
    let is_stressed = terms.has(|m| matches!(m, Document | Contents | Whole | All | Verbatim));
    (0..terms.len()).any(|at| {
        let (verb, object) = (terms[at].meaning, terms[at + 1..].head());
        let has_object = matches!(object, Some(It | Document | Contents | Whole | All))
            || object == Some(That) && is_stressed;
        let is_exact = verb == Look && terms.has(|m| m == Verbatim);
        has_object && (is_exact || verb == Read || matches!(verb, Ask | List) && is_stressed)
            || verb == Read && terms.has(|m| matches!(m, Verbatim | Whole | Document))
            || verb == Ask
                && terms[at..].windows(2).any(|pair| (pair[0].meaning, pair[1].meaning) == (The, Verbatim))
    })
}

/// "What does it say?", "what is in the file?"
fn asks_what_it_says(terms: &[Term<'_>]) -> bool {
    let Some(what) = terms.meanings().position(|m| m == What) else { return false };
    let question = &terms[what..];
    let is_bare = question
        .meanings()
        .all(|m| m.is_padding() || matches!(m, What | Be | The | Say | In | Contents | Break));
    (is_bare || question.has(|m| matches!(m, Document | It | Whole)))
        && question.has(|m| matches!(m, Say | Contain | In | Contents))
        && !question.has(|m| matches!(m, Speaker | Listener))
}

/// "Everything", "the entire document", "the file, word for word".
fn names_it(terms: &[Term<'_>]) -> bool {
    let is_name =
        |m| matches!(m, The | Of | In | Break | And | It | That | Document | Contents | Whole | All);
    terms.meanings().all(|m| m.is_padding() || is_name(m))
        && (terms.has(|m| matches!(m, Contents | Whole | All))
            || terms.has(|m| m == Verbatim) && terms.has(|m| m == Document))
}
