//! Tells the files that runs have written from texts, whichever folder those runs were given.

use std::collections::HashMap;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use seams_rows::Format;

use super::draft::is_private;
use super::folders::place;
use super::log::{self, Entries};

/// What an output's name has between the input's stem and the extension.
pub(super) const SUFFIX: &str = "_seams2";

/// How much of a file is read to find the end of its first row.
const LONGEST_ROW: u64 = 16 << 20;

/// The restart logs above the files asked about, by their folders. Each is read once.
#[derive(Default)]
pub(super) struct Traces(HashMap<PathBuf, Entries>);

impl Traces {
    /// Without the log in `real_folder`, which the caller has open.
    pub(super) fn except(real_folder: &Path) -> Self {
        Self(HashMap::from([(real_folder.to_owned(), Entries::new())]))
    }

    /// Whether a run wrote the file at `path`. Rows are known by their look, and plain sentences by a log.
    pub(super) fn includes(&mut self, path: &Path) -> bool {
        if path.file_stem().unwrap_or_default().as_encoded_bytes().ends_with(SUFFIX.as_bytes()) {
            holds_rows(path) || !self.owners(path).is_empty()
        } else {
            is_private(path) || path.extension().is_some_and(|it| it == "json") && holds_statistics(path)
        }
    }

    /// The inputs for which the logs say that `output` was written.
    pub(super) fn owners(&mut self, output: &Path) -> Vec<PathBuf> {
        let output = place(output);
        let owner = |folder: &Path| {
            let entries = self.0.entry(folder.to_owned()).or_insert_with(|| log::peek(folder));
            Some(folder.join(&entries.get(output.strip_prefix(folder).ok()?)?.input))
        };
        output.ancestors().skip(1).filter_map(owner).collect()
    }
}

/// Whether the file at `path` is empty, or starts with a row of ours or of seams 0.1.
pub(super) fn holds_rows(path: &Path) -> bool {
    let mut row = Vec::new();
    let read =
        File::open(path).and_then(|file| BufReader::new(file.take(LONGEST_ROW)).read_until(b'\n', &mut row));
    let row = String::from_utf8_lossy(&row);
    let is_span = |cell: &str| {
        let numbers = cell.trim_end().strip_prefix('(').and_then(|cell| cell.strip_suffix(')'));
        numbers.is_some_and(|it| it.split(',').map(|number| number.parse::<u64>().is_ok()).eq([true; 4]))
    };
    read.is_ok()
        && (row.is_empty()
            || row.starts_with(Format::CSV_HEADER)
            || row.starts_with("{\"path\":") && row.contains(",\"index\":0,\"start\":")
            || row.starts_with("0\t") && row.split('\t').skip(2).any(is_span))
}

/// Whether the file at `path` is empty, or starts as a run's statistics do.
pub(super) fn holds_statistics(path: &Path) -> bool {
    is_empty_or_starts(path, &["{\n  \"run_start\":"])
}

/// Whether the file at `path` is the metadata that macOS leaves beside a file on a foreign disk.
pub(super) fn is_apple_double(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"._"))
        && is_empty_or_starts(path, &["\0\x05\x16\x07"])
}

fn is_empty_or_starts(path: &Path, starts: &[&str]) -> bool {
    let mut head = Vec::new();
    let read = File::open(path).and_then(|file| file.take(64).read_to_end(&mut head));
    read.is_ok() && (head.is_empty() || starts.iter().any(|start| head.starts_with(start.as_bytes())))
}
