//! Finds by their look what stands outside the story's flow: breaks between scenes, notes and epigraphs.

use std::ops::Range;

use super::book::Book;
use crate::document::{Kind, Matter, Section};
use crate::format::Format;
use crate::headings::HeadingWord;
use crate::lines::{line_start, lines};

/// One of these is an ornament, and of the others it takes three.
const ORNAMENTS: &str = "*#§~⁂❦❧☙✻✽❖◆◇●○■□※＊⋆★☆";
const RULES: &str = "-–—―─_=+•·・.";
const LONGEST_ORNAMENT: usize = 200;
/// More indented text than this under a heading is a letter or a song in the story.
const LONGEST_EPIGRAPH: usize = 2500;
/// A note in brackets has at most this many paragraphs.
const LONGEST_NOTE: usize = 20;

pub(super) fn mark_breaks(book: &mut Book<'_>) {
    let mut is_after_ornament = false;
    for (index, block) in book.blocks.iter_mut().enumerate() {
        block.is_ornament = block.kind == Kind::Prose && is_ornament(&book.text[block.range.clone()]);
        let is_after_break = block.starts_scene || is_after_ornament;
        block.starts_scene = is_after_break && !block.is_ornament && index > 0;
        is_after_ornament = block.is_ornament;
    }
}

/// `...` alone is a silence, but a row of stops that are spaced out is a break.
fn is_ornament(text: &str) -> bool {
    let marks = || text.chars().filter(|it| !it.is_whitespace());
    text.len() <= LONGEST_ORNAMENT
        && marks().all(|it| !it.is_alphanumeric() && (ORNAMENTS.contains(it) || RULES.contains(it)))
        && (marks().count() >= 3 || marks().all(|it| ORNAMENTS.contains(it)))
        && !matches!(text, "..." | "...." | ". . ." | ". . . .")
}

pub(super) fn mark_notes_and_epigraphs(book: &mut Book<'_>, sections: &[Section]) {
    let is_plain = book.format == Format::Text;
    for (index, section) in
        sections.iter().enumerate().filter(|(_, it)| is_plain || it.matter == Matter::Back)
    {
        let end = sections
            .get(index + 1)
            .map_or(usize::MAX, |next| next.paragraphs.start)
            .min(section.paragraphs.end);
        let Some(start) = (section.paragraphs.start..end).find(|&it| book.blocks[it].kind != Kind::Heading)
        else {
            continue;
        };
        if section.division == Some("note") || book.meaning(&section.title) == Some(HeadingWord::Notes) {
            // In the body, the story may go on with no heading.
            let is_numbered = |it: usize| {
                book.text_of(it).starts_with(|it: char| it.is_ascii_digit() || "[*†{".contains(it))
            };
            let is_note = |&it: &usize| section.matter == Matter::Back || is_numbered(it);
            mark(book, start..start + (start..end).take_while(is_note).count(), Kind::Note);
        } else if is_plain && section.number.is_some() && start > section.paragraphs.start {
            mark(book, epigraph(book, start..end), Kind::Epigraph);
        }
    }
    for start in (0..book.blocks.len()).filter(|_| is_plain) {
        // As in "[Footnote 3: It was not.]".
        let is_labelled = |text| {
            book.words.label(text).is_some_and(|it| it.kind == Some("note"))
                || book.meaning(text.split(':').next().unwrap_or(text)) == Some(HeadingWord::Division("note"))
        };
        if book.text_of(start).starts_with('[') && is_labelled(book.text_of(start)) {
            let last =
                (start..book.blocks.len()).take(LONGEST_NOTE).find(|&it| book.text_of(it).contains(']'));
            mark(
                book,
                start..last.filter(|&it| book.text_of(it).ends_with([']', '.'])).map_or(start, |it| it + 1),
                Kind::Note,
            );
        }
    }
}

fn mark(book: &mut Book<'_>, blocks: Range<usize>, kind: Kind) {
    for block in &mut book.blocks[blocks] {
        block.is_in_note |= kind == Kind::Note;
        block.kind = if block.kind == Kind::Code { Kind::Code } else { kind };
    }
}

/// The indented blocks that a chapter starts with, if its own text is not indented and they look quoted.
fn epigraph(book: &Book<'_>, blocks: Range<usize>) -> Range<usize> {
    let is_indented = |block: usize| {
        let range = &book.blocks[block].range;
        let lead =
            book.text[..range.start].len() - book.text[..range.start].trim_end_matches([' ', '\t']).len();
        let text = &book.text[range.start - lead..range.end];
        let indented = lines(text).filter(|line| text[line.clone()].starts_with([' ', '\t'])).count();
        lead > 0
            && line_start(book.text.as_bytes(), range.start) == range.start - lead
            && indented * 2 > lines(text).count()
    };
    let start = blocks.start;
    let end = blocks.into_iter().take(8).find(|&it| !is_indented(it));
    let is_set_off = |&end: &usize| !book.text[..book.blocks[end].range.start].ends_with([' ', '\t']);
    // One line with no quote mark is a place and a date.
    let is_quoted = |&end: &usize| {
        let text = book.text_of(start);
        end > start + 1
            || text.contains(['\n', '\r'])
            || !text.starts_with(|it: char| it.is_alphanumeric() || "_([".contains(it))
    };
    let is_short = |&end: &usize| book.bytes(start..end) <= LONGEST_EPIGRAPH;
    start..end.filter(is_set_off).filter(is_quoted).filter(is_short).unwrap_or(start)
}
