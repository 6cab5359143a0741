//! Writes the sentences of one text as rows in memory.

mod block;
mod cursor;
mod format;
mod tally;

use std::ops::Range;
use std::path::Path;

use seams::Dialog;

pub(crate) use self::cursor::{Cursor, Passage};
use self::format::Cells;
pub(crate) use self::format::Format;
pub(crate) use self::tally::{Lengths, Tally};

/// Takes a text's gaps and sentences, in order, and makes a row of each sentence.
pub(crate) struct Rows {
    /// `None` if sentences are only counted.
    format: Option<Format>,
    path_cell: Vec<u8>,
    /// Room for a CSV cell on its way to being quoted.
    unquoted: Vec<u8>,
    pub(crate) cursor: Cursor,
    pub(crate) tally: Option<Tally>,
    /// The rows that have not been taken away yet.
    pub(crate) written: Vec<u8>,
}

impl Rows {
    pub(crate) fn new(format: Option<Format>, path: &Path, cursor: Cursor) -> Self {
        let (path, mut path_cell) = (path.to_string_lossy(), Vec::new());
        match format {
            Some(Format::Csv) => path_cell.csv(path.as_bytes()),
            _ => path_cell.json(&path),
        };
        Self { format, path_cell, unquoted: Vec::new(), cursor, tally: None, written: Vec::new() }
    }

    #[inline]
    pub(crate) fn gap(&mut self, gap: &str) {
        self.cursor.pass_gap(gap);
        if let Some(tally) = &mut self.tally {
            tally.gap(gap);
        }
    }

    #[inline]
    pub(crate) fn sentence<'t, D>(&mut self, passage: Passage<'_>, range: Range<u64>, dialog: impl Fn() -> D)
    where
        D: Iterator<Item = Dialog<'t, u64>>,
    {
        match self.format {
            None => {}
            Some(Format::Text) => self.collapsed(passage).push(b'\n'),
            Some(Format::Tsv) => self.tsv(passage),
            Some(Format::Csv) => self.csv(passage, range),
            Some(Format::Jsonl) => self.jsonl(passage, range, dialog()),
        }
        self.cursor.sentences += 1;
        if let Some(tally) = &mut self.tally {
            tally.sentence(passage);
        }
    }

    fn collapsed(&mut self, passage: Passage<'_>) -> &mut Vec<u8> {
        self.cursor.collapse(passage, &mut self.written);
        &mut self.written
    }

    fn tsv(&mut self, passage: Passage<'_>) {
        let Cursor { sentences, lines, columns, .. } = self.cursor;
        self.written.number(sentences).raw("\t");
        self.collapsed(passage);
        let span = [lines + 1, columns + 1, self.cursor.lines + 1, self.cursor.columns + 1];
        self.written.raw("\t(").span(span).raw(")\n");
    }

    /// The numbers of a `jsonl` or `csv` row, under their JSON keys.
    fn numbers(&self, range: Range<u64>) -> [(&'static str, u64); 6] {
        [
            (",\"index\":", self.cursor.sentences),
            (",\"start\":", range.start),
            (",\"end\":", range.end),
            (",\"line\":", self.cursor.lines + 1),
            (",\"column\":", self.cursor.columns + 1),
            (",\"paragraph\":", self.cursor.paragraphs),
        ]
    }

    fn csv(&mut self, passage: Passage<'_>, range: Range<u64>) {
        let numbers = self.numbers(range);
        let row = &mut self.written;
        row.extend_from_slice(&self.path_cell);
        for (_, number) in numbers {
            row.raw(",").number(number);
        }
        self.unquoted.clear();
        self.cursor.collapse(passage, &mut self.unquoted);
        row.raw(",").csv(&self.unquoted).raw("\r\n");
    }

    fn jsonl<'t>(
        &mut self,
        passage: Passage<'_>,
        range: Range<u64>,
        dialog: impl Iterator<Item = Dialog<'t, u64>>,
    ) {
        let numbers = self.numbers(range);
        let row = &mut self.written;
        row.raw("{\"path\":").extend_from_slice(&self.path_cell);
        for (key, number) in numbers {
            row.raw(key).number(number);
        }
        row.raw(",\"text\":").json(passage.text).raw(",\"dialog\":[");
        for (index, span) in dialog.enumerate() {
            row.raw(if index == 0 { "{" } else { ",{" });
            row.raw("\"start\":").number(span.start);
            row.raw(",\"end\":").number(span.end);
            row.raw(",\"pair\":").json(span.pair).raw("}");
        }
        row.raw("]}\n");
        self.cursor.pass_text(passage);
    }
}
