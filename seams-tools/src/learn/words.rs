//! Cuts a paragraph into words, as a spec's classes define them.

use std::iter;
use std::ops::Range;

use rustc_hash::FxHashMap;
use seams_spec::model::{Class, Role, class_of};

/// The mark that ends both sentences and abbreviations.
pub(super) const STOP: char = '.';

#[derive(Debug)]
pub(super) struct Words<'a> {
    classes: &'a [Class],
    is_in_word: FxHashMap<char, bool>,
}

impl<'a> Words<'a> {
    pub(super) fn new(classes: &'a [Class]) -> Self {
        Self { classes, is_in_word: FxHashMap::default() }
    }

    /// The words of `text[paragraph]`. Those that only a stop parts, as in `S.Ct`, are one.
    pub(super) fn of(&mut self, text: &str, paragraph: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let (text, mut end) = (&text[..paragraph.end], paragraph.start);
        iter::from_fn(move || {
            let start = end + text[end..].find(|char| self.holds(char))?;
            end = start;
            loop {
                end += text[end..].find(|char| !self.holds(char)).unwrap_or(text.len() - end);
                match text[end..].strip_prefix(STOP) {
                    Some(rest) if rest.starts_with(|char| self.holds(char)) => end += STOP.len_utf8(),
                    _ => return Some(start..end),
                }
            }
        })
    }

    fn holds(&mut self, char: char) -> bool {
        let classes = self.classes;
        *self
            .is_in_word
            .entry(char)
            .or_insert_with(|| classes[class_of(classes, char).index()].role == Role::Word)
    }
}
