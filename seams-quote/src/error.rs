//! Why a request has no answer.

use std::fmt;

use crate::vocabulary::OUTLINE;
use crate::{Declined, MAX_REQUEST, Unit};

/// Why a request has no answer. Each message says what the document does have, or what to do instead.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The request is no query.
    Declined(Declined),
    /// The document has no unit with this number.
    #[non_exhaustive]
    OutOfRange {
        /// What was counted.
        unit: Unit,
        /// The number that was asked for.
        number: i64,
        /// How many there are.
        count: usize,
    },
    /// A range ends before it begins.
    #[non_exhaustive]
    Backwards {
        /// What was counted.
        unit: Unit,
        /// Where it was to begin.
        from: i64,
        /// Where it was to end.
        to: i64,
        /// How many there are.
        count: usize,
    },
    /// Nothing follows the cursor.
    #[non_exhaustive]
    PastTheEnd {
        /// What was counted.
        unit: Unit,
        /// How many there are.
        count: usize,
    },
    /// Nothing comes before the cursor.
    #[non_exhaustive]
    BeforeTheStart {
        /// What was counted.
        unit: Unit,
        /// How many there are.
        count: usize,
    },
    /// No heading fits the name.
    #[non_exhaustive]
    NoSuchSection {
        /// The name that was asked for.
        name: String,
        /// The first hundred headings.
        headings: Vec<String>,
        /// How many headings there are.
        count: usize,
    },
    /// The search phrase is blank, or longer than [`MAX_REQUEST`].
    BadPhrase,
    /// A step is by no units.
    ZeroStep,
    /// A step back has no cursor to start from.
    NoCursor,
    /// The cursor is not one that an answer gave.
    BadCursor,
    /// The cursor is of another text, or of this one before it changed.
    StaleCursor,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let has = |&count: &usize, &unit: &Unit| format!("the document has {}", counted(count, unit));
        match self {
            Self::Declined(declined) => declined.fmt(f),
            Self::OutOfRange { unit, number: 0, count } => {
                write!(f, "{unit}s are numbered from 1, and {}", has(count, unit))
            }
            Self::OutOfRange { unit, number: number @ 1.., count } => {
                write!(f, "there is no {unit} {number}: {}", has(count, unit))
            }
            Self::OutOfRange { unit, number, count } => {
                write!(f, "there is no {unit} {} from the end: {}", number.unsigned_abs(), has(count, unit))
            }
            Self::Backwards { unit, from, to, count } => {
                write!(f, "{unit} {from} comes after {unit} {to}: {}", has(count, unit))
            }
            Self::PastTheEnd { unit, count } => write!(f, "there is no next {unit}: {}", has(count, unit)),
            Self::BeforeTheStart { unit, count } => {
                write!(f, "there is no previous {unit}: {}", has(count, unit))
            }
            Self::NoSuchSection { name, count: 0, .. } => {
                write!(f, "there is no section “{name}”: the document has no headings")
            }
            Self::NoSuchSection { name, headings, count } => {
                write!(f, "there is no section “{name}”. The headings are:")?;
                headings.iter().try_for_each(|heading| write!(f, "\n  {heading}"))?;
                match count - headings.len() {
                    0 => Ok(()),
                    more => write!(f, "\nand {more} more: ask for the {OUTLINE}"),
                }
            }
            Self::BadPhrase => write!(f, "a search needs a phrase of 1 to {MAX_REQUEST} characters"),
            Self::ZeroStep => write!(f, "a step cannot be by 0: use 1 for the next and -1 for the previous"),
            Self::NoCursor => write!(f, "going back needs the cursor of an earlier answer"),
            Self::BadCursor => {
                write!(f, "that is not a cursor: pass one exactly as an earlier answer gave it")
            }
            Self::StaleCursor => {
                write!(f, "the cursor is stale: it is not of this text as it now is. Ask again without it")
            }
        }
    }
}

impl std::error::Error for Error {}

impl From<Declined> for Error {
    fn from(declined: Declined) -> Self {
        Self::Declined(declined)
    }
}

/// "1 line", "2 lines".
pub(crate) fn counted(count: usize, unit: Unit) -> String {
    format!("{count} {unit}{}", if count == 1 { "" } else { "s" })
}
