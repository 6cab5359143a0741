//! Writes chunks as lines of text or of JSON.

use std::path::Path;

use seams_chunk::Chunk;
use serde::Serialize;

use crate::error::Result;
use crate::report;

const FLUSH_BYTES: usize = 64 << 10;

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Format {
    /// A chunk a line, as a reader sees it, with one space for each run of whitespace
    Text,
    /// A JSON object a line, with the exact text, its offsets, its size and the level of its cut
    Jsonl,
}

pub(super) struct Rows {
    format: Format,
    path: String,
    record: Option<u64>,
    index: usize,
    written: Vec<u8>,
}

#[derive(Serialize)]
struct Row<'a> {
    path: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    record: Option<u64>,
    index: usize,
    start: usize,
    end: usize,
    text: &'a str,
    size: usize,
    cut: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    plain: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    headings: Option<&'a [String]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    part: Option<&'a str>,
}

impl Rows {
    pub(super) fn new(format: Format, path: &Path) -> Self {
        Self { format, path: path.to_string_lossy().into(), record: None, index: 0, written: Vec::new() }
    }

    pub(super) fn begin_record(&mut self, number: u64) {
        (self.record, self.index) = (Some(number), 0);
    }

    pub(super) fn write(&mut self, chunk: &Chunk<'_>) -> Result<()> {
        match self.format {
            Format::Text => {
                for word in chunk.plain().split_whitespace() {
                    self.written.extend_from_slice(word.as_bytes());
                    self.written.push(b' ');
                }
                self.written.pop();
            }
            Format::Jsonl => {
                let markup = chunk.markup.as_deref();
                let row = Row {
                    path: &self.path,
                    record: self.record,
                    index: self.index,
                    start: chunk.start,
                    end: chunk.end,
                    text: &chunk.text,
                    size: chunk.size,
                    cut: chunk.cut.name(),
                    plain: markup.map(|markup| &*markup.plain),
                    headings: markup.map(|markup| &*markup.headings),
                    part: markup.and_then(|markup| markup.part.as_deref()),
                };
                serde_json::to_writer(&mut self.written, &row)
                    .expect("a row is JSON, and memory takes any write");
            }
        }
        self.written.push(b'\n');
        self.index += 1;
        if self.written.len() >= FLUSH_BYTES { self.flush() } else { Ok(()) }
    }

    pub(super) fn flush(&mut self) -> Result<()> {
        report::print(self.written.drain(..).as_slice())
    }
}
