//! A request, or a piece of one, with its terms.

use std::ops::{Range, RangeBounds};

use super::context;
use crate::meaning::Meaning::{self, *};
use crate::terms::{self, Term, Terms};

pub(super) struct Wording<'a> {
    pub(super) text: &'a str,
    pub(super) terms: Vec<Term<'a>>,
}

impl<'a> Wording<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        let mut terms = terms::read(text);
        context::settle(&mut terms);
        Self { text, terms }
    }

    /// The meaning of a term, if there is one at this index.
    pub(super) fn at(&self, index: usize) -> Option<Meaning> {
        self.terms.get(index).map(|term| term.meaning)
    }

    pub(super) fn before(&self, index: usize) -> Option<Meaning> {
        self.at(index.checked_sub(1)?)
    }

    /// Some of the terms, as they were typed.
    pub(super) fn piece(&self, terms: impl RangeBounds<usize>) -> &'a str {
        match &self.terms[(terms.start_bound().cloned(), terms.end_bound().cloned())] {
            [first, .., last] | [first @ last] => &self.text[first.span.start..last.span.end],
            [] => "",
        }
    }

    /// The terms that are a phrase or a name which was read from the request.
    pub(super) fn terms_of(&self, words: &str) -> Option<Range<usize>> {
        let count = self.terms.len();
        let mut runs = (0..count).rev().flat_map(|start| (start + 1..=count).map(move |end| start..end));
        runs.find(|run| terms::covered(self.text, &self.terms[run.clone()]).eq_ignore_ascii_case(words))
    }

    /// The request with other words in place of some of its terms.
    pub(super) fn replacing(&self, terms: Range<usize>, words: &str) -> String {
        format!("{} {words} {}", self.piece(..terms.start), self.piece(terms.end..))
    }

    /// How many terms there are without the thanks and the punctuation at the end.
    pub(super) fn end(&self) -> usize {
        let counts = |m: Meaning| !matches!(m, Break | Polite | Verbatim);
        self.terms.meanings().rposition(counts).map_or(0, |last| last + 1)
    }
}

#[cfg(test)]
#[test]
fn context_settles_every_word_that_could_go_two_ways() {
    for (phrase, _) in crate::vocabulary::entries() {
        for request in [phrase.to_owned(), format!("the {phrase} 2"), format!("2 - {phrase}")] {
            assert!(!Wording::new(&request).terms.has(Meaning::is_unsettled), "{request:?}");
        }
    }
}
