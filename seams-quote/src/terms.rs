//! Groups tokens into terms: the longest phrase or number at each place.

use std::ops::Range;

use crate::meaning::Meaning;
use crate::numbers;
use crate::tokens::{self, Token};
use crate::vocabulary::{LONGEST_PHRASE, OCCURRENCE, look_up};

/// A stretch of text with one meaning.
#[derive(Clone, Debug)]
pub(crate) struct Term<'a> {
    pub(crate) meaning: Meaning,
    pub(crate) text: &'a str,
    pub(crate) span: Range<usize>,
}

impl Term<'_> {
    pub(crate) fn is_one_of(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| phrase.eq_ignore_ascii_case(self.text))
    }

    /// Whether it may mean "in", as in "look through chapter 2", and not only "up to".
    pub(crate) fn is_through(&self) -> bool {
        self.is_one_of(&["through", "thru"])
    }

    /// Whether it names a match, and not just any passage.
    pub(crate) fn is_occurrence(&self) -> bool {
        self.is_one_of(OCCURRENCE)
    }
}

pub(crate) fn read(text: &str) -> Vec<Term<'_>> {
    let tokens = tokens::read(text);
    let alone: Vec<_> = tokens.iter().map(|token| look_up(&token.key).unwrap_or(token.shape)).collect();
    let mut terms = Vec::new();
    let mut at = 0;
    while at < tokens.len() {
        let number = match alone[at] {
            Meaning::Cardinal(_) => numbers::read(&alone[at..]),
            _ => None,
        };
        let longest = phrases(&tokens[at..]).chain(number).max_by_key(|&(_, length)| length);
        let (meaning, length) = longest.unwrap_or((alone[at], 1));
        let span = tokens[at].span.start..tokens[at + length - 1].span.end;
        terms.push(Term { meaning, text: &text[span.clone()], span });
        at += length;
    }
    terms
}

/// Each known phrase that `tokens` begin with, and its length.
fn phrases(tokens: &[Token]) -> impl Iterator<Item = (Meaning, usize)> {
    let mut phrase = String::new();
    (1..=LONGEST_PHRASE).zip(tokens).filter_map(move |(length, token)| {
        if length > 1 {
            phrase.push(' ');
        }
        phrase.push_str(&token.key);
        Some((look_up(&phrase)?, length))
    })
}

/// Questions about a run of terms.
pub(crate) trait Terms {
    fn meanings(&self) -> impl DoubleEndedIterator<Item = Meaning> + ExactSizeIterator;

    fn has(&self, test: impl FnMut(Meaning) -> bool) -> bool {
        self.meanings().any(test)
    }

    /// The first meaning that is not padding or "the".
    fn head(&self) -> Option<Meaning> {
        self.meanings().find(|&meaning| counts(meaning))
    }

    /// The last meaning that is not padding or "the".
    fn foot(&self) -> Option<Meaning> {
        self.meanings().rfind(|&meaning| counts(meaning))
    }
}

impl Terms for [Term<'_>] {
    fn meanings(&self) -> impl DoubleEndedIterator<Item = Meaning> + ExactSizeIterator {
        self.iter().map(|term| term.meaning)
    }
}

fn counts(meaning: Meaning) -> bool {
    !meaning.is_padding() && meaning != Meaning::The
}

/// The words of `source` that `terms` cover, as they were typed.
pub(crate) fn covered<'a>(source: &'a str, terms: &[Term<'a>]) -> &'a str {
    match terms {
        [only] if only.meaning == Meaning::Quoted => tokens::unquote(only.text),
        [first, .., last] | [first @ last] => &source[first.span.start..last.span.end],
        [] => "",
    }
}

#[cfg(test)]
#[test]
fn every_phrase_is_read_as_one_term_with_its_meaning() {
    for (phrase, meaning) in crate::vocabulary::entries() {
        let meanings: Vec<_> = read(phrase).iter().map(|term| term.meaning).collect();
        assert_eq!(meanings, [meaning], "{phrase:?}");
    }
}
