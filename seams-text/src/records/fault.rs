//! Why a record has no text to give.

use std::fmt;

/// A record that has no text to give.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BadRecord {
    /// Its number, which is that of its line, from 1.
    pub record: u64,
    cause: Cause,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    TooLong(usize),
    Malformed(String),
    /// The field that is wanted, and some of those that there are.
    Missing(String, Vec<String>),
}

impl BadRecord {
    pub(super) fn new(record: u64, cause: Cause) -> Self {
        Self { record, cause }
    }
}

impl fmt::Display for BadRecord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "record {}: ", self.record)?;
        match &self.cause {
            Cause::TooLong(limit) => write!(f, "it is longer than the limit of {} MiB", limit >> 20),
            Cause::Malformed(cause) => f.write_str(cause),
            Cause::Missing(field, keys) if keys.is_empty() => {
                write!(f, "it has no field {field:?}, nor any other")
            }
            Cause::Missing(field, keys) => {
                let keys = Vec::from_iter(keys.iter().map(|key| format!("{key:?}"))).join(", ");
                let option = if f.alternate() { "field=" } else { "--field" };
                write!(f, "it has no field {field:?}, but {keys}; {option} names the one with the text")
            }
        }
    }
}

impl std::error::Error for BadRecord {}

/// Counts the bad records of one input. Where a field is missing it mostly is from all, so that is told once.
#[derive(Clone, Copy, Debug, Default)]
pub struct BadRecords {
    count: u64,
    missing: u64,
}

impl BadRecords {
    /// Counts one, and gives it back if it is worth telling of.
    pub fn add(&mut self, bad: BadRecord) -> Option<BadRecord> {
        let is_missing = matches!(bad.cause, Cause::Missing(..));
        self.count += 1;
        self.missing += u64::from(is_missing);
        (!is_missing || self.missing == 1).then_some(bad)
    }

    /// How many there have been.
    pub fn count(self) -> u64 {
        self.count
    }

    /// How many lack the field too, and have not been told of.
    pub fn untold(self) -> u64 {
        self.missing.saturating_sub(1)
    }
}
