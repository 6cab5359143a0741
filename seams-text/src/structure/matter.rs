//! Tells a book's body from its front and back matter. What the markup claims comes first, then the usual
//! headings, then the look of a title page. In doubt, text is the body's.

use std::ops::Range;

use super::book::Book;
use crate::document::{Claim, Kind, Matter, Section};
use crate::format::Format;
use crate::headings::HeadingWord;

/// This much prose that nothing claims may still stand among front matter, as a dedication does.
const LONGEST_AMONG_FRONT: usize = 2000;
/// A longer block is no line of a title page.
const LONGEST_ON_TITLE_PAGE: usize = 400;

pub(super) fn assign(book: &mut Book<'_>, sections: &[Section], opening: Option<usize>, is_gutenbergs: bool) {
    let is_chapter = |it: &Section| it.is_chapter || it.division == Some("chapter");
    let is_claimed = book.claims.iter().any(Option::is_some);
    let is_bare = |it: &&Section| {
        it.number.is_some()
            && book.label_of_first_line(it).is_some_and(|it| it.kind.is_some() || it.title.is_empty())
    };
    // A paper or a manual has headings such as "References" too, and is all body.
    let is_book = is_gutenbergs
        || book.format == Format::Epub
        || matches!(book.format, Format::Text | Format::Docx) && book.claims.contains(&Some(Claim::Outside))
        || sections.iter().any(is_chapter)
        || book.format != Format::Markdown && sections.iter().filter(is_bare).nth(1).is_some();
    if !is_book && !is_claimed {
        return;
    }
    claim_before_opening(book, sections, opening);
    let story = story(book, sections).or_else(|| Some(first_running(book)?).map(|it| it..it + 1));
    if let Some(story) = story.clone().filter(|_| is_book) {
        claim_usual(book, sections, &story);
        claim_title_page(book, sections, story.start);
        claim_after_end(book, story.end);
    }
    let first = story.map(|it| it.start).or_else(|| (0..book.blocks.len()).find(|&it| book.may_be_body(it)));
    for (index, (block, claim)) in book.blocks.iter_mut().zip(&book.claims).enumerate() {
        block.matter = match claim {
            None | Some(Claim::Body) => Matter::Body,
            Some(Claim::Front) => Matter::Front,
            Some(Claim::Outside) if first.is_none_or(|first| index < first) => Matter::Front,
            Some(Claim::Back | Claim::Outside) => Matter::Back,
        };
    }
}

/// For each section, the block that it cannot reach past. A preface does not hold the chapters that are set in
/// smaller headings, the last chapter does not hold the index, and nothing holds the licence.
pub(super) fn limits(book: &Book<'_>, sections: &[Section], licence: Option<usize>) -> Vec<usize> {
    let body = book.blocks.iter().position(|block| block.matter != Matter::Front);
    let back = book.blocks.iter().rposition(|block| block.matter != Matter::Back).map(|last| last + 1);
    let limit = |section: &Section| {
        let start = section.paragraphs.start;
        let body = body.filter(|&it| start < it && is_usual(book, section));
        [body, back, licence].into_iter().flatten().filter(|&it| start < it).min().unwrap_or(usize::MAX)
    };
    sections.iter().map(limit).collect()
}

/// Whether its title is that of front or back matter.
pub(super) fn is_usual(book: &Book<'_>, section: &Section) -> bool {
    use HeadingWord::{Contents, Division, Matter, Notes};
    matches!(section.division, Some("appendix" | "note"))
        || matches!(
            book.meaning(&section.title),
            Some(Matter | Contents | Notes | Division("appendix" | "note"))
        )
}

pub(super) fn is_unnumbered_story(book: &Book<'_>, section: &Section) -> bool {
    let name = section.title.split([':', '.', '—']).next().unwrap_or_default();
    book.meaning(name) == Some(HeadingWord::Story)
}

fn first_running(book: &Book<'_>) -> Option<usize> {
    (0..book.blocks.len()).find(|&it| book.may_be_body(it) && book.is_running(it))
}

