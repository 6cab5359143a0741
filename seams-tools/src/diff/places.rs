//! Finds the places in a real text where two specs give different sentences.

use std::iter::{self, Peekable};

use serde::Serialize;

use super::version::{SIGNS, Sentence};
use crate::lines::Lines;
use crate::wording::{self, flowed};

/// A stretch of a text that two specs split differently, from one cut that they share to the next.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// The byte offset of its start.
    pub start: usize,
    /// The offset past its end.
    pub end: usize,
    /// The line of its start, from 1.
    pub line: usize,
    /// The column, in characters from 1.
    pub column: usize,
    /// The old sentences and the new, each on one line. Dialog is marked where it is all that changed.
    pub sides: [Vec<String>; 2],
}

impl Change {
    /// Its place in the text called `name`, and a line for each sentence.
    pub fn to_text(&self, name: &str) -> String {
        let sides = iter::zip(SIGNS, &self.sides);
        let lines: String =
            sides.flat_map(|(sign, side)| side.iter().map(move |it| format!("{sign} {it}\n"))).collect();
        format!("{}:{}:{}\n{lines}", wording::file(name), self.line, self.column)
    }
}

/// The sentences of each spec in one change.
type Stretch<'t> = [Vec<Sentence<'t>>; 2];

pub(super) fn changes<'t>(
    sides: [impl Iterator<Item = Sentence<'t>>; 2],
    text: &'t [u8],
) -> impl Iterator<Item = Change> {
    let mut sides = sides.map(Iterator::peekable);
    let mut lines = Lines::new(text);
    iter::from_fn(move || next_change(&mut sides)).map(move |stretch| {
        let ranges = || stretch.iter().flatten().map(|sentence| &sentence.range);
        let start = ranges().map(|range| range.start).min().unwrap_or_default();
        let end = ranges().map(|range| range.end).max().unwrap_or_default();
        let (line, column) = lines.advance(start);
        Change { start, end, line, column, sides: shown(&stretch, text) }
    })
}

fn next_change<'t>(sides: &mut [Peekable<impl Iterator<Item = Sentence<'t>>>; 2]) -> Option<Stretch<'t>> {
    let [old, new] = sides;
    while old.next_if(|sentence| new.peek() == Some(sentence)).is_some() {
        new.next();
    }
    let mut change = sides.each_mut().map(|side| Vec::from_iter(side.next()));
    loop {
        let [old_end, new_end] = change.each_ref().map(|side| side.last().map(|it| it.range.end));
        if old_end == new_end {
            return old_end.map(|_| change);
        }
        let behind = usize::from(new_end < old_end);
        // Specs that differ on what whitespace is may end in different places.
        let Some(sentence) = sides[behind].next() else { return Some(change) };
        change[behind].push(sentence);
    }
}

fn shown(stretch: &Stretch<'_>, text: &[u8]) -> [Vec<String>; 2] {
    let same_cuts = stretch.iter().all(|side| side.len() == 1);
    let line = |it: &Sentence<'_>| {
        if same_cuts { flowed(&it.with_dialog(text)) } else { flowed(&text[it.range.clone()]) }
    };
    stretch.each_ref().map(|side| side.iter().map(line).collect())
}
