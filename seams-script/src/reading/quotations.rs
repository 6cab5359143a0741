//! Says which quotations are spoken.

use std::ops::Range;

use seams::{Dialog, Role, Splitter};

use super::vocabulary::{Class, Vocabulary, words};

/// The most bytes between a quotation and the verb of its tag.
const TAG_GAP: usize = 4;

#[derive(Default)]
pub(super) struct Quotations {
    /// Each with whether it runs on in the next paragraph.
    pub(super) speech: Vec<(Range<usize>, bool)>,
    pub(super) others: Vec<Range<usize>>,
}

impl Quotations {
    /// Takes the spans of `text` in order.
    pub(super) fn add(
        &mut self,
        span: &Dialog<'_>,
        text: &str,
        splitter: Splitter<'_>,
        vocabulary: &Vocabulary<'_>,
    ) {
        if span.role != Some(Role::Aside) {
            return self.sort(span, 0, text, vocabulary);
        }
        // Only the outermost pair is a span, and brackets may hold speech.
        let start = text.ceil_char_boundary(span.start + 1).min(span.end);
        for inner in splitter.sentences(&text[start..span.end]).flat_map(|sentence| sentence.dialog()) {
            self.sort(&inner, start, text, vocabulary);
        }
    }

    /// The span's offsets count from `base`.
    fn sort(&mut self, span: &Dialog<'_>, base: usize, text: &str, vocabulary: &Vocabulary<'_>) {
        let range = base + span.start..base + span.end;
        match span.role {
            Some(Role::Quoted)
                if !is_sentence(&text[range.clone()]) && !is_tag(&text[range.end..], vocabulary) =>
            {
                self.others.push(range)
            }
            Some(Role::Speech | Role::Quoted) => {
                // A fine spec gives speech a sentence at a time.
                let goes_on = |last: &Range<usize>| {
                    let is_reopened = text[range.start..].chars().next() == text[last.start..].chars().next();
                    text[last.end..range.start].trim().is_empty() && !is_reopened
                };
                let start =
                    self.speech.pop_if(|(last, _)| goes_on(last)).map_or(range.start, |(last, _)| last.start);
                self.speech.push((start..range.end, span.continues));
            }
            _ => {}
        }
    }
}

/// A quotation in mid-sentence is spoken too, if it is a sentence of some words.
fn is_sentence(quotation: &str) -> bool {
    let last = quotation.chars().rev().nth(1).filter(|last| ".,!?".contains(*last));
    let mut words = words(quotation, 0..quotation.len()).peekable();
    let is_capitalised =
        words.peek().is_some_and(|first| quotation[first.clone()].starts_with(char::is_uppercase));
    last.is_some_and(|last| {
        words.nth(if is_capitalised { 2 } else { 7 }).is_some() || is_capitalised && last == '!'
    })
}

/// Whether `rest` starts with a verb of saying and a name, as after `"No"`.
fn is_tag(rest: &str, vocabulary: &Vocabulary<'_>) -> bool {
    let near = &rest[..rest.floor_char_boundary(40)];
    let mut words = words(near, 0..near.len());
    words
        .next()
        .is_some_and(|verb| verb.start <= TAG_GAP && vocabulary.class_of(&near[verb]).has(Class::SAYING))
        && words.next().is_some_and(|name| near[name].starts_with(char::is_uppercase))
}
