//! Makes a row of each sentence.

use std::ops::Range;
use std::path::Path;

use seams::Dialog;
use seams_text::{Document, Layout};

use super::cursor::{Cursor, Passage};
use super::format::{Cells, Format};
use super::tally::Tally;
use super::trail::Trail;
use crate::error::{CELL_UNITS, MOST_SPANS};

/// Takes a text's gaps and sentences, in order, and makes a row of each sentence.
pub(crate) struct Rows {
    /// `None` if sentences are only counted.
    format: Option<Format>,
    path_cell: Vec<u8>,
    /// Room for a cell on its way to being quoted.
    unquoted: Vec<u8>,
    /// What ends a row of TSV or CSV, or follows the path in JSON, to give the record.
    record_cell: Vec<u8>,
    pub(crate) cursor: Cursor,
    pub(crate) tally: Option<Tally>,
    /// The rows that have not been taken away yet.
    pub(crate) written: Vec<u8>,
    /// The index of the first sentence that is too long for a spreadsheet.
    pub(crate) long_cell: Option<u64>,
    /// The offset of a sentence with too many spans, and the length of `written` before it.
    pub(crate) overflow: Option<(u64, usize)>,
}

/// Where a sentence starts. Each number counts what lies before it.
#[derive(Clone, Copy)]
struct Place {
    index: u64,
    lines: u64,
    columns: u64,
    paragraphs: u64,
}

impl Rows {
    pub(crate) fn new(format: Option<Format>, has_record_column: bool, path: &Path, cursor: Cursor) -> Self {
        let (path, mut path_cell, mut record_cell) = (path.to_string_lossy(), Vec::new(), Vec::new());
        match format {
            Some(Format::Csv) => path_cell.csv(path.as_bytes()),
            _ => path_cell.json(&path),
        };
        match format {
            Some(Format::Csv) if has_record_column => record_cell.push(b','),
            Some(Format::Tsv) if has_record_column => record_cell.push(b'\t'),
            _ => {}
        }
        let (unquoted, written, tally, long_cell, overflow) = Default::default();
        Self { format, path_cell, unquoted, record_cell, cursor, tally, written, long_cell, overflow }
    }

    /// Starts on the text of a record.
    pub(crate) fn begin_record(&mut self, record: u64, layout: Layout) {
        let key = match self.format {
            Some(Format::Csv) => ",",
            Some(Format::Tsv) => "\t",
            _ => ",\"record\":",
        };
        self.record_cell.clear();
        self.record_cell.raw(key).number(record);
        self.cursor = Cursor::new(layout);
    }

    #[inline]
    pub(crate) fn gap(&mut self, gap: &str) {
        self.cursor.pass_gap(gap);
        if let Some(tally) = &mut self.tally {
            tally.gap(gap);
        }
    }

