//! How inputs are read, split and written.

use std::path::Path;

use seams::Splitter;
use seams_text::{Layout, Options};

use crate::rows::Format;

/// How inputs are read, split and written.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Settings<'t> {
    /// What it takes for a paragraph is set by `reading`.
    pub splitter: Splitter<'t>,
    /// What inputs are opened with.
    pub reading: Options,
    /// `None` if sentences are only counted.
    pub format: Option<Format>,
    /// The field of each record of JSON lines that holds its text.
    pub field: &'t str,
    /// Whether to leave out a document's code.
    pub is_prose_only: bool,
    /// Whether TSV and CSV end in a column for the record's number. JSON has it wherever there is one.
    pub has_record_column: bool,
}

impl<'t> Settings<'t> {
    /// For plain text with blank lines between its paragraphs.
    pub fn new(splitter: Splitter<'t>, format: Option<Format>) -> Self {
        let reading = Options::default();
        Self { splitter, reading, format, field: "text", is_prose_only: false, has_record_column: false }
    }

    /// These settings, with the format that the file at `path` is read as.
    #[must_use]
    pub fn for_file(mut self, path: &Path) -> Self {
        self.reading.format = self.reading.format.resolve(path);
        self.has_record_column |= self.reading.format == seams_text::Format::Jsonl;
        self
    }

    /// What comes before the first row.
    pub fn header(&self) -> String {
        let record = if self.has_record_column { ",record" } else { "" };
        if self.format == Some(Format::Csv) {
            format!("{}{record}\r\n", Format::CSV_HEADER)
        } else {
            String::new()
        }
    }

    /// These settings, with the layout of a text that starts with `text`.
    pub(crate) fn for_text(self, text: &[u8]) -> Self {
        let layout = self.reading.paragraphs.resolve(text);
        Self {
            splitter: layout.splitter(self.splitter),
            reading: self.reading.with_paragraphs(layout),
            ..self
        }
    }

    pub(crate) fn layout(&self) -> Layout {
        self.reading.paragraphs
    }
}
