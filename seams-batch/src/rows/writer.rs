//! Makes a row of each sentence.

use std::ops::Range;
use std::path::Path;

use fearless_simd::{Level, Simd, dispatch};
use seams::{Dialog, Role};
use seams_text::{Layout, Stretch, mended};

use super::buffer::{Buffer, NUMBER_BYTES};
use super::cursor::{Cursor, Passage};
use super::format::Format;
use super::tally::Tally;
use super::viewed::Viewed;
use crate::error::MOST_SPANS;

/// A spreadsheet's cell holds this many UTF-16 units.
const CELL_UNITS: usize = 32_767;

/// Takes a text's gaps and sentences, in order, and makes a row of each sentence.
#[derive(Clone)]
pub(crate) struct Rows {
    /// `None` if sentences are only counted.
    pub(super) format: Option<Format>,
    has_record_column: bool,
    /// How a row of CSV or JSON starts.
    path_cell: Buffer,
    span_ends: SpanEnds,
    /// Room for a cell on its way to being quoted.
    pub(super) unquoted: Buffer,
    /// What ends a row of TSV or CSV, or follows the path in JSON, to give the record.
    record_cell: Buffer,
    pub(crate) cursor: Cursor,
    /// The same in the view, inside a gap where that differs.
    seen: Option<Cursor>,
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
pub(super) struct Place {
    pub(super) index: u64,
    pub(super) lines: u64,
    pub(super) columns: u64,
    pub(super) paragraphs: u64,
}

/// A sentence whose place is known, and whose exact text is not what is collapsed.
pub(super) struct Placed<'a> {
    pub(super) start: Place,
    /// The line and the column of its end, from 1.
    pub(super) end: [u64; 2],
    pub(super) range: Range<u64>,
    pub(super) exact: Passage<'a>,
    pub(super) plain: Passage<'a>,
}

impl Rows {
    pub(crate) fn new(
        format: Option<Format>,
        has_record_column: bool,
        path: &Path,
        tally: Option<Tally>,
    ) -> Self {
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
        let (span_ends, unquoted, written, seen, long_cell, overflow) = Default::default();
        Self {
            format,
            has_record_column,
            path_cell,
            span_ends,
            unquoted,
            record_cell,
            cursor: Cursor::new(Layout::Blank),
            seen,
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
        if self.has_record_column || self.has_dialog() {
            self.record_cell.clear();
            self.record_cell.raw(key).room(NUMBER_BYTES).number(record).keep();
        }
        (self.cursor, self.seen) = (Cursor::new(layout), None);
    }

    /// Whether all that is wanted is the number of sentences, for which no text need be read.
    pub(crate) fn only_counts(&self) -> bool {
        self.format.is_none() && self.tally.is_none()
    }

    pub(crate) fn has_dialog(&self) -> bool {
        self.format == Some(Format::Jsonl)
    }

    pub(crate) fn has_places(&self) -> bool {
        self.format != Some(Format::Text)
    }

    /// What a stream has decided.
    pub(crate) fn stretch(&mut self, stretch: &Stretch<'_>, has_strays: bool) {
        let (viewed, start) = (Viewed { text: stretch.text, view: stretch.view, has_strays }, stretch.start);
        let dialog =
            stretch.dialog().map(|span| span.moved(start + span.start as u64, start + span.end as u64));
        match () {
            () if self.only_counts() => self.cursor.sentences += u64::from(stretch.is_sentence()),
            () if !stretch.is_sentence() => self.gap(viewed),
            () if !viewed.is_plain() => self.viewed(viewed, start, dialog),
            () => {
                let range = start..start + viewed.text.len() as u64;
                dispatch!(Level::new(), simd => self.sentence(simd, viewed.text.into(), range, dialog));
            }
        }
    }

    /// Some of the whitespace between two sentences.
    pub(crate) fn gap(&mut self, gap: Viewed<'_>) {
        self.cursor.pass_viewed_gap(gap, &mut self.seen);
        self.tally.iter_mut().for_each(|tally| tally.gap(gap.text));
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

    /// A sentence at the offset `start` of plain text that has stray bytes, or a view that differs.
    pub(crate) fn viewed<'t>(
        &mut self,
        sentence: Viewed<'_>,
        start: u64,
        dialog: impl Iterator<Item = Dialog<'t, u64>>,
    ) {
        let (mut after, Cursor { sentences: index, lines, columns, paragraphs, .. }) =
            (self.cursor, self.cursor);
        after.pass_viewed(sentence);
        let [exact, plain] =
            [sentence.text, sentence.view.trim_end()].map(|it| mended(it, sentence.has_strays));
        let placed = Placed {
            start: Place { index, lines, columns, paragraphs },
            end: [after.lines + 1, after.columns + 1],
            range: start..start + sentence.text.len() as u64,
            exact: exact.as_ref().into(),
            plain: plain.as_ref().into(),
        };
        self.placed(placed, dialog, |_| {});
        after.sentences += 1;
        (self.cursor, self.seen) = (after, None);
    }

    /// `more` adds to the fields of a row of JSON. All but the count of the cursor is left in no useful state.
    pub(super) fn placed<'t>(
        &mut self,
        Placed { start, end: [line, column], range, exact, plain }: Placed<'_>,
        dialog: impl Iterator<Item = Dialog<'t, u64>>,
        more: impl FnOnce(&mut Self),
    ) {
        dispatch!(Level::new(), simd => match self.format {
            None => {}
            Some(Format::Text) => self.text(simd, plain),
            Some(Format::Tsv) => {
                self.begin_tsv(simd, start.index, plain);
                self.end_tsv([start.lines + 1, start.columns + 1, line, column]);
            }
            Some(Format::Csv) => self.csv(simd, start, range, plain),
            Some(Format::Jsonl) => {
                self.begin_json(simd, start, range, exact, dialog);
                self.written.raw("]");
                more(self);
                self.written.raw("}\n");
            }
        });
        self.count(plain);
    }

    /// Starts a row of JSON with its path and any record.
    #[inline(always)]
    pub(super) fn open_json(&mut self) {
        self.written.raw(&*self.path_cell);
        if !self.record_cell.is_empty() {
            self.written.raw(&*self.record_cell);
        }
    }

    /// A row of the format `text`, or only a count.
    pub(super) fn line(&mut self, plain: Passage<'_>) {
        if self.format.is_some() {
            dispatch!(Level::new(), simd => self.text(simd, plain));
        }
        self.count(plain);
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
        let before = (range.start, self.written.len());
        self.open_json();
        let row = &mut self.written;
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
#[derive(Clone, Default)]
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