    /// A sentence of plain text.
    #[inline]
    pub(crate) fn sentence<'t, D>(&mut self, passage: Passage<'_>, range: Range<u64>, dialog: impl Fn() -> D)
    where
        D: Iterator<Item = Dialog<'t, u64>>,
    {
        let Cursor { sentences: index, lines, columns, paragraphs, .. } = self.cursor;
        let place = Place { index, lines, columns, paragraphs };
        match self.format {
            None => {}
            Some(Format::Text) => self.collapsed(passage).push(b'\n'),
            Some(Format::Tsv) => {
                self.written.number(index).raw("\t");
                self.collapsed(passage);
                self.end_tsv([lines + 1, columns + 1, self.cursor.lines + 1, self.cursor.columns + 1]);
            }
            Some(Format::Csv) => self.csv(place, range, passage),
            Some(Format::Jsonl) => {
                self.begin_json(place, range, passage.text, dialog());
                self.written.raw("}\n");
                self.cursor.pass_text(passage);
            }
        }
        self.count(passage);
    }

    /// A sentence of a document with markup.
    pub(crate) fn marked_up(
        &mut self,
        document: &Document<'_>,
        sentence: &seams_text::Sentence<'_>,
        trail: &mut Trail,
    ) {
        let Range { start, end } = sentence.range();
        let plain = document.plain();
        let passage = Passage { text: &plain[start..end], onward: &plain.as_bytes()[start..] };
        match self.format {
            None => {}
            Some(Format::Text) => self.collapsed(passage).push(b'\n'),
            Some(format) => {
                let source = sentence.source();
                let [from, to] = trail.follow(&source);
                let (index, paragraphs) = (self.cursor.sentences, sentence.paragraph() as u64);
                let place = Place { index, lines: from.line - 1, columns: from.column - 1, paragraphs };
                if format == Format::Tsv {
                    self.written.number(index).raw("\t");
                    self.collapsed(passage);
                    self.end_tsv([from.line, from.column, to.line, to.column]);
                } else if format == Format::Csv {
                    self.csv(place, from.offset..to.offset, passage);
                } else {
                    let dialog = sentence.dialog().filter_map(|span| {
                        let Range { start, end } = document.locate(span.start..span.end).next()?.range;
                        Some(span.moved(start as u64, end as u64))
                    });
                    self.begin_json(place, from.offset..to.offset, &source.text, dialog);
                    self.end_marked_up_json(passage, sentence, source.part);
                }
            }
        }
        self.count(passage);
    }

    #[inline]
    fn count(&mut self, passage: Passage<'_>) {
        self.cursor.sentences += 1;
        if let Some(tally) = &mut self.tally {
            tally.sentence(passage);
        }
    }

    fn collapsed(&mut self, passage: Passage<'_>) -> &mut Vec<u8> {
        self.cursor.collapse(passage, &mut self.written);
        &mut self.written
    }

    #[inline(always)]
    fn end_tsv(&mut self, span: [u64; 4]) {
        self.written.raw("\t(").span(span).raw(")");
        if !self.record_cell.is_empty() {
            self.written.extend_from_slice(&self.record_cell);
        }
        self.written.raw("\n");
    }

    fn csv(&mut self, place: Place, range: Range<u64>, passage: Passage<'_>) {
        let row = &mut self.written;
        row.extend_from_slice(&self.path_cell);
        for (_, number) in place.numbers(range) {
            row.raw(",").number(number);
        }
        self.unquoted.clear();
        self.cursor.collapse(passage, &mut self.unquoted);
        row.raw(",").csv(&self.unquoted).extend_from_slice(&self.record_cell);
        row.raw("\r\n");
        let units = || String::from_utf8_lossy(&self.unquoted).encode_utf16().count();
        if self.unquoted.len() > CELL_UNITS && units() > CELL_UNITS {
            self.long_cell.get_or_insert(place.index);
        }
    }

    fn begin_json<'t>(
        &mut self,
        place: Place,
        range: Range<u64>,
        text: &str,
        dialog: impl Iterator<Item = Dialog<'t, u64>>,
    ) {
        let (before, row) = ((range.start, self.written.len()), &mut self.written);
        row.raw("{\"path\":").extend_from_slice(&self.path_cell);
        row.extend_from_slice(&self.record_cell);
        for (key, number) in place.numbers(range) {
            row.raw(key).number(number);
        }
        row.raw(",\"text\":").json(text).raw(",\"dialog\":[");
        for (spans, span) in dialog.enumerate() {
            if spans == MOST_SPANS {
                self.overflow.get_or_insert(before);
                break;
            }
            row.raw(if spans == 0 { "{" } else { ",{" });
            row.raw("\"start\":").number(span.start);
            row.raw(",\"end\":").number(span.end);
            row.raw(",\"pair\":").json(span.pair).raw(",\"role\":");
            match span.role {
                Some(role) => row.raw("\"").raw(role.name()).raw("\""),
                None => row.raw("null"),
            };
            row.raw(if span.continues { ",\"continues\":true}" } else { ",\"continues\":false}" });
        }
        row.raw("]");
    }

    fn end_marked_up_json(
        &mut self,
        plain: Passage<'_>,
        sentence: &seams_text::Sentence<'_>,
        part: Option<&str>,
    ) {
        self.unquoted.clear();
        self.cursor.collapse(plain, &mut self.unquoted);
        let row = self.written.raw(",\"plain\":").json(&String::from_utf8_lossy(&self.unquoted));
        row.raw(",\"kind\":\"").raw(sentence.kind().name()).raw("\",\"headings\":[");
        for (index, title) in sentence.headings().into_iter().enumerate() {
            row.raw(if index == 0 { "" } else { "," }).json(title);
        }
        row.raw("]");
        if let Some(part) = part {
            row.raw(",\"part\":").json(part);
        }
        row.raw("}\n");
    }
}

impl Place {
    /// The numbers of a `jsonl` or `csv` row, under their JSON keys.
    fn numbers(self, range: Range<u64>) -> [(&'static str, u64); 6] {
        [
            (",\"index\":", self.index),
            (",\"start\":", range.start),
            (",\"end\":", range.end),
            (",\"line\":", self.lines + 1),
            (",\"column\":", self.columns + 1),
            (",\"paragraph\":", self.paragraphs),
        ]
    }
}
