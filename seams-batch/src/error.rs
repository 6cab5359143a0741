//! What stops the work on a file.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use seams_text::{BadRecord, shown_path};

/// A sentence may have this many dialog spans. The most in real novels are hundreds.
pub(crate) const MOST_SPANS: usize = 2_000_000;

/// A fault, and the file or folder that it is about.
#[derive(Debug)]
#[non_exhaustive]
pub struct Error {
    /// `-` is standard input, and for [`Fault::Output`] standard output.
    pub path: PathBuf,
    /// What is wrong.
    pub fault: Fault,
}

/// What is wrong with a file. Some of its rows may have been written.
#[derive(Debug)]
#[non_exhaustive]
pub enum Fault {
    /// It cannot be read.
    Input(seams_text::Error),
    /// It cannot be written.
    Output(io::Error),
    /// It is where the rows are being sent.
    IsOutput,
    /// The folder has no file to read, or none that matches this pattern.
    NoFiles(Option<String>),
    /// The sentence or chunk at an offset is longer than so many bytes.
    TooLong(u64, usize),
    /// The sentence at this offset has too many dialog spans to hold.
    ManySpans(u64),
    /// The text, or that of a record, cannot be chunked.
    Chunk(Option<u64>, seams_chunk::Error),
    /// A record gives no rows.
    Record(BadRecord),
    /// So many more records lack the field.
    MoreMissing(u64),
    /// A corpus's output lacks the rows of so many records.
    Incomplete(u64),
    /// It is a pipe or a device, and so no corpus.
    NoCorpus,
    /// It is named for the outputs, and is a file.
    NoFolder,
    /// Another run is writing to the folder.
    Locked,
    /// The restart log cannot be written beside the corpus.
    NoLog(io::Error),
    /// The restart log is in this version of its format, which is later than ours.
    LaterLog(u64),
    /// This name, and the longer one, are both taken.
    NoName(PathBuf),
    /// This output holds what no run has written.
    Foreign(PathBuf),
    /// This output has been changed since a run wrote it.
    Edited(PathBuf),
    /// It is named for the statistics, which cannot go there.
    NoStats(io::Error),
    /// It is named for the statistics, and is this instead.
    NotStats(&'static str),
}

impl Fault {
    pub(crate) fn at(self, path: &Path) -> Error {
        Error { path: path.to_owned(), fault: self }
    }
}

impl From<seams_text::Error> for Fault {
    fn from(cause: seams_text::Error) -> Self {
        Self::Input(cause)
    }
}

impl Error {
    pub(crate) fn reading(path: &Path, cause: impl Into<seams_text::Error>) -> Self {
        Fault::Input(cause.into()).at(path)
    }

    pub(crate) fn writing(path: &Path, cause: io::Error) -> Self {
        Fault::Output(cause).at(path)
    }

    /// Whether the disk is full, so that the files after this one are not worth trying.
    pub(crate) fn is_full(&self) -> bool {
        use io::ErrorKind::{QuotaExceeded, StorageFull};
        matches!(&self.fault, Fault::Output(cause) if matches!(cause.kind(), StorageFull | QuotaExceeded))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const ELSEWHERE: &str = "to leave the corpus untouched, name another folder with --out-dir";
        const STATS: &str = "--stats-out names the file for the statistics";
        let name = shown_path(&self.path);
        match &self.fault {
            Fault::Output(cause) if self.path == Path::new("-") => {
                write!(f, "cannot write to standard output: {cause}")
            }
            Fault::Output(cause) => write!(f, "cannot write {name}: {cause}"),
            Fault::NoLog(cause) => write!(f, "cannot write {name}: {cause}; {ELSEWHERE}"),
            Fault::NoStats(cause) => write!(f, "cannot write {name}: {cause}; {STATS}"),
            Fault::NotStats(what) => {
                write!(f, "the statistics would overwrite {name}, which is {what}; {STATS}")
            }
            fault => write!(f, "{name}: {}", cause(fault)),
        }
    }
}

fn cause(fault: &Fault) -> String {
    const KEPT: &str = "move that file, or use --overwrite-all";
    match fault {
        Fault::Input(cause) => cause.to_string(),
        Fault::Output(cause) | Fault::NoLog(cause) | Fault::NoStats(cause) => cause.to_string(),
        Fault::NotStats(what) => format!("this is {what}"),
        Fault::IsOutput => "this input is also the output".into(),
        Fault::NoFiles(None) => "this folder has no files to split".into(),
        Fault::NoFiles(Some(glob)) => {
            let from = if glob.contains('/') { " as a path from this folder" } else { "" };
            format!("no file matches '{glob}'{from}; --glob sets the pattern")
        }
        Fault::TooLong(offset, limit) => {
            format!("the sentence at offset {offset} is longer than the limit of {} MiB", limit >> 20)
        }
        Fault::ManySpans(offset) => {
            let most = MOST_SPANS / 1_000_000;
            format!("the sentence at offset {offset} has more than the limit of {most} million dialog spans")
        }
        Fault::Chunk(None, cause) => cause.to_string(),
        Fault::Chunk(Some(record), cause) => format!("record {record}: {cause}"),
        Fault::Record(record) => record.to_string(),
        Fault::MoreMissing(count) => format!("so it is with {count} more of its records"),
        Fault::Incomplete(count) => format!("the output lacks its bad records, which number {count}"),
        Fault::NoCorpus => "a corpus is a folder or a file; `seams split` reads pipes".into(),
        Fault::NoFolder => "this is a file; --out-dir names a folder".into(),
        Fault::Locked => "another `seams corpus` is writing to this folder".into(),
        Fault::LaterLog(version) => format!(
            "a later release wrote this log, in version {version} of its format; \
             upgrade Seams, or use --clear-restart-log"
        ),
        Fault::NoName(output) => {
            format!("its output {} is an input, or another's output; rename it", shown_path(output))
        }
        Fault::Foreign(output) => {
            format!("its output {} already holds something else; {KEPT}", shown_path(output))
        }
        Fault::Edited(output) => {
            format!("its output {} has been edited, and is kept; {KEPT}", shown_path(output))
        }
    }
}

impl std::error::Error for Error {}
