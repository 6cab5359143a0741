//! What stops a job, and what it only tells of.

use std::{fmt, io};

use seams_text::{BadRecord, Notice};

/// A spreadsheet's cell holds this many UTF-16 units.
pub(crate) const CELL_UNITS: usize = 32_767;
/// A sentence may have this many dialog spans. The most in real novels are hundreds.
pub(crate) const MOST_SPANS: usize = 2_000_000;

/// Why a job stopped. Rows may have been written by then.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The input cannot be read.
    Input(seams_text::Error),
    /// A sentence is too long to hold.
    LongSentence {
        /// Where it starts.
        offset: u64,
        /// In bytes.
        limit: usize,
    },
    /// A sentence has too many dialog spans to hold.
    ManySpans {
        /// Where it starts.
        offset: u64,
    },
    /// The rows cannot be written.
    Output(io::Error),
}

/// Something that a job goes on past.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// A guess about the text, or an oddity in it.
    Text(Notice),
    /// A record that gives no rows.
    BadRecord(BadRecord),
    /// The first sentence, by its index, that a spreadsheet would cut short.
    LongCell(u64),
}

impl From<seams_text::Error> for Error {
    fn from(cause: seams_text::Error) -> Self {
        Self::Input(cause)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (offset, excess) = match self {
            Self::Input(cause) => return cause.fmt(f),
            Self::Output(cause) => return cause.fmt(f),
            Self::LongSentence { offset, limit } => {
                (offset, format!("is longer than the limit of {} MiB", limit >> 20))
            }
            Self::ManySpans { offset } => (
                offset,
                format!("has more than the limit of {} million dialog spans", MOST_SPANS / 1_000_000),
            ),
        };
        write!(
            f,
            "the sentence at offset {offset} {excess}; if each line is a paragraph, use --paragraphs line"
        )
    }
}

impl std::error::Error for Error {}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(notice) => notice.fmt(f),
            Self::BadRecord(record) => record.fmt(f),
            Self::LongCell(index) => write!(
                f,
                "sentence {index} is longer than the 32,767 characters that a spreadsheet's cell holds; \
                 its row is whole, but a spreadsheet may cut or spill it"
            ),
        }
    }
}
