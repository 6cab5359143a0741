//! Says where a search phrase ends, and whether some words can be one.

use super::frame::is_frame;
use crate::meaning::Meaning::{self, *};
use crate::request::reading::Evidence;
use crate::terms::{Term, Terms};

/// Whether all of these terms come after the phrase: ", please", "anywhere in the text", "and show every
/// match".
pub(super) fn is_tail(terms: &[Term<'_>]) -> bool {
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
pub(super) fn is_the_document(terms: &[Term<'_>]) -> bool {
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
pub(super) fn is_phrase(terms: &[Term<'_>], evidence: Evidence) -> bool {
    let points = |m| matches!(m, The | That | It | Speaker | Listener | Author | Break);
    let is_document = terms.meanings().all(|m| points(m) || matches!(m, Document | Filler | Whole))
        && terms.has(points)
        && terms.has(|m| !matches!(m, The | Filler));
    let is_errand = matches!(
        terms.meanings().next(),
        Some(Personal | A | Speaker | Listener | ItIs | For | In | Of | Be)
    );
    match evidence {
        Evidence::Loose => !terms.is_empty() && !is_document && !is_errand,
        _ => terms.has(|m| !matches!(m, It | That | Break)),
    }
}
