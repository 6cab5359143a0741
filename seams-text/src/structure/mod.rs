//! Finds a document's sections, its chapters and its body, from its markup and the words of a spec.

mod asides;
mod book;
mod chapters;
mod contents;
mod gutenberg;
mod matter;
mod outline;
mod plain;
mod titles;

use std::mem;

use seams::Splitter;

use self::book::Book;
use crate::document::{Document, Draft, MOST_SECTIONS, too_many};
use crate::error::Error;
use crate::format::Format;
use crate::headings::HeadingWords;

pub(crate) fn finish<'t>(draft: Draft<'t>, splitter: Splitter<'_>) -> Result<Document<'t>, Error> {
    let Draft { mut document, mut claims, listed, chapters, opening } = draft;
    let (format, blocks) = (document.format(), mem::take(&mut document.blocks));
    claims.resize(blocks.len(), None);
    let mut book = Book { text: document.plain(), format, blocks, claims, words: HeadingWords::of(splitter) };

    let licence = gutenberg::claim(&mut book);
    let entries = match format {
        Format::Text => plain::entries(&mut book, document.layout(), document.view()),
        _ => titles::entries(&book, listed),
    };
    if entries.len() > MOST_SECTIONS {
        return Err(too_many(MOST_SECTIONS, "headings"));
    }
    let mut sections = outline::sections(entries, book.blocks.len());
    chapters::read_labels(&book, &mut sections, &chapters);
    asides::mark_breaks(&mut book);
    matter::assign(&mut book, &sections, opening, licence.is_some());
    let limits = matter::limits(&book, &sections, licence);
    outline::settle(&mut sections, &limits, &mut book.blocks);
    chapters::choose(&book, &mut sections);
    asides::mark_notes_and_epigraphs(&mut book, &sections);

    (document.blocks, document.sections) = (book.blocks, sections);
    Ok(document)
}
