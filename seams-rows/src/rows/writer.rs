//! Makes a row of each sentence.

use std::ops::Range;
use std::path::Path;

use fearless_simd::{Level, Simd, dispatch};
use seams::{Dialog, Role};
use seams_text::{Document, Layout};

use super::buffer::{Buffer, NUMBER_BYTES};
use super::cursor::{Cursor, Passage};
use super::format::Format;
use super::tally::Tally;
use super::trail::Trail;
use crate::error::{CELL_UNITS, MOST_SPANS};

/// Takes a text's gaps and sentences, in order, and makes a row of each sentence.
pub(crate) struct Rows {
    /// `None` if sentences are only counted.
    format: Option<Format>,
    /// How a row of CSV or JSON starts.
    path_cell: Buffer,
    span_ends: SpanEnds,
    /// Room for a cell on its way to being quoted.
    unquoted: Buffer,
    /// What ends a row of TSV or CSV, or follows the path in JSON, to give the record.
    record_cell: Buffer,
    pub(crate) cursor: Cursor,
    pub(crate) tally: Option<Tally>,
    /// The rows that have not been taken away yet.
    pub(crate) written: Buffer,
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
        let (path, mut path_cell, mut record_cell) =
            (path.to_string_lossy(), Buffer::default(), Buffer::default());
        match format {
            Some(Format::Csv) => path_cell.csv(path.as_bytes()),
            _ => path_cell.raw("{\"path\":").json(&path),
        };
        match format {
            Some(Format::Csv) if has_record_column => record_cell.raw(","),
            Some(Format::Tsv) if has_record_column => record_cell.raw("\t"),
            _ => &mut record_cell,
        };
        let (span_ends, unquoted, written, tally, long_cell, overflow) = Default::default();
        Self {
            format,
            path_cell,
            span_ends,
            unquoted,
            record_cell,
            cursor,
            tally,
            written,
            long_cell,
            overflow,
        }
    }

    /// Starts on the text of a record.
    pub(crate) fn begin_record(&mut self, record: u64, layout: Layout) {
        let key = match self.format {
            Some(Format::Csv) => ",",
            Some(Format::Tsv) => "\t",
            _ => ",\"record\":",
        };
        self.record_cell.clear();
        self.record_cell.raw(key).room(NUMBER_BYTES).number(record).keep();
        self.cursor = Cursor::new(layout);
    }

    /// Whether all that is wanted is the number of sentences, for which no text need be read.
    pub(crate) fn only_counts(&self) -> bool {
        self.format.is_none() && self.tally.is_none()
    }

    /// Some of the whitespace between two sentences.
    pub(crate) fn gap(&mut self, gap: &str) {
        self.cursor.pass_gap(gap);
        self.tally.iter_mut().for_each(|tally| tally.gap(gap));
    }

    /// All of the whitespace before the next sentence.
    #[inline(always)]
    pub(crate) fn whole_gap(&mut self, gap: &str) {
        self.cursor.pass_whole_gap(gap);
        self.tally.iter_mut().for_each(|tally| tally.gap(gap));
    }

    /// A sentence of plain text.
    #[inline(always)]
    pub(crate) fn sentence<'t>(
        &mut self,
        simd: impl Simd,
        passage: Passage<'_>,
        range: Range<u64>,
        dialog: impl Iterator<Item = Dialog<'t, u64>>,
    ) {
        let Cursor { sentences: index, lines, columns, paragraphs, .. } = self.cursor;
        let place = Place { index, lines, columns, paragraphs };
        match self.format {
            None => {}
            Some(Format::Text) => self.text(simd, passage),
            Some(Format::Tsv) => {
                self.begin_tsv(simd, index, passage);
                self.end_tsv([lines + 1, columns + 1, self.cursor.lines + 1, self.cursor.columns + 1]);
            }
            Some(Format::Csv) => self.csv(simd, place, range, passage),
            Some(Format::Jsonl) => {
                self.begin_json(simd, place, range, passage, dialog);
                self.written.raw("]}\n");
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
        dispatch!(Level::new(), simd => self.marked_up_with(simd, document, sentence, trail));
    }

    #[inline(always)]
    fn marked_up_with(
        &mut self,
        simd: impl Simd,
        document: &Document<'_>,
        sentence: &seams_text::Sentence<'_>,
        trail: &mut Trail,
    ) {
        let Range { start, end } = sentence.range();
        let plain = document.plain();
        let passage = Passage { text: &plain[start..end], onward: &plain.as_bytes()[start..] };
        match self.format {
            None => {}
            Some(Format::Text) => self.text(simd, passage),
            Some(format) => {
                let source = sentence.source();
                let [from, to] = trail.follow(&source);
                let (index, paragraphs) = (self.cursor.sentences, sentence.paragraph() as u64);
                let place = Place { index, lines: from.line - 1, columns: from.column - 1, paragraphs };
                if format == Format::Tsv {
                    self.begin_tsv(simd, index, passage);
                    self.end_tsv([from.line, from.column, to.line, to.column]);
                } else if format == Format::Csv {
                    self.csv(simd, place, from.offset..to.offset, passage);
                } else {
                    let dialog = sentence.dialog().filter_map(|span| {
                        let Range { start, end } = document.locate(span.start..span.end).next()?.range;
                        Some(span.moved(start as u64, end as u64))
                    });
                    self.begin_json(simd, place, from.offset..to.offset, source.text.as_ref().into(), dialog);
                    self.end_marked_up_json(simd, passage, sentence, source.part);
                }
            }
        }
        self.count(passage);
    }

    #[inline]
    fn count(&mut self, passage: Passage<'_>) {
        self.cursor.sentences += 1;
        if let Some(tally) = &mut self.tally {
            tally.sentence(passage, &mut self.unquoted);
        }
    }

    #[inline(always)]
    fn text(&mut self, simd: impl Simd, passage: Passage<'_>) {
        self.cursor.collapse(simd, passage, &mut self.written);
        self.written.raw("\n");
    }

    #[inline(always)]
    fn begin_tsv(&mut self, simd: impl Simd, index: u64, passage: Passage<'_>) {
        self.written.room(NUMBER_BYTES + 1).number(index).raw("\t").keep();
        self.cursor.collapse(simd, passage, &mut self.written);
    }

    #[inline(always)]
    fn end_tsv(&mut self, [line, column, end_line, end_column]: [u64; 4]) {
        let room = self.written.room(4 * NUMBER_BYTES + 6).raw("\t(").number(line).raw(",").number(column);
        room.raw(",").number(end_line).raw(",").number(end_column).raw(")").keep();
        if !self.record_cell.is_empty() {
            self.written.raw(&*self.record_cell);
        }
        self.written.raw("\n");
    }

    #[inline(always)]
    fn csv(&mut self, simd: impl Simd, place: Place, range: Range<u64>, passage: Passage<'_>) {
        let row = &mut self.written;
        row.raw(&*self.path_cell);
        place.write(range, [","; _], row);
        self.unquoted.clear();
        self.cursor.collapse(simd, passage, &mut self.unquoted);
        row.raw(",").csv(&self.unquoted).raw(&*self.record_cell);
        row.raw("\r\n");
        let units = || String::from_utf8_lossy(&self.unquoted).encode_utf16().count();
        if self.unquoted.len() > CELL_UNITS && units() > CELL_UNITS {
            self.long_cell.get_or_insert(place.index);
        }
    }

    /// A row as far as the last of its spans.
    #[inline(always)]
    fn begin_json<'t>(
        &mut self,
        simd: impl Simd,
        place: Place,
        range: Range<u64>,
        passage: Passage<'_>,
        dialog: impl Iterator<Item = Dialog<'t, u64>>,
    ) {
        let (before, row) = ((range.start, self.written.len()), &mut self.written);
        row.raw(&*self.path_cell);
        if !self.record_cell.is_empty() {
            row.raw(&*self.record_cell);
        }
        place.write(range, JSON_KEYS, row);
        self.cursor.escape(simd, passage, row.raw(",\"text\":\""));
        row.raw("\",\"dialog\":[");
        for (spans, span) in dialog.enumerate() {
            if spans == MOST_SPANS {
                self.overflow.get_or_insert(before);
                break;
            }
            let room = row.room(2 * NUMBER_BYTES + 17).start_of(b",", usize::from(spans > 0));
            room.raw("{\"start\":").number(span.start).raw(",\"end\":").number(span.end).keep();
            row.raw(self.span_ends.of(&span));
        }
    }

    #[inline(always)]
    fn end_marked_up_json(
        &mut self,
        simd: impl Simd,
        plain: Passage<'_>,
        sentence: &seams_text::Sentence<'_>,
        part: Option<&str>,
    ) {
        self.unquoted.clear();
        self.cursor.collapse(simd, plain, &mut self.unquoted);
        let row = self.written.raw("],\"plain\":").json(&String::from_utf8_lossy(&self.unquoted));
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

const JSON_KEYS: [&str; 6] =
    [",\"index\":", ",\"start\":", ",\"end\":", ",\"line\":", ",\"column\":", ",\"paragraph\":"];

impl Place {
    /// Appends the numbers of a `jsonl` or `csv` row, each after its key.
    #[inline(always)]
    fn write(self, range: Range<u64>, keys: [&str; 6], row: &mut Buffer) {
        let [index, start, end, line, column, paragraph] = keys;
        let room = row.room(6 * NUMBER_BYTES + 56).raw(index).number(self.index);
        let room = room.raw(start).number(range.start).raw(end).number(range.end);
        let room = room.raw(line).number(self.lines + 1).raw(column).number(self.columns + 1);
        room.raw(paragraph).number(self.paragraphs).keep();
    }
}

/// What follows the offsets of a span in JSON. A text has only a few kinds of span, so each is written once.
#[derive(Default)]
struct SpanEnds(Vec<(SpanKind, Buffer)>);

type SpanKind = (String, Option<Role>, bool);

impl SpanEnds {
    #[inline]
    fn of(&mut self, span: &Dialog<'_, u64>) -> &[u8] {
        let is_its = |(pair, role, continues): &SpanKind| {
            (*role, *continues, pair.as_str()) == (span.role, span.continues, span.pair)
        };
        let index = self.0.iter().position(|(kind, _)| is_its(kind)).unwrap_or_else(|| self.add(span));
        &self.0[index].1
    }

    #[cold]
    fn add(&mut self, span: &Dialog<'_, u64>) -> usize {
        let mut end = Buffer::default();
        end.raw(",\"pair\":").json(span.pair).raw(",\"role\":");
        match span.role {
            Some(role) => end.json(role.name()),
            None => end.raw("null"),
        };
        end.raw(if span.continues { ",\"continues\":true}" } else { ",\"continues\":false}" });
        self.0.push(((span.pair.into(), span.role, span.continues), end));
        self.0.len() - 1
    }
}
