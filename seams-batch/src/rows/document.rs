//! The row of a document's sentence, whose place is in the source.

use std::ops::Range;

use fearless_simd::{Level, dispatch};
use seams_text::{Document, Sentence};

use super::cursor::Passage;
use super::format::Format;
use super::trail::Trail;
use super::writer::{Place, Placed, Rows};

impl Rows {
    pub(crate) fn marked_up(&mut self, document: &Document<'_>, sentence: &Sentence<'_>, trail: &mut Trail) {
        let (Range { start, end }, all) = (sentence.range(), document.plain());
        let mended = document.mended(&all[start..end]);
        let is_as_written = mended.len() == end - start;
        let plain = Passage {
            text: &mended,
            onward: if is_as_written { &all.as_bytes()[start..] } else { mended.as_bytes() },
        };
        if self.format.is_none_or(|format| format == Format::Text) {
            return self.line(plain);
        }
        let source = sentence.source();
        let [from, to] = trail.follow(&source);
        let (index, paragraphs) = (self.cursor.sentences, sentence.paragraph() as u64);
        let placed = Placed {
            start: Place { index, lines: from.line - 1, columns: from.column - 1, paragraphs },
            end: [to.line, to.column],
            range: from.offset..to.offset,
            exact: source.text.as_ref().into(),
            plain,
        };
        let dialog = sentence.dialog().filter_map(|span| {
            let Range { start, end } = document.locate(span.start..span.end).next()?.range;
            Some(span.moved(start as u64, end as u64))
        });
        self.placed(placed, dialog, |rows| {
            rows.unquoted.clear();
            dispatch!(Level::new(), simd => rows.cursor.collapse(simd, plain, &mut rows.unquoted));
            let row = rows.written.raw(",\"plain\":").json(&*String::from_utf8_lossy(&rows.unquoted));
            row.field("kind", sentence.kind().name()).field("headings", &sentence.headings());
            row.field_if("part", source.part);
        });
    }
}
