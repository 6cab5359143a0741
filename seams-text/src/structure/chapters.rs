//! Reads the numbers of sections, and chooses those that are a book's chapters.

use super::book::Book;
use super::matter::{is_unnumbered_story, is_usual};
use crate::document::{Matter, Section};

/// What chapters are called, from the likeliest. `None` is a number alone.
const NAMES: [&[Option<&str>]; 3] =
    [&[Some("chapter")], &[Some("stave"), Some("canto"), Some("letter")], &[None]];
/// What stands for them in a text that has none.
const STAND_INS: [&[Option<&str>]; 3] =
    [&[Some("act")], &[Some("book"), Some("part")], &[Some("section"), Some("article"), Some("scene")]];

/// `told` has the blocks at which the markup says that chapters start.
pub(super) fn read_labels(book: &Book<'_>, sections: &mut [Section], told: &[usize]) {
    let mut next_start = None;
    for section in sections.iter_mut().rev() {
        let is_joined = section.title != book.text_of(section.paragraphs.start);
        let of_first_line = || is_joined.then(|| book.label_of_first_line(section))?;
        if let Some(label) = book.words.label(&section.title).or_else(of_first_line) {
            (section.division, section.number) = (label.kind, Some(label.number));
        }
        let start = section.paragraphs.start;
        section.is_chapter = next_start.replace(start) != Some(start) && told.binary_search(&start).is_ok();
    }
}

pub(super) fn choose(book: &Book<'_>, sections: &mut [Section]) {
    let body = book.blocks.iter().filter(|it| it.matter == Matter::Body).count();
    let among = |is_wanted: &dyn Fn(&Section) -> bool| {
        Some(outermost(sections, is_wanted)).filter(|it| !it.is_empty())
    };
    // The numbered parts of one chapter, or a few letters in it, are not the book's chapters.
    let cover_enough =
        |found: &Vec<usize>| found.iter().map(|&it| sections[it].paragraphs.len()).sum::<usize>() * 2 >= body;
    let is_whole_number = |it: &Section| it.number.as_ref().is_some_and(|it| !it.contains('.'));
    let called =
        |kinds: &&[_]| among(&|it| is_whole_number(it) && kinds.contains(&it.division)).filter(cover_enough);
    // A title alone divides nothing.
    let at_level = |level| Some(outermost(sections, &|it| it.level == level)).filter(|it| it.len() > 1);
    let deepest = sections.iter().map(|it| it.level).max().unwrap_or(0);
    let chosen = among(&|it| it.is_chapter)
        .or_else(|| NAMES.iter().find_map(called))
        .or_else(|| among(&|it| it.division == Some("chapter")))
        .or_else(|| STAND_INS.iter().find_map(called))
        .or_else(|| {
            let mut found = (1..=deepest).find_map(at_level)?;
            found.retain(|&it| !is_usual(book, &sections[it]) && !is_unnumbered_story(book, &sections[it]));
            Some(found)
        });
    sections.iter_mut().for_each(|section| section.is_chapter = false);
    chosen.into_iter().flatten().for_each(|it| sections[it].is_chapter = true);
}

/// The indexes of the body's sections that are wanted, and are in no other that is.
fn outermost(sections: &[Section], is_wanted: &dyn Fn(&Section) -> bool) -> Vec<usize> {
    let mut end = 0;
    let is_next = |&index: &usize| {
        let section = &sections[index];
        let is_next = section.matter == Matter::Body && section.paragraphs.start >= end && is_wanted(section);
        end = if is_next { section.paragraphs.end } else { end };
        is_next
    };
    (0..sections.len()).filter(is_next).collect()
}
