//! Finds and counts words, lines, sentences and paragraphs.

use std::iter;
use std::ops::Range;

use memchr::{memchr_iter, memchr2, memchr3_iter};
use seams::Paragraphs;

use super::{Document, words};
use crate::Unit;

const PARAGRAPH_SEPARATOR: &str = "\u{2029}";

/// About how much text is split again to reach a sentence that has been counted.
const PART_BYTES: usize = 64 << 10;

impl Document<'_> {
    /// Where the text begins, after any byte order mark.
    pub(super) fn body_start(&self) -> usize {
        self.text.len() - self.text.strip_prefix('\u{feff}').unwrap_or(self.text).len()
    }

    pub(super) fn sentences(&self) -> impl Iterator<Item = Range<usize>> {
        self.splitter.sentences(self.text).map(|sentence| sentence.range())
    }

    pub(super) fn units(&self, unit: Unit) -> Units<'_> {
        let mut units = Units { document: self, unit, count: 0, parts: Vec::new() };
        units.count = match unit {
            Unit::Sentence => self.splitter.parts(self.text, PART_BYTES).fold(0, |before, part| {
                units.parts.push(Part { start: part.range().start, before });
                before + part.count()
            }),
            _ => units.count_before(self.text.len()),
        };
        units
    }
}

/// A document's units of one kind, once they are counted.
pub(super) struct Units<'d> {
    document: &'d Document<'d>,
    pub(super) unit: Unit,
    pub(super) count: usize,
    /// For sentences, which are too slow to find from the top each time.
    parts: Vec<Part>,
}

/// Where one of the splitter's parts starts, and how many sentences come before it.
struct Part {
    start: usize,
    before: usize,
}

impl Units<'_> {
    /// How many begin before the offset.
    pub(super) fn count_before(&self, offset: usize) -> usize {
        let Document { text, .. } = self.document;
        if self.unit == Unit::Word {
            return words::count(
                text.get(self.document.body_start()..text.ceil_char_boundary(offset)).unwrap_or(""),
            );
        }
        let skip = self.parts.iter().rfind(|part| part.start <= offset).map_or(0, |part| part.before);
        skip + self.after(skip).take_while(|span| span.start < offset).count()
    }

    /// From the start of the first to the end of the last of these, which are counted from 0.
    pub(super) fn stretch(&self, mut indexes: Range<usize>) -> Option<Range<usize>> {
        let first = self.after(indexes.next()?).next()?;
        let last = indexes.next_back().map_or(Some(first.clone()), |last| self.after(last).next())?;
        Some(first.start..last.end)
    }

    /// Each one after the first `skip`.
    fn after(&self, skip: usize) -> Box<dyn Iterator<Item = Range<usize>> + '_> {
        let (&Document { text, splitter, paragraphs: rule, .. }, start) =
            (self.document, self.document.body_start());
        match self.unit {
            Unit::Word => Box::new(words::spans(text, start, skip)),
            Unit::Line => Box::new(lines(text, start).skip(skip)),
            Unit::Paragraph => Box::new(paragraphs(text, start, rule).skip(skip)),
            Unit::Sentence => {
                let part = self.parts.iter().rposition(|part| part.before <= skip).unwrap_or(0);
                let skip = skip - self.parts.get(part).map_or(0, |part| part.before);
                let sentences = splitter.parts(text, PART_BYTES).skip(part).flatten();
                Box::new(sentences.map(|sentence| sentence.range()).skip(skip))
            }
        }
    }
}

/// Each line from `start`, without its line end.
pub(super) fn lines(text: &str, mut start: usize) -> impl Iterator<Item = Range<usize>> {
    iter::from_fn(move || {
        let rest = text.as_bytes().get(start..).filter(|rest| !rest.is_empty())?;
        let length = memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
        let line = start..start + length;
        start = line.end + if rest[length..].starts_with(b"\r\n") { 2 } else { 1 };
        Some(line)
    })
}

/// How many line ends have their last byte in the span.
pub(super) fn line_ends(text: &str, span: Range<usize>) -> usize {
    let (bytes, start) = (text.as_bytes(), span.start);
    let returns =
        memchr_iter(b'\r', &bytes[span.clone()]).filter(|at| bytes.get(start + at + 1) != Some(&b'\n'));
    returns.count() + memchr_iter(b'\n', &bytes[span]).count()
}

fn paragraphs(text: &str, start: usize, rule: Paragraphs) -> impl Iterator<Item = Range<usize>> {
    let mut start = skip_whitespace(text, start);
    iter::from_fn(move || {
        let rest = &text[start..];
        let length = rest[..next_break(rest, rule).unwrap_or(rest.len())].trim_end().len();
        let paragraph = start..start + length;
        start = skip_whitespace(text, paragraph.end);
        (length > 0).then_some(paragraph)
    })
}

/// A place inside the first run of whitespace that ends a paragraph.
fn next_break(text: &str, rule: Paragraphs) -> Option<usize> {
    let bytes = text.as_bytes();
    memchr3_iter(b'\n', b'\r', PARAGRAPH_SEPARATOR.as_bytes()[2], bytes).find_map(|at| match bytes[at] {
        b'\r' if bytes.get(at + 1) == Some(&b'\n') => None,
        b'\n' | b'\r' => {
            let next =
                text[at + 1..].trim_start_matches(|c: char| c.is_whitespace() && !matches!(c, '\n' | '\r'));
            (rule == Paragraphs::Line || next.starts_with(['\n', '\r'])).then_some(at)
        }
        _ => bytes[..=at].ends_with(PARAGRAPH_SEPARATOR.as_bytes()).then_some(at + 1),
    })
}

fn skip_whitespace(text: &str, from: usize) -> usize {
    text.len() - text[from..].trim_start().len()
}
