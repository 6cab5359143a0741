//! Finds a phrase, and gives the sentences that hold it.

use std::iter::{self, Peekable};
use std::ops::Range;

use memchr::memmem::Finder;

use super::folded::{Folded, Markup, fold};
use super::{Document, Found, page};
use crate::meaning::Meaning;
use crate::vocabulary::look_up;
use crate::{Error, MAX_REQUEST};

impl Document<'_> {
    /// Sentences that end before the offset `from` may be left out.
    pub(super) fn search(&self, phrase: &str, all: bool, from: usize) -> Result<Found, Error> {
        let finder = finder(phrase).ok_or(Error::BadPhrase)?;
        let text = Folded::new(self.text, Markup::for_phrase(phrase));
        let matches = finder.find_iter(&text.bytes).count();
        if matches == 0 {
            return Ok(Found { matches: Some(0), note: Some(no_match(phrase, &text)), ..Found::default() });
        }
        let mut hits = Hits { text: &text, finder, sentences: self.sentences().peekable() };
        // One more than a page can hold shows whether another page follows.
        let wanted = if all { page::capacity(self.page_size.get()) + 1 } else { 1 };
        hits.skip_to(if all { from } else { 0 });
        let spans = iter::from_fn(|| hits.next_match()).take(wanted).collect();
        Ok(Found { spans, matches: Some(matches), ..Found::default() })
    }
}

fn finder(phrase: &str) -> Option<Finder<'static>> {
    let mut needle = Vec::new();
    fold(phrase, Markup::Kept, &mut needle);
    let needle = needle.trim_ascii();
    (!needle.is_empty() && phrase.chars().nth(MAX_REQUEST).is_none())
        .then(|| Finder::new(needle).into_owned())
}

/// "What does it say about the budget" may find nothing where "budget" would.
fn no_match(phrase: &str, text: &Folded<'_>) -> String {
    let is_article = |word: &str| matches!(look_up(&word.to_lowercase()), Some(Meaning::The | Meaning::A));
    let bare = phrase.split_once(' ').filter(|(first, _)| is_article(first)).map(|(_, rest)| rest);
    match bare.filter(|bare| finder(bare).is_some_and(|finder| finder.find(&text.bytes).is_some())) {
        Some(bare) => format!("No match for “{phrase}”, but “{bare}” does occur."),
        None => format!("No match for “{phrase}”."),
    }
}

/// Walks through the matches and the sentences together.
struct Hits<'a, Sentences: Iterator> {
    text: &'a Folded<'a>,
    finder: Finder<'static>,
    sentences: Peekable<Sentences>,
}

impl<Sentences: Iterator<Item = Range<usize>>> Hits<'_, Sentences> {
    fn skip_to(&mut self, offset: usize) {
        while self.sentences.next_if(|sentence| sentence.end <= offset).is_some() {}
    }

    /// The first match that reaches into a sentence not yet given: the offsets of its first and last
    /// characters.
    fn peek_match(&mut self) -> Option<(usize, usize)> {
        let length = self.finder.needle().len();
        let from = (self.text.to_folded(self.sentences.peek()?.start) + 1).saturating_sub(length);
        let start = from + self.finder.find(&self.text.bytes[from..])?;
        Some((self.text.to_source(start), self.text.to_source(start + length - 1)))
    }

    /// The sentence of the next match, or all that it runs across.
    fn next_match(&mut self) -> Option<Range<usize>> {
        let (first, last) = self.peek_match()?;
        self.skip_to(first);
        let mut span = self.sentences.next()?;
        // The gap after a sentence that has been given, perhaps on an earlier page, is part of this match.
        if first < span.start {
            span.start = self.text.source[..span.start].trim_end().len();
        }
        while let Some(sentence) = self.sentences.next_if(|sentence| sentence.start <= last) {
            span.end = sentence.end;
        }
        Some(span)
    }
}
