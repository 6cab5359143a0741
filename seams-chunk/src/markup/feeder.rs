//! Gives an outline the blocks of a document, and the cuts between them.

use std::ops::Range;

use seams_text::{Document, Excerpt, Kind, Paragraph};

use crate::level::{Cut, Level, Rank};
use crate::outline::{Guard, Outline};

/// What parts the blocks of the plain text.
pub(super) const BREAK: &str = "\n\n";

/// Remembers the last block that it began.
#[derive(Clone, Debug, Default)]
pub(super) struct Feeder {
    last: Option<Kind>,
}

impl Feeder {
    /// Begins the block with this index at the end of `text`, after a [`BREAK`] unless it is the first.
    pub(super) fn begin(
        &mut self,
        outline: &mut Outline<'_>,
        text: &str,
        document: &Document<'_>,
        index: usize,
    ) {
        let block = &document.paragraphs()[index];
        let last = self.last.replace(block.kind);
        let is_in_row = last == Some(Kind::Cell) && block.kind == Kind::Cell && !block.starts_row;
        let cut = last.map(|last| {
            let at = text.len() - BREAK.len();
            outline.end_block(&text[..at]);
            match (last, block.kind, section_depth(document, block, index)) {
                (Kind::Heading, ..) => Cut::new(at, Rank::AFTER_HEADING, Level::Paragraph),
                (.., Some(depth)) => Cut::new(at, Rank::section(depth), Level::Section),
                _ if is_in_row => Cut::new(at, Rank::LINE, Level::Sentence),
                (Kind::Cell, Kind::Cell, _) | (Kind::Item, Kind::Item, _) => {
                    Cut::new(at, Rank::ITEM, Level::Paragraph)
                }
                _ => Cut::new(at, Rank::PARAGRAPH, Level::Paragraph),
            }
        });
        let guard = match block.kind {
            _ if is_in_row => Guard::Same,
            Kind::Heading | Kind::Cell | Kind::Code => Guard::New,
            _ => Guard::None,
        };
        outline.begin_block(text, cut, guard);
    }

    /// Reads a `range` of the document's plain text, which is in the last block begun and is the end of `text`.
    pub(super) fn read(
        &self,
        outline: &mut Outline<'_>,
        text: &str,
        opaque: &[Range<usize>],
        range: Range<usize>,
    ) {
        if self.last == Some(Kind::Code) {
            return outline.read_code(text);
        }
        let up_to = |at: usize| &text[..text.len() - (range.end - at)];
        let later = &opaque[opaque.partition_point(|it| it.start < range.start)..];
        for range in later.iter().take_while(|it| it.end <= range.end) {
            outline.read(up_to(range.start), up_to(range.start));
            outline.read_opaque(up_to(range.end));
        }
        outline.read(text, text);
    }
}

/// The level of the outermost section that starts with a block.
fn section_depth(document: &Document<'_>, block: &Paragraph, index: usize) -> Option<u8> {
    let sections = document.sections();
    let around =
        std::iter::successors(block.section, |&inner| sections[inner].parent).map(|it| &sections[it]);
    around.take_while(|section| section.paragraphs.start == index).last().map(|section| section.level)
}

/// The first block in `range` that is no heading, or else its last.
pub(super) fn body_block(document: &Document<'_>, range: Range<usize>) -> usize {
    let (first, last) = (document.paragraph_at(range.start), document.paragraph_at(range.end - 1));
    (first..last).find(|&index| document.paragraphs()[index].kind != Kind::Heading).unwrap_or(last)
}

/// The source of the character at an offset of the plain text. Whitespace may have none.
pub(super) fn source_of<'d>(document: &'d Document<'_>, at: usize) -> Option<Excerpt<'d>> {
    document
        .locate(document.plain().floor_char_boundary(at)..document.plain().ceil_char_boundary(at + 1))
        .next()
}
