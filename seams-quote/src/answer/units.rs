//! Finds and counts words, lines, sentences and paragraphs.

use std::ops::Range;

use seams_text::{Layout, lines};

use super::{Document, words};
use crate::Unit;

/// About how much text is split again to reach a sentence that has been counted.
const PART_BYTES: usize = 64 << 10;

impl Document<'_> {
    /// Where the text begins, after any byte order mark.
    pub(super) fn body_start(&self) -> usize {
        seams_text::body_start(self.text)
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
            Unit::Line => Box::new(lines(text).skip(skip)),
            Unit::Paragraph => Box::new(Layout::from(rule).paragraphs(text).skip(skip)),
            Unit::Sentence => {
                let part = self.parts.iter().rposition(|part| part.before <= skip).unwrap_or(0);
                let skip = skip - self.parts.get(part).map_or(0, |part| part.before);
                let sentences = splitter.parts(text, PART_BYTES).skip(part).flatten();
                Box::new(sentences.map(|sentence| sentence.range()).skip(skip))
            }
        }
    }
}
