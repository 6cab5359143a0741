//! Gathers what a parser finds into blocks of plain text, with a map back to the source.

use std::borrow::Cow;
use std::ops::Range;
use std::{mem, ptr};

use super::block::{Kind, MOST_BLOCKS, Page, Paragraph};
use super::draft::{Claim, Draft};
use super::map::{Map, Origin};
use super::mask::View;
use super::model::Document;
use super::spacing::{collapsed, regular_len};
use super::style::Style;
use super::table::Tables;
use crate::error::Error;
use crate::format::Format;
use crate::read::SUBSTITUTE;

/// With this and [`MOST_BLOCKS`], a document takes less than a gigabyte. A novel has some thousands of each.
const MOST_RUNS: usize = 8_000_000;
/// Two line breaks are together if no more whitespace than this is between them.
const LONGEST_GAP: usize = 64;
/// Each row repeats its page's label.
const LONGEST_LABEL: usize = 32;

#[derive(Default)]
pub(crate) struct Builder {
    pub(super) plain: String,
    pub(super) map: Map,
    pub(super) masks: Vec<Range<usize>>,
    pub(super) blocks: Vec<Paragraph>,
    claims: Vec<Option<Claim>>,
    chapters: Vec<usize>,
    pages: Vec<Page>,
    tables: Tables,
    style: Style,
    /// Where the block in progress starts, once it has text.
    pub(super) start: Option<usize>,
    starts_row: bool,
    starts_scene: bool,
    /// Where the markup starts that has opened since the last text, and how many elements that is.
    pub(super) opening: Option<(usize, usize)>,
    /// Where the code in progress starts.
    pub(super) masking: Option<usize>,
}

impl Builder {
    pub(crate) fn with_capacity(bytes: usize) -> Self {
        Self { plain: String::with_capacity(bytes), ..Self::default() }
    }

    /// The index that the next text's block will have.
    pub(crate) fn next_block(&self) -> usize {
        self.blocks.len()
    }

    /// How much plain text there is.
    pub(crate) fn len(&self) -> usize {
        self.plain.len()
    }

    /// The text of the block in progress.
    pub(crate) fn block(&self) -> &str {
        self.start.map_or("", |start| &self.plain[start..])
    }

    pub(crate) fn style(&self) -> Style {
        self.style
    }

    /// Ends any block in progress. The next has this style.
    pub(crate) fn begin(&mut self, style: Style) {
        self.unmask();
        self.opening = None;
        let Style { kind, level, aside, claim, .. } = mem::replace(&mut self.style, style);
        let Some(start) = self.start.take() else { return };
        let range = start..self.plain.trim_end().len();
        self.map.truncate(range.end);
        self.truncate(range.end);
        if kind == Kind::Code {
            self.masks.push(range.clone());
        }
        self.claims.push(claim);
        self.blocks.push(Paragraph {
            range,
            kind: aside.filter(|_| !matches!(kind, Kind::Code | Kind::Heading)).unwrap_or(kind),
            level,
            starts_row: mem::take(&mut self.starts_row),
            starts_scene: mem::take(&mut self.starts_scene),
            is_in_note: aside == Some(Kind::Note) && kind != Kind::Heading,
            table: self.tables.around(),
            ..Paragraph::default()
        });
    }

    #[inline]
    pub(super) fn truncate(&mut self, end: usize) {
        self.plain.truncate(end);
        self.pages.iter_mut().rev().take_while(|page| page.start > end).for_each(|page| page.start = end);
    }

    /// Gives the block in progress another style.
    pub(crate) fn restyle(&mut self, style: Style) {
        self.style = style;
    }

    /// Goes on with the heading that has just ended, on a new line, and gives its level.
    pub(crate) fn resume_heading(&mut self) -> Option<u8> {
        let heading = self.blocks.pop_if(|last| last.kind == Kind::Heading && self.start.is_none())?;
        self.claims.pop();
        (self.start, self.starts_row) = (Some(heading.range.start), heading.starts_row);
        self.plain.push('\n');
        Some(heading.level)
    }

