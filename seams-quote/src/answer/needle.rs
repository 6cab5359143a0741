//! Finds a folded phrase in a folded text, across the hyphens at which lines have broken words.
//!
//! Folding makes `har- bour` of such a word. It is found as that, as `har-bour` and as `harbour`, since nothing tells
//! whether the hyphen is the word's own.

use std::ops::Range;

use memchr::memmem::{self, Finder};

use super::folded::Folded;

const BREAK: &[u8] = b"- ";

pub(super) struct Needle {
    finder: Finder<'static>,
    /// The matches that pass over a break, in order.
    broken: Vec<Range<usize>>,
}

impl Needle {
    pub(super) fn new(phrase: &[u8], folded: &Folded<'_>) -> Self {
        let (text, mut broken, mut tried) = (&folded.bytes[..], Vec::new(), 0);
        // Up to the first break that it passes over, a match is as the phrase is.
        for at in memmem::find_iter(text, BREAK).filter(|&at| is_break(text, at)) {
            let starts = tried.max(at.saturating_sub(phrase.len()))..at;
            let matches = starts.filter_map(|start| Some(start..end_of(phrase, text, start)?));
            broken.extend(matches.filter(|_| folded.is_hyphen(at)));
            tried = at;
        }
        Self { finder: Finder::new(phrase).into_owned(), broken }
    }

    /// The matches in `text`, which is that of [`Self::new`] or a start of it.
    pub(super) fn finds<'a>(&'a self, text: &'a [u8]) -> Finds<'a> {
        Finds { needle: self, text, exact: None }
    }
}

pub(super) struct Finds<'a> {
    needle: &'a Needle,
    text: &'a [u8],
    /// The last search for the phrase as it is, which may have gone far past the broken matches.
    exact: Option<Option<usize>>,
}

impl Finds<'_> {
    /// The first match from an offset on. Offsets must not go back.
    pub(super) fn next_from(&mut self, start: usize) -> Option<Range<usize>> {
        let Needle { finder, broken } = self.needle;
        self.exact.take_if(|at| at.is_some_and(|at| at < start));
        let exact = *self.exact.get_or_insert_with(|| finder.find(&self.text[start..]).map(|at| start + at));
        let broken =
            broken.get(broken.partition_point(|it| it.start < start)).filter(|it| it.end <= self.text.len());
        exact
            .map(|at| at..at + finder.needle().len())
            .into_iter()
            .chain(broken.cloned())
            .min_by_key(|it| it.start)
    }
}

/// Whether a hyphen and a space stand between two letters at `at`.
fn is_break(text: &[u8], at: usize) -> bool {
    let is_letter =
        |at: usize| text.get(at).is_some_and(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii());
    text[at..].starts_with(BREAK) && at > 0 && is_letter(at - 1) && is_letter(at + BREAK.len())
}

/// The end of a match that starts at `at`, if there is one.
fn end_of(phrase: &[u8], text: &[u8], mut at: usize) -> Option<usize> {
    for (index, &byte) in phrase.iter().enumerate() {
        match *text.get(at)? {
            found if found == byte => {}
            b'-' if index > 0 && is_break(text, at) && text[at + 2] == byte => at += 2,
            b' ' if index > 0 && is_break(text, at - 1) && text[at + 1] == byte => at += 1,
            _ => return None,
        }
        at += 1;
    }
    Some(at)
}
