//! What a chunk needs to know of the blocks that it is made of.

use std::iter;
use std::sync::Arc;

use seams_text::{Document, Excerpt, Kind, Matter};

use super::row::{Cell, header};
use crate::level::{Cut, Level, Rank};

/// The level and title of each of some sections, outermost first.
pub(super) type Path = Arc<[(u8, String)]>;

#[derive(Clone, Debug)]
pub(super) struct Block {
    pub(super) kind: Kind,
    pub(super) matter: Matter,
    pub(super) is_in_note: bool,
    /// The sections that it is in. A heading is in its own.
    pub(super) path: Path,
    /// The level of the outermost section that starts with it.
    pub(super) opens: Option<u8>,
    pub(super) cell: Option<Cell>,
    /// For a cell, the lines of its table's header.
    pub(super) header: Option<Arc<str>>,
}

impl Block {
    /// The one with this index. It shares what it can with the `last`, and `open` is what was open before `document`.
    pub(super) fn new(
        document: &Document<'_>,
        index: usize,
        open: &[(u8, String)],
        last: Option<&Self>,
    ) -> Self {
        let (block, cell) = (&document.paragraphs()[index], Cell::of(document, index));
        let titles = titles(document, block.section, open);
        let is_same =
            |path: &&Path| path.iter().map(|(level, title)| (*level, &**title)).eq(titles.iter().copied());
        let path = last.map(|last| &last.path).filter(is_same).cloned();
        let around = iter::successors(block.section, |&inner| document.sections()[inner].parent);
        let begun = around.map(|it| &document.sections()[it]).take_while(|it| it.paragraphs.start == index);
        let in_table = last
            .filter(|last| last.cell.zip(cell).is_some_and(|(a, b)| a.table == b.table && b.table < index));
        let header = || {
            in_table.and_then(|last| last.header.clone()).unwrap_or_else(|| header(document, index).into())
        };
        Self {
            kind: block.kind,
            matter: block.matter,
            is_in_note: block.is_in_note,
            path: path.unwrap_or_else(|| owned(titles)),
            opens: begun.last().map(|section| section.level),
            header: cell.filter(|cell| !cell.is_header).map(|_| header()),
            cell,
        }
    }

    /// Whether it is in the row of the `last`.
    pub(super) fn goes_on_row(&self, last: &Self) -> bool {
        last.cell.zip(self.cell).is_some_and(|(last, own)| last.table == own.table && !own.starts_row)
    }

    /// Whether `next` is in the section whose heading this is.
    pub(super) fn heads(&self, next: &Self) -> bool {
        let is_deeper = |level| self.path.last().is_some_and(|(own, _)| level > *own);
        self.kind == Kind::Heading && next.opens.is_none_or(is_deeper)
    }

    /// The path, less the title that this block is.
    pub(super) fn path_above(&self) -> &[(u8, String)] {
        &self.path[..self.path.len().saturating_sub(usize::from(self.kind == Kind::Heading))]
    }

    /// What parts it from the `last`, which ends at `at`, and the cut there.
    pub(super) fn joint(&self, last: &Self, at: usize) -> (String, Cut) {
        let rows = last.cell.zip(self.cell).filter(|(last, own)| last.table == own.table);
        let (gap, rank, level) = match (rows, self.opens) {
            (Some((_, own)), _) if !own.starts_row => {
                return (own.before(), Cut::new(at, Rank::LINE, Level::Sentence));
            }
            (Some((last, own)), _) if last.is_header && !own.is_header => {
                ("\n", Rank::AFTER_HEADING, Level::Paragraph)
            }
            (Some(_), _) => ("\n", Rank::ITEM, Level::Paragraph),
            _ if last.heads(self) => ("\n\n", Rank::AFTER_HEADING, Level::Paragraph),
            (_, Some(depth)) => ("\n\n", Rank::section(depth), Level::Section),
            _ if (last.kind, self.kind) == (Kind::Item, Kind::Item) => ("\n\n", Rank::ITEM, Level::Paragraph),
            _ => ("\n\n", Rank::PARAGRAPH, Level::Paragraph),
        };
        (gap.into(), Cut::new(at, rank, level))
    }
}

/// The levels and titles of a section and of all around it, outermost first.
pub(super) fn titles<'a>(
    document: &'a Document<'_>,
    section: Option<usize>,
    open: &'a [(u8, String)],
) -> Vec<(u8, &'a str)> {
    let around = iter::successors(section, |&inner| document.sections()[inner].parent);
    let mut titles: Vec<_> =
        around.map(|it| &document.sections()[it]).map(|it| (it.level, &*it.title)).collect();
    let least = titles.last().map_or(u8::MAX, |&(level, _)| level);
    titles.extend(
        open.iter().filter(|(level, _)| *level < least).rev().map(|(level, title)| (*level, &**title)),
    );
    titles.reverse();
    titles
}

pub(super) fn owned(titles: Vec<(u8, &str)>) -> Path {
    titles.into_iter().map(|(level, title)| (level, title.to_owned())).collect()
}

/// The source of the character at an offset of the plain text. Whitespace may have none.
pub(super) fn source_of<'d>(document: &'d Document<'_>, at: usize) -> Option<Excerpt<'d>> {
    document
        .locate(document.plain().floor_char_boundary(at)..document.plain().ceil_char_boundary(at + 1))
        .next()
}
