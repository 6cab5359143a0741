//! Reads a request to check a quotation: "verify “It listed forty ships”", "check this quote: …".

use super::anchor::Reader;
use crate::meaning::Meaning::{self, *};
use crate::query::Query;
use crate::request::wording::Wording;
use crate::terms::{Term, Terms, covered};
use crate::vocabulary::{CHECKING, QUOTATION};

pub(super) fn read(wording: &Wording<'_>, _: Reader<'_>) -> Option<Query> {
    let terms = &wording.terms;
    let colon = terms.iter().position(|term| term.text == ":").filter(|&at| at + 1 < wording.end());
    let quoted = terms.meanings().position(|m| m == Quoted).map(|at| at..at + 1);
    // After a colon, a quotation may have quotations in it.
    let after_colon = colon.map(|at| at + 1..wording.end());
    let quotation = [after_colon, quoted].into_iter().flatten().min_by_key(|terms| terms.start)?;
    let frame = [&terms[..quotation.start], &terms[quotation.end..]].concat();
    let is_cue = |term: &Term<'_>| term.is_one_of(CHECKING);
    let is_noun = |term: &Term<'_>| term.is_one_of(QUOTATION);
    let names_author = frame.head() == Some(Do) && frame.iter().any(|term| term.is_one_of(&["write"]));
    let fits = |term: &Term<'_>| {
        term.meaning.is_wrapping()
            || is_cue(term)
            || is_noun(term)
            || term.text.eq_ignore_ascii_case("write")
            || names_author && term.meaning == Unknown && term.text.starts_with(char::is_uppercase)
            || matches!(term.meaning, Author | Speaker | Next | Label | Passage | Personal | Meaning::Unit(_))
    };
    let doubts = frame.iter().any(is_cue) && !frame.has(|m| matches!(m, Find | Search | Where));
    let asks = frame.iter().any(is_noun)
        && frame.split(|term| term.meaning == Break).any(|clause| matches!(clause.head(), Some(Be | Look)));
    let text = covered(wording.text, &terms[quotation]).to_owned();
    ((doubts || asks || names_author) && frame.iter().all(fits))
        .then_some(Query::Check { text, speaker: None })
}