/// From the block that starts the story's first section to the one after that which starts its last.
fn story(book: &Book<'_>, sections: &[Section]) -> Option<Range<usize>> {
    let (mut numbered, mut titled) = (Vec::new(), Vec::new());
    let mut usual_end = 0;
    for (index, section) in sections.iter().enumerate() {
        let Range { start, end } = section.paragraphs;
        let own = start..sections.get(index + 1).map_or(end, |next| next.paragraphs.start);
        let is_told =
            section.is_chapter || section.division == Some("chapter") || is_unnumbered_story(book, section);
        if !book.may_be_body(start) || start < usual_end && !is_told {
            continue;
        } else if is_usual(book, section) && !section.is_chapter {
            // Chapters may be set in smaller headings than the preface is.
            usual_end = if numbered.is_empty() { 0 } else { end };
        } else if is_told || section.number.is_some() {
            numbered.push(start);
        } else if own.take(20).any(|it| book.may_be_body(it) && book.is_running(it)) {
            titled.push(start);
        }
    }
    let starts = if numbered.len() * 2 >= titled.len() { numbered } else { titled };
    Some(*starts.first()?..starts.last()? + 1)
}

/// Publishers often start the reader at the first chapter, past a prologue.
fn claim_before_opening(book: &mut Book<'_>, sections: &[Section], opening: Option<usize>) {
    let Some(opening) = opening
        .filter(|&it| book.bytes(0..it) * 2 <= book.text.len() || book.text.len() <= LONGEST_AMONG_FRONT)
    else {
        return;
    };
    let prologue = sections.iter().find(|it| is_unnumbered_story(book, it)).map(|it| it.paragraphs.start);
    book.claim(0..opening.min(prologue.unwrap_or(opening)), Claim::Front);
}

fn claim_usual(book: &mut Book<'_>, sections: &[Section], story: &Range<usize>) {
    for section in sections.iter().filter(|it| is_usual(book, it)).collect::<Vec<_>>() {
        let Range { start, mut end } = section.paragraphs;
        if book.meaning(&section.title) == Some(HeadingWord::Contents) {
            end = (start..end)
                .find(|&it| book.blocks[it].kind == Kind::Prose && book.is_running(it))
                .unwrap_or(end);
        }
        let is_chapters_own = section.parent.is_some_and(|it| {
            sections[it].number.is_some() && sections[it].paragraphs.start + 1 >= story.end
        });
        let is_written = book.format != Format::Text || book.blocks[start].kind == Kind::Heading;
        // What follows may be a story whose title was not seen.
        let is_likely =
            book.bytes(start..end) * 2 <= book.text.len() || book.bytes(start..end) <= LONGEST_AMONG_FRONT;
        if start < story.start {
            book.claim(start..end.min(story.start), Claim::Front);
        } else if start >= story.end && is_written && is_likely && !is_chapters_own {
            book.claim(start..end, Claim::Back);
        }
    }
}

/// Claims what comes before other front matter, and the titles and imprints before the first prose.
fn claim_title_page(book: &mut Book<'_>, sections: &[Section], story: usize) {
    let first = sections.iter().find(|it| it.paragraphs.start == story).and_then(|it| it.number.as_deref());
    let is_whole = first.is_none_or(|number| matches!(number, "0" | "1"));
    let (mut end, mut prose, mut title) = (0, 0, None);
    for block in 0..story {
        let (kind, length) = (book.blocks[block].kind, book.blocks[block].range.len());
        match book.claims[block] {
            Some(Claim::Body) => break,
            Some(_) if prose <= LONGEST_AMONG_FRONT => (end, prose) = (block + 1, 0),
            Some(_) => break,
            None if kind == Kind::Code || length > LONGEST_ON_TITLE_PAGE || book.is_running(block) => {
                prose += length
            }
            None if prose == 0 && is_whole => (end, title) = (block + 1, title.or(Some(block))),
            None => {}
        }
    }
    // The heading of an introduction goes with its text.
    while prose > 0 && end > title.map_or(end, |it| it + 1) && book.blocks[end - 1].kind == Kind::Heading {
        end -= 1;
    }
    book.claim(0..end, Claim::Front);
}

/// What little follows "THE END" is a printer's or a publisher's.
fn claim_after_end(book: &mut Book<'_>, last_section: usize) {
    let is_end =
        |&it: &usize| book.may_be_body(it) && book.meaning(book.text_of(it)) == Some(HeadingWord::End);
    let Some(end) = (last_section..book.blocks.len()).rfind(is_end) else { return };
    book.blocks[end].is_ornament = true;
    let after =
        end + 1..(end..book.blocks.len()).find(|&it| !book.may_be_body(it)).unwrap_or(book.blocks.len());
    if book.bytes(after.clone()) <= (book.text.len() / 20).max(LONGEST_ON_TITLE_PAGE) {
        book.claim(after, Claim::Back);
    }
}
