//! Finds where the sections of a plain text start, and makes headings of the paragraphs that do that.

use super::book::Book;
use super::contents;
use super::outline::{Entry, Rank, on_one_line};
use crate::document::{Kind, MOST_SECTIONS};
use crate::headings::{self, Heading};
use crate::layout::Layout;

/// `view` is the text as a splitter reads it, with no page numbers or running heads.
pub(super) fn entries(book: &mut Book<'_>, layout: Layout, view: &str) -> Vec<Entry> {
    let found = headings::find(book.text, layout, book.words.clone());
    let is_in_work =
        |heading: &Heading<'_>| book.claims.get(book.block_at(heading.span.start)) == Some(&None);
    let mut found: Vec<_> = found
        .filter(is_in_work)
        .filter(|it| !view[it.span.clone()].trim_start().is_empty())
        .take(MOST_SECTIONS + 1)
        .collect();
    if found.len() <= MOST_SECTIONS {
        contents::apply(book, &mut found);
    }
    found.iter().map(|heading| entry(book, heading)).collect()
}

/// A paragraph that holds nothing but the heading becomes one.
fn entry(book: &mut Book<'_>, heading: &Heading<'_>) -> Entry {
    let first = book.block_at(heading.span.start);
    for block in book.blocks[first..].iter_mut().take_while(|block| block.range.end <= heading.span.end) {
        if block.range.start >= heading.span.start {
            (block.kind, block.level) = (Kind::Heading, heading.level);
        }
    }
    let rank = Rank { heading: Some((heading.level, heading.reach())), listed: None };
    Entry { block: first, title: on_one_line(heading.text), rank }
}
