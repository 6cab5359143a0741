//! Reads the passage that another is measured from: a part, a quotation, or a match.

use std::ops::Range;

use super::part;
use crate::meaning::Meaning::{self, *};
use crate::query::Query;
use crate::request::wording::Wording;
use crate::terms::Terms;

/// Reads a piece of a request as a request of its own.
pub(super) type Reader<'r> = &'r dyn Fn(&str) -> Option<Query>;

/// "Line 5", "“Mind the stairs”", "the last mention of Nora", "the paragraph about the storm".
pub(super) fn read(wording: &Wording<'_>, range: Range<usize>, reader: Reader<'_>) -> Option<Query> {
    if let Some(part) = part::read(wording, range.clone()) {
        return Some(part.query);
    }
    let terms = &wording.terms[range.clone()];
    let head =
        terms.iter().find(|term| !term.meaning.is_position() && !matches!(term.meaning, The | To | All))?;
    let is_named = head.meaning.is_unit()
        || head.meaning.is_section()
        || matches!(head.meaning, Quoted | MentionOf | MentionsOf | Passage | Passages | Where);
    let is_label = matches!(head.meaning, Label | Meaning::Unit(crate::query::Unit::Word))
        && terms.head() == Some(head.meaning);
    if is_label {
        return reader(&format!("find {}", wording.piece(range))).filter(is_passage);
    }
    is_named.then(|| reader(wording.piece(range))).flatten().filter(is_passage)
}

/// The phrase that ends a request, from `start` on: a quotation, or words that name no part of the document.
pub(super) fn last_words(wording: &Wording<'_>, start: usize) -> Option<Range<usize>> {
    let terms = wording.terms.get(start..wording.end())?;
    let is_tail = |at: usize| terms[at..].meanings().all(Meaning::is_wrapping);
    let length = match terms.first()?.meaning {
        Quoted => is_tail(1).then_some(1)?,
        _ => (1..terms.len()).find(|&at| terms[at].meaning == In && is_tail(at)).unwrap_or(terms.len()),
    };
    let names_part = |m: Meaning| m.is_section() || m.is_unit() || m == Quoted && length > 1;
    (!terms[..length].has(names_part)).then_some(start..start + length)
}

/// Whether it gives a place in the text.
pub(super) fn is_passage(query: &Query) -> bool {
    *query != Query::Full && query.tree().all(|query| *query != Query::Stats)
}
