//! The row of a document's sentence, whose place is in the source.

use std::ops::Range;
use std::time::Duration;

use fearless_simd::{Level, dispatch};
use seams_text::{Document, Format as Markup, Sentence};

use super::cursor::Passage;
use super::format::Format;
use super::trail::Trail;
use super::writer::{Place, Placed, Rows};

impl Rows {
    pub(crate) fn marked_up(&mut self, document: &Document<'_>, sentence: &Sentence<'_>, trail: &mut Trail) {
        // The view of plain text has no page numbers or running heads.
        let all = if document.format() == Markup::Text { document.view() } else { document.plain() };
        let Range { start, end } = sentence.range();
        let end = start + all[start..end].trim_end().len();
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
            row.field("matter", sentence.matter().name())
                .field_if("page", sentence.page())
                .field_if("part", source.part);
            if let Some(Range { start, end }) = sentence.times() {
                row.field("start_time", &seconds(start)).field("end_time", &seconds(end));
            }
        });
    }
}

/// The nearest number to its milliseconds, which prints with no more digits than they have.
fn seconds(time: Duration) -> f64 {
    time.as_millis() as f64 / 1000.0
}
