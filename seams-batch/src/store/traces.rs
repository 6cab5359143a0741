//! Tells the files that runs have written from texts, whichever folder those runs were given.

use std::collections::HashMap;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use super::draft::is_private;
use super::entry::Entry;
use super::log::{self, Entries};
use crate::rows::Format;

/// What an output's name has between the input's stem and the extension.
pub(crate) const SUFFIX: &str = "_seams2";

/// How much of a file is read to find the end of its first row.
const LONGEST_ROW: u64 = 16 << 20;

/// The restart logs above the files asked about, by their folders. Each is read once.
#[derive(Default)]
pub(crate) struct Traces(HashMap<PathBuf, Entries>);

impl Traces {
    /// Without the log in `real_folder`, which the caller has open.
    pub(crate) fn except(real_folder: &Path) -> Self {
        Self(HashMap::from([(real_folder.to_owned(), Entries::new())]))
    }

    /// Whether a run wrote the file at `path`. Rows are known by their look, and plain sentences by a log.
    pub(crate) fn includes(&mut self, path: &Path) -> bool {
        if is_named_as_output(path) {
            holds_rows(path) || !self.entries(path).is_empty()
        } else {
            is_private(path) || path.extension().is_some_and(|it| it == "json") && holds_statistics(path)
        }
    }

    /// What the logs say of `output`, each with its input's whole path.
    pub(crate) fn entries(&mut self, output: &Path) -> Vec<Entry> {
        let output = place(output);
        let entry = |folder: &Path| {
            let entries = self.0.entry(folder.to_owned()).or_insert_with(|| log::peek(folder));
            let mut entry = entries.get(output.strip_prefix(folder).ok()?)?.clone();
            entry.input = folder.join(entry.input);
            Some(entry)
        };
        output.ancestors().skip(1).filter_map(entry).collect()
    }
}

pub(crate) fn is_named_as_output(path: &Path) -> bool {
    path.file_stem().unwrap_or_default().as_encoded_bytes().ends_with(SUFFIX.as_bytes())
}

/// `path` with the links among its folders resolved. The file itself need not exist.
pub(crate) fn place(path: &Path) -> PathBuf {
    match (path.with_file_name(".").canonicalize(), path.file_name()) {
        (Ok(folder), Some(name)) => folder.join(name),
        _ => path.to_owned(),
    }
}

/// Whether the file at `path` is empty, or starts with a row of ours or of seams 0.1.
pub(crate) fn holds_rows(path: &Path) -> bool {
    let mut row = Vec::new();
    let read =
        File::open(path).and_then(|file| BufReader::new(file.take(LONGEST_ROW)).read_until(b'\n', &mut row));
    let row = String::from_utf8_lossy(&row);
    read.is_ok()
        && (row.is_empty()
            || row.starts_with(Format::CSV_HEADER)
            || row.starts_with("{\"path\":") && row.contains(",\"index\":0,\"start\":")
            || row.starts_with("0\t") && is_row(&row, Format::Tsv))
}

/// Whether a line has all the cells of a row.
pub(crate) fn is_row(line: &str, format: Format) -> bool {
    let is_span = |cell: &str| {
        let numbers = cell.trim_end().strip_prefix('(').and_then(|cell| cell.strip_suffix(')'));
        numbers.is_some_and(|it| it.split(',').map(|number| number.parse::<u64>().is_ok()).eq([true; 4]))
    };
    match format {
        Format::Text => true,
        Format::Tsv => line.split('\t').skip(2).any(is_span),
        Format::Jsonl => serde_json::from_str::<serde_json::Map<_, _>>(line).is_ok(),
        Format::Csv => line.matches('"').count().is_multiple_of(2) && line.split(',').count() >= 8,
    }
}

/// Whether the file at `path` is empty, or starts as a run's statistics do.
pub(crate) fn holds_statistics(path: &Path) -> bool {
    let mut head = Vec::new();
    let read = File::open(path).and_then(|file| file.take(96).read_to_end(&mut head));
    let head = String::from_utf8_lossy(&head);
    read.is_ok()
        && (head.is_empty()
            || head.starts_with("{\n  \"run_start\":") && head.contains("\"total_processing_time_ms"))
}
