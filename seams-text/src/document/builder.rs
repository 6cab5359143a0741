//! Gathers what a parser finds into blocks of plain text, with a map back to the source.

use std::borrow::Cow;
use std::{mem, ptr};

use super::block::{Kind, Paragraph};
use super::map::{Map, Origin};
use super::mask::{Mask, View};
use super::model::Document;
use super::outline::{self, Entry, MOST_SECTIONS, Rank};
use crate::error::Error;
use crate::read::SUBSTITUTE;

/// With these, a document takes less than a gigabyte. A novel has some thousands of each.
pub(crate) const MOST_BLOCKS: usize = 4_000_000;
const MOST_RUNS: usize = 8_000_000;
/// Two line breaks are together if no more whitespace than this is between them.
const LONGEST_GAP: usize = 64;

/// What text is part of.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Style {
    pub(crate) kind: Kind,
    pub(crate) level: u8,
}

impl Style {
    pub(crate) fn of(kind: Kind) -> Self {
        Self { kind, level: 0 }
    }

    /// The style of a `kind` of block inside this one. Nothing inside code is anything else.
    pub(crate) fn within(self, kind: Kind, level: u8) -> Self {
        if self.kind == Kind::Code { self } else { Self { kind, level } }
    }
}

#[derive(Default)]
pub(crate) struct Builder {
    plain: String,
    map: Map,
    masks: Vec<Mask>,
    blocks: Vec<Paragraph>,
    style: Style,
    /// Where the block in progress starts, once it has text.
    start: Option<usize>,
    starts_row: bool,
    /// Where the markup starts that has opened since the last text, and how many elements that is.
    opening: Option<(usize, usize)>,
    /// Where the code or footnote mark in progress starts.
    masking: Option<Mask>,
}

impl Builder {
    pub(crate) fn with_capacity(bytes: usize) -> Self {
        Self { plain: String::with_capacity(bytes), ..Self::default() }
    }

    /// The index that the next text's block will have.
    pub(crate) fn next_block(&self) -> usize {
        self.blocks.len()
    }

    pub(crate) fn style(&self) -> Style {
        self.style
    }

    /// Ends any block in progress. The next has this style.
    pub(crate) fn begin(&mut self, style: Style) {
        self.unmask();
        self.opening = None;
        let Style { kind, level } = mem::replace(&mut self.style, style);
        let Some(start) = self.start.take() else { return };
        let range = start..self.plain.trim_end().len();
        self.plain.truncate(range.end);
        self.map.truncate(range.end);
        if kind == Kind::Code {
            self.masks.push(Mask { plain: range.clone(), is_mark: false });
        }
        self.blocks.push(Paragraph {
            range,
            kind,
            level,
            starts_row: mem::take(&mut self.starts_row),
            section: None,
        });
    }

    pub(crate) fn begin_row(&mut self) {
        self.starts_row = true;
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
    pub(crate) fn mask(&mut self, is_mark: bool) {
        // A mark with no word to go with would be in no sentence.
        let has_word = self.start.is_some() && !self.plain.ends_with(char::is_whitespace);
        if self.masking.is_none() && self.style.kind != Kind::Code && (has_word || !is_mark) {
            self.masking = Some(Mask { plain: self.plain.len()..0, is_mark });
        }
    }

    pub(crate) fn unmask(&mut self) {
        let Some(Mask { plain, is_mark }) = self.masking.take() else { return };
        let text = self.plain[plain.start..].trim_end();
        let end = plain.start + text.len();
        let start = if is_mark { plain.start } else { end - text.trim_start().len() };
        self.masks.extend((start < end).then_some(Mask { plain: start..end, is_mark }));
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
    fn run(&mut self, mut text: &str, mut origin: Origin) {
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

    /// The document. `listed` is its table of contents, in the order of its blocks.
    pub(crate) fn finish<'t>(
        mut self,
        source: Cow<'t, str>,
        listed: Vec<Entry<'_>>,
    ) -> Result<Document<'t>, Error> {
        self.begin(Style::default());
        if self.blocks.len() > MOST_BLOCKS {
            return Err(too_many(MOST_BLOCKS, "paragraphs"));
        } else if self.is_full() {
            return Err(too_many(MOST_RUNS, "stretches of markup"));
        }
        let entries = entries(&self.plain, &self.blocks, listed)?;
        let sections = outline::sections(entries.into_iter(), &mut self.blocks);
        let view = View::masked(&self.plain, &self.masks);
        let mut document = Document::new(source, view, self.blocks, sections);
        (document.markup, document.masks) = (Some((self.plain, self.map)), self.masks);
        Ok(document)
    }
}

/// The headings and the listed entries together. One that leads to a heading only ranks it.
fn entries<'a>(
    plain: &'a str,
    blocks: &[Paragraph],
    listed: Vec<Entry<'a>>,
) -> Result<Vec<Entry<'a>>, Error> {
    let mut listed = listed.into_iter().peekable();
    let mut entries = Vec::new();
    for (index, block) in blocks.iter().enumerate() {
        let first = entries.len();
        while let Some(entry) = listed.next_if(|entry| entry.block <= index) {
            entries.push(entry);
        }
        if block.kind == Kind::Heading {
            let title = &plain[block.range.clone()];
            let listed =
                if entries.len() > first { entries.pop().and_then(|it| it.rank.listed) } else { None };
            let rank = Rank { heading: Some((block.level, block.level)), listed };
            entries.push(Entry { block: index, title, rank });
        }
        if entries.len() > MOST_SECTIONS {
            return Err(too_many(MOST_SECTIONS, "headings"));
        }
    }
    Ok(entries)
}

pub(crate) fn too_many(limit: usize, things: &str) -> Error {
    Error::TooLarge(format!("the document has more than the limit of {} million {things}", limit / 1_000_000))
}

/// The length of `text` before its first control, or its first two spaces together.
#[inline]
fn regular_len(text: &[u8]) -> usize {
    let is_odd = |byte: u8, next: u8| (byte < b' ') | (byte == b' ') & (next == b' ');
    // With no early exit, this becomes vector code.
    let has_odd =
        |block: &[u8; 17]| (0..16).fold(false, |found, at| found | is_odd(block[at], block[at + 1]));
    let mut start = 0;
    while text[start..].first_chunk().is_some_and(|block| !has_odd(block)) {
        start += 16;
    }
    if text.len() - start <= 16 && text.last_chunk().is_some_and(|block| !has_odd(block)) {
        start = text.len() - 1;
    }
    let next = |at: usize| text.get(at + 1).copied().unwrap_or_default();
    (start..text.len()).find(|&at| is_odd(text[at], next(at))).unwrap_or(text.len())
}

/// `text` with one space for each run of ASCII whitespace.
fn collapsed(text: &str) -> String {
    let mut spaced: Vec<_> = text.chars().map(|it| if it.is_ascii_whitespace() { ' ' } else { it }).collect();
    spaced.dedup_by(|next, last| (*last, *next) == (' ', ' '));
    spaced.into_iter().collect()
}
