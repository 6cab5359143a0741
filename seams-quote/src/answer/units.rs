//! Finds and counts the words, lines, sentences or paragraphs of a scope.

use std::iter;
use std::ops::Range;

use memchr::memchr2;
use seams_text::lines_from;

use super::found::Scope;
use super::index::Index;
use super::words;
use crate::error::Error;
use crate::query::Unit;

/// About how much text is read again to reach a word or a line that has been counted.
const BLOCK_BYTES: usize = 4096;

/// A scope's units of one kind, once they are counted. One that runs over the scope's edge is cut there.
pub(super) struct Units<'a> {
    text: &'a str,
    /// The document's sentences or paragraphs. Words and lines are too many to list.
    listed: &'a [Range<usize>],
    blocks: Vec<Block>,
    pub(super) unit: Unit,
    pub(super) count: usize,
    /// What a note calls the scope.
    pub(super) subject: &'static str,
}

/// A stretch of the scope, and how many units come before it.
struct Block {
    span: Range<usize>,
    before: usize,
}

impl<'a> Units<'a> {
    pub(super) fn new(index: &'a Index<'_>, scope: &Scope, unit: Unit) -> Result<Self, Error> {
        let listed = match unit {
            Unit::Sentence => index.sentences()?,
            Unit::Paragraph => index.paragraphs()?,
            Unit::Word | Unit::Line => &[],
        };
        let mut units =
            Self { text: index.text, listed, blocks: Vec::new(), unit, count: 0, subject: scope.subject() };
        for span in &scope.spans {
            let story = if scope.is_story && unit != Unit::Line { index.story(span) } else { Vec::new() };
            let bodies = match scope.is_sections {
                true if !story.is_empty() => story,
                true => bodies(index, span.clone(), unit)?,
                false => vec![span.clone()],
            };
            for span in bodies.into_iter().flat_map(|body| blocks(index.text, body, unit)) {
                let before = units.count;
                units.count += units.count_in(span.clone());
                units.blocks.push(Block { span, before });
            }
        }
        Ok(units)
    }

    /// How many begin before the offset.
    pub(super) fn count_before(&self, offset: usize) -> usize {
        let begun = &self.blocks[..self.blocks.partition_point(|block| block.span.start < offset)];
        let end = self.text.ceil_char_boundary(offset);
        begun.last().map_or(0, |Block { span, before }| before + self.count_in(span.start..span.end.min(end)))
    }

    /// From the start of the first to the end of the last of these, which are counted from 0.
    pub(super) fn stretch(&self, mut indexes: Range<usize>) -> Option<Range<usize>> {
        let first = self.nth(indexes.next()?)?;
        let last = indexes.next_back().map_or(Some(first.clone()), |last| self.nth(last))?;
        Some(first.start..last.end)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Range<usize>> {
        self.blocks.iter().flat_map(|block| self.spans_in(block.span.clone(), 0))
    }

    fn nth(&self, index: usize) -> Option<Range<usize>> {
        let block = self.blocks[..self.blocks.partition_point(|block| block.before <= index)].last()?;
        self.spans_in(block.span.clone(), index - block.before).next()
    }

    fn count_in(&self, block: Range<usize>) -> usize {
        match self.unit {
            Unit::Word => words::count(&self.text[block]),
            Unit::Line => self.spans_in(block, 0).count(),
            Unit::Sentence | Unit::Paragraph => overlapping(self.listed, &block).len(),
        }
    }

    /// Each one in a block, after the first `skip`.
    fn spans_in(&self, block: Range<usize>, skip: usize) -> Box<dyn Iterator<Item = Range<usize>> + '_> {
        let text = &self.text[..block.end];
        match self.unit {
            Unit::Word => Box::new(words::spans(text, block.start).skip(skip)),
            Unit::Line => Box::new(lines_from(text.as_bytes(), block.start).skip(skip)),
            Unit::Sentence | Unit::Paragraph => {
                let spans = overlapping(self.listed, &block).iter().skip(skip);
                Box::new(spans.map(move |span| span.start.max(block.start)..span.end.min(block.end)))
            }
        }
    }
}

/// Those of some spans in order that share text with `span`.
pub(super) fn overlapping<'s>(spans: &'s [Range<usize>], span: &Range<usize>) -> &'s [Range<usize>] {
    let rest = &spans[spans.partition_point(|it| it.end <= span.start)..];
    &rest[..rest.partition_point(|it| it.start < span.end)]
}

/// What stands under the headings of a span. Lines are counted straight on from the first of it, as in an editor.
fn bodies(index: &Index<'_>, span: Range<usize>, unit: Unit) -> Result<Vec<Range<usize>>, Error> {
    let (mut bodies, mut start) = (Vec::new(), span.start);
    for heading in index.outline()?.heading_spans(&span).chain(iter::once(span.end..span.end)) {
        bodies.extend(index.trimmed(start..heading.start));
        start = heading.end;
    }
    if let (Unit::Line, Some(first)) = (unit, bodies.first()) {
        let indented = index.text[span.start..first.start].trim_end_matches([' ', '\t']);
        let start = if indented.ends_with(['\n', '\r']) { span.start + indented.len() } else { first.start };
        bodies = iter::once(start..span.end).collect();
    }
    Ok(bodies)
}

/// Cuts a span between two words or two lines, if those are what is counted.
fn blocks(text: &str, mut span: Range<usize>, unit: Unit) -> impl Iterator<Item = Range<usize>> {
    let text = &text[..span.end];
    iter::from_fn(move || {
        let least = text.ceil_char_boundary(span.start + BLOCK_BYTES);
        let rest = &text[least..];
        let cut = match unit {
            Unit::Word => rest.find(char::is_whitespace),
            Unit::Line => memchr2(b'\n', b'\r', rest.as_bytes())
                .map(|at| at + 1 + usize::from(rest[at..].starts_with("\r\n"))),
            Unit::Sentence | Unit::Paragraph => None,
        };
        let block = span.start..cut.map_or(span.end, |cut| least + cut);
        span.start = block.end;
        (!block.is_empty()).then_some(block)
    })
}