    /// A rule parts the next block from the last.
    pub(crate) fn begin_scene(&mut self) {
        self.starts_scene = !self.blocks.is_empty();
    }

    /// The markup says that a chapter starts with the next block.
    pub(crate) fn begin_chapter(&mut self) {
        if self.chapters.last() != Some(&self.blocks.len()) {
            self.chapters.push(self.blocks.len());
        }
    }

    /// A page starts here, whose mark reads as `12`, `[Pg 12]` or `page_xii` does.
    pub(crate) fn begin_page(&mut self, mark: &str) {
        if let Some(label) = page_label(mark).filter(|_| self.pages.len() <= MOST_BLOCKS) {
            self.pages.push(Page { label: label.to_owned(), start: self.plain.len() });
        }
    }

    /// The tables, to be told of what starts or ends before the next block, whose index comes with them.
    pub(crate) fn tables(&mut self) -> (&mut Tables, usize) {
        (&mut self.tables, self.blocks.len())
    }

    pub(crate) fn begin_row(&mut self) {
        self.starts_row = true;
        self.tables.begin_row(self.blocks.len());
    }

    pub(crate) fn end_table(&mut self) {
        self.starts_row = false;
        self.tables.end(self.blocks.len());
    }

    /// Inline markup opens at this offset of the source.
    pub(crate) fn open(&mut self, at: usize) {
        self.opening.get_or_insert((at, 0)).1 += 1;
    }

    /// The next text is escaped by what is at this offset, unless that is text itself.
    pub(crate) fn escape(&mut self, at: usize) {
        if self.map.source_end() <= at {
            self.open(at);
        }
    }

    /// Inline markup closes, and ends at this offset.
    pub(crate) fn close(&mut self, end: usize) {
        match self.opening {
            Some((at, depth)) => self.opening = (depth > 1).then_some((at, depth - 1)),
            None => self.attach(end),
        }
    }

    /// Markup with no text ends at this offset, and goes with the text before it.
    pub(crate) fn attach(&mut self, end: usize) {
        if self.start.is_some() && self.opening.is_none() {
            self.map.close(end);
        }
    }

    /// Keeps the text from here to [`Self::unmask`] from the spec.
    pub(crate) fn mask(&mut self) {
        if self.style.kind != Kind::Code {
            self.masking.get_or_insert(self.plain.len());
        }
    }

    #[inline]
    pub(crate) fn unmask(&mut self) {
        let Some(from) = self.masking.take() else { return };
        let text = self.plain[from..].trim_end();
        let end = from + text.len();
        let start = end - text.trim_start().len();
        self.masks.extend((start < end).then_some(start..end));
    }

    /// Adds text, for which the source has `written` at the offset `at`.
    pub(crate) fn text(&mut self, text: &str, written: &str, mut at: usize) {
        let is_literal = ptr::eq(text, written) || text == written;
        let origin = Origin { range: at..at + written.len(), is_literal };
        if self.style.kind == Kind::Code {
            return self.run(text, origin);
        }
        if !is_literal {
            let words = if regular_len(text.as_bytes()) == text.len() {
                Cow::Borrowed(text)
            } else {
                collapsed(text).into()
            };
            return self.spaced(&words, origin);
        }
        let mut rest = text;
        loop {
            let (regular, odd) = rest.split_at(regular_len(rest.as_bytes()));
            self.spaced(regular, Origin::literal(at, regular));
            at += regular.len();
            match odd.chars().next() {
                None => return,
                Some(SUBSTITUTE) => self.run("\u{FFFD}", Origin { range: at..at + 1, is_literal: false }),
                Some(_) => self.spaced(&odd[..1], Origin::literal(at, &odd[..1])),
            }
            (rest, at) = (&odd[1..], at + 1);
        }
    }

    /// Adds text that some markup stands for as a whole.
    pub(crate) fn stand_in(&mut self, text: &str, source: Range<usize>) {
        self.opening.take_if(|(at, _)| *at > source.start);
        self.spaced(text, Origin { range: source, is_literal: false });
    }

