//! A text whose sentences are known, whatever format it came in.

use std::collections::BTreeSet;
use std::{error, fmt};

use seams_text::Layout;

const PARAGRAPH_BREAK: &str = "\n\n";

/// A line of gold that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GoldError {
    /// The line, from 1.
    pub line: usize,
    /// What is wrong with it.
    pub message: String,
}

impl GoldError {
    pub(super) fn new(line: usize, message: impl fmt::Display) -> Self {
        Self { line, message: crate::wording::inert(&message.to_string()) }
    }
}

impl fmt::Display for GoldError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}

impl error::Error for GoldError {}

#[derive(Clone, Debug, Default)]
pub(crate) struct Document {
    pub text: String,
    /// The end of each sentence, in order, and the line of the gold that holds the sentence.
    pub ends: Vec<(usize, usize)>,
}

impl Document {
    /// `gap` is what follows the sentence, unless that is the end of a paragraph.
    pub(super) fn push(&mut self, sentence: &str, line: usize, gap: &str) {
        self.text += sentence;
        self.ends.push((self.text.len(), line));
        self.text += gap;
    }

    pub(super) fn end_paragraph(&mut self) {
        if let Some(&(end, _)) = self.ends.last() {
            self.text.truncate(end);
            self.text += PARAGRAPH_BREAK;
        }
    }

    /// Those of `ends` that are inside a paragraph.
    pub(super) fn inner(&self, ends: impl Iterator<Item = usize>) -> BTreeSet<usize> {
        let mut ends: BTreeSet<usize> = ends.collect();
        for paragraph in Layout::Blank.paragraphs(&self.text) {
            ends.remove(&paragraph.end);
        }
        ends
    }

    /// The line of the gold that holds the byte before `end`.
    pub(crate) fn line(&self, end: usize) -> usize {
        let sentence = self.ends.get(self.ends.partition_point(|&(other, _)| other < end));
        sentence.or(self.ends.last()).map_or(1, |&(_, line)| line)
    }
}
