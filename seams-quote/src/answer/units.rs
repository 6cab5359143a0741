//! Finds and counts words, lines, sentences and paragraphs.

use std::iter;
use std::ops::Range;

use memchr::{memchr_iter, memchr2, memchr3_iter};
use seams::Paragraphs;

use super::{Document, words};
use crate::Unit;

const PARAGRAPH_SEPARATOR: &str = "\u{2029}";

impl Document<'_> {
    /// Where the text begins, after any byte order mark.
    pub(super) fn body_start(&self) -> usize {
        self.text.len() - self.text.strip_prefix('\u{feff}').unwrap_or(self.text).len()
    }

    pub(super) fn count(&self, unit: Unit) -> usize {
        self.count_before(unit, self.text.len())
    }

    /// How many units begin before the offset.
    pub(super) fn count_before(&self, unit: Unit, offset: usize) -> usize {
        match unit {
            Unit::Word => words::count(
                self.text.get(self.body_start()..self.text.ceil_char_boundary(offset)).unwrap_or(""),
            ),
            _ => self.spans(unit, 0).take_while(|span| span.start < offset).count(),
        }
    }

    /// From the start of the first to the end of the last of these units, which are counted from 0.
    pub(super) fn stretch(&self, unit: Unit, indexes: Range<usize>) -> Option<Range<usize>> {
        let mut spans = self.spans(unit, indexes.start);
        let first = spans.next()?;
        let last = match (indexes.len(), unit) {
            (0, _) => return None,
            (1, _) => first.clone(),
            (_, Unit::Word) => self.spans(unit, indexes.end - 1).next()?,
            (length, _) => spans.nth(length - 2)?,
        };
        Some(first.start..last.end)
    }

    /// Each unit after the first `skip`.
    pub(super) fn spans(&self, unit: Unit, skip: usize) -> Box<dyn Iterator<Item = Range<usize>> + '_> {
        let (text, start) = (self.text, self.body_start());
        match unit {
            Unit::Word => Box::new(words::spans(text, start, skip)),
            Unit::Line => Box::new(lines(text, start).skip(skip)),
            Unit::Sentence => {
                Box::new(self.splitter.sentences(text).map(|sentence| sentence.range()).skip(skip))
            }
            Unit::Paragraph => Box::new(paragraphs(text, start, self.paragraphs).skip(skip)),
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