    /// Whitespace, of which any amount is one space.
    #[inline]
    pub(crate) fn space(&mut self) {
        if self.start.is_some() && !matches!(self.plain.as_bytes().last(), Some(b' ' | b'\n')) {
            self.plain.push(' ');
        }
    }

    /// A line break that a reader sees. Two together end a paragraph.
    pub(crate) fn line_break(&mut self) {
        if self.start.is_none() {
            return;
        }
        if self.style.kind != Kind::Code {
            let mut gap = self.plain.chars().rev().take(LONGEST_GAP).take_while(|it| it.is_whitespace());
            match (gap.any(|it| it == '\n'), self.style.kind) {
                (true, Kind::Heading) => return,
                (true, _) => return self.begin(self.style),
                (false, _) if self.plain.ends_with(' ') => drop(self.plain.pop()),
                (false, _) => {}
            }
        }
        self.plain.push('\n');
    }

    /// Adds text whose only whitespace to collapse is at its ends.
    #[inline]
    fn spaced(&mut self, text: &str, origin: Origin) {
        let after_space = text.trim_ascii_start();
        let words = after_space.trim_ascii_end();
        if after_space.len() < text.len() {
            self.space();
        }
        self.run(words, origin.narrowed(text.len() - after_space.len(), words));
        if words.len() < after_space.len() {
            self.space();
        }
    }

    #[inline]
    pub(super) fn run(&mut self, mut text: &str, mut origin: Origin) {
        if self.start.is_none() {
            let words = text.trim_start_matches(|it: char| it.is_whitespace() || it == '\u{FEFF}');
            (origin, text) = (origin.narrowed(text.len() - words.len(), words), words);
        }
        if text.is_empty() || self.is_full() {
            return;
        }
        if self.start.is_none() {
            self.plain.push_str(if self.plain.is_empty() { "" } else { "\n\n" });
            self.start = Some(self.plain.len());
        }
        let opening = self.opening.take().map(|(at, _)| at);
        self.map.push(self.plain.len()..self.plain.len() + text.len(), origin, opening);
        self.plain.push_str(text);
    }

    fn is_full(&self) -> bool {
        self.blocks.len() > MOST_BLOCKS || self.map.len() > MOST_RUNS
    }

    /// The blocks as a document of this format, yet without its sections.
    pub(crate) fn finish(mut self, source: Cow<'_, str>, format: Format) -> Result<Draft<'_>, Error> {
        self.begin(Style::default());
        if self.blocks.len() > MOST_BLOCKS {
            return Err(too_many(MOST_BLOCKS, "paragraphs"));
        } else if self.is_full() {
            return Err(too_many(MOST_RUNS, "stretches of markup"));
        } else if self.pages.len() > MOST_BLOCKS {
            return Err(too_many(MOST_BLOCKS, "pages"));
        } else if self.tables.is_full() {
            return Err(too_many(MOST_BLOCKS, "rows and cells"));
        }
        let (view, tables) = (View::masked(&self.plain, &self.masks), self.tables.finish(self.blocks.len()));
        let mut document = Document::new(source, view, self.blocks);
        (document.markup, document.masks) = (Some((self.plain, self.map)), self.masks);
        (document.format, document.tables, document.pages) = (format, tables, self.pages);
        Ok(Draft { claims: self.claims, chapters: self.chapters, ..Draft::new(document) })
    }
}

/// The number in the mark of a page: `12` for `[Pg 12]`, and `A-3` for itself.
pub(crate) fn page_label(mark: &str) -> Option<&str> {
    let last =
        mark.split([' ', '\u{A0}', '\n', '\t', '_', '.']).rfind(|it| it.contains(char::is_alphanumeric))?;
    let last = last.trim_matches(|it: char| !it.is_alphanumeric());
    let number = last.trim_start_matches(|it: char| it.is_ascii_lowercase());
    let label = if number.starts_with(|it: char| it.is_ascii_digit()) { number } else { last };
    (label.len() <= LONGEST_LABEL).then_some(label)
}

pub(crate) fn too_many(limit: usize, things: &str) -> Error {
    Error::TooLarge(format!("the document has more than the limit of {} million {things}", limit / 1_000_000))
}
