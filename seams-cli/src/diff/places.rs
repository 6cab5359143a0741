//! Finds the places in a real text where two specs give different sentences.

use std::iter::{self, Peekable};

use seams::Splitter;
use seams_spec::witness::spell;

use super::{SIGNS, Sentence, sentences};
use crate::input::BOM;

/// The sentences of each spec, from one cut that they share to the next.
type Change<'t> = [Vec<Sentence<'t>>; 2];

/// A block of lines for each place in `text` that changes, headed by `name`, its line and its column.
pub(crate) fn write<'t>(
    splitters: [Splitter<'t>; 2],
    name: &'t str,
    text: &'t [u8],
) -> impl Iterator<Item = String> {
    let mut sides = splitters.map(|splitter| sentences(splitter, text).peekable());
    let mut position = Position { at: if text.starts_with(BOM) { BOM.len() } else { 0 }, line: 1, column: 1 };
    iter::from_fn(move || next_change(&mut sides)).map(move |change| {
        position.advance(text, change.iter().flatten().map(|it| it.range.start).min().unwrap_or(position.at));
        format!("\n{name}:{}:{}\n{}", position.line, position.column, lines(&change, text))
    })
}

fn next_change<'t>(sides: &mut [Peekable<impl Iterator<Item = Sentence<'t>>>; 2]) -> Option<Change<'t>> {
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

/// Dialog is shown only where it is all that changed.
fn lines(change: &Change<'_>, text: &[u8]) -> String {
    let same_cuts = change.iter().all(|side| side.len() == 1);
    let line = |sign, sentence: &Sentence<'_>| {
        let shown = if same_cuts { sentence.with_dialog(text) } else { text[sentence.range.clone()].into() };
        let words = shown.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        format!("{sign} {}\n", words.map(spell).collect::<Vec<_>>().join(" "))
    };
    iter::zip(SIGNS, change).flat_map(|(sign, side)| side.iter().map(move |it| line(sign, it))).collect()
}

/// A byte offset, with its line and column.
struct Position {
    at: usize,
    line: usize,
    column: usize,
}

impl Position {
    fn advance(&mut self, text: &[u8], to: usize) {
        for at in self.at..to {
            match text[at] {
                b'\r' if text.get(at + 1) == Some(&b'\n') => {}
                b'\r' | b'\n' => (self.line, self.column) = (self.line + 1, 1),
                byte => self.column += usize::from(byte & 0xC0 != 0x80),
            }
        }
        self.at = self.at.max(to);
    }
}
