//! What a run tells of as it goes.

use std::fmt;
use std::path::{Path, PathBuf};

use seams_text::{Notice, shown_path};

use crate::error::Error;

/// Hears of each event, on whichever thread it happens.
pub type Listener<'a> = &'a (dyn Fn(Event<'_>) + Sync);

/// Something that a run goes on past.
#[derive(Debug)]
pub enum Event<'a> {
    /// Something doubtful about a file.
    Warning(&'a Path, Warning),
    /// A file, or a record of one, gives no rows or not all.
    Failure(&'a Error),
    /// A corpus has so many bytes of input.
    Planned(u64),
    /// So many more of them are done.
    Advanced(u64),
}

/// Something doubtful about a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// A guess about the text, or an oddity in it.
    Text(Notice),
    /// The first sentence, by its index, that a spreadsheet would cut short.
    LongCell(u64),
    /// It is in a folder, and is left out for this reason.
    Skipped(String),
    /// The first name for its output is taken, so it has the second.
    Renamed(PathBuf, PathBuf),
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(notice) => notice.fmt(f),
            Self::LongCell(index) => write!(
                f,
                "sentence {index} is longer than the 32,767 characters that a spreadsheet's cell holds; \
                 its row is whole, but a spreadsheet may cut or spill it"
            ),
            Self::Skipped(reason) => write!(f, "skipped: {reason}"),
            Self::Renamed(usual, longer) => {
                write!(f, "{} is taken, so its output is {}", shown_path(usual), shown_path(longer))
            }
        }
    }
}
