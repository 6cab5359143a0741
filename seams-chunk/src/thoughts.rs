//! Finds what a model writes to itself, between `<think>` and `</think>`.

use std::ops::Range;

const OPEN: &str = "<think>";
const CLOSE: &str = "</think>";

/// The place in `text` of its first thought, with the tags. If that is not closed, it has no end.
#[cfg(feature = "markup")]
fn first(text: &str) -> Option<(usize, Option<usize>)> {
    let start = text.find(OPEN)?;
    Some((start, text[start..].find(CLOSE).map(|close| start + close + CLOSE.len())))
}

/// The place of each thought in a whole text.
#[cfg(feature = "markup")]
pub(crate) fn all(text: &str) -> impl Iterator<Item = Range<usize>> {
    let from =
        |at: usize| first(&text[at..]).map(|(start, end)| at + start..end.map_or(text.len(), |end| at + end));
    std::iter::successors(from(0), move |last| from(last.end))
}

/// Parts a live text from its thoughts.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sieve {
    unsorted: String,
    is_thinking: bool,
}

/// A stretch of a live text.
pub(crate) enum Sorted {
    Said(String),
    /// So many bytes of a thought.
    Thought(usize),
}

impl Sieve {
    pub(crate) fn push(&mut self, piece: &str) {
        self.unsorted.push_str(piece);
    }

    /// The next stretch that is sure. Unless the text `has_ended`, what may be the start of a tag is not.
    pub(crate) fn next(&mut self, has_ended: bool) -> Option<Sorted> {
        let tag = if self.is_thinking { CLOSE } else { OPEN };
        let begun = (1..tag.len()).rev().find(|&length| self.unsorted.ends_with(&tag[..length]));
        let sure = self.unsorted.len() - begun.filter(|_| !has_ended).unwrap_or(0);
        let Range { start, end } = self.unsorted.find(tag).map_or(sure..sure, |at| at..at + tag.len());
        if !self.is_thinking && start > 0 {
            return Some(Sorted::Said(self.unsorted.drain(..start).collect()));
        }
        self.is_thinking = (self.is_thinking != (start < end)) && !(has_ended && end == self.unsorted.len());
        self.unsorted.drain(..end);
        (end > 0).then_some(Sorted::Thought(end))
    }
}
