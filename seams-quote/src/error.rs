//! Why a request has no answer.

use std::fmt;

use crate::declined::Declined;
use crate::message::{counted, quoted, shown};
use crate::query::{MAX_REQUEST, MOST_HEADINGS, MOST_PARTS, MOST_PASSAGES, Unit};
use crate::vocabulary::OUTLINE;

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
    /// "This paragraph" or the like has no cursor to say where that is.
    NowhereYet,
    /// The phrase occurs, but not so many times.
    #[non_exhaustive]
    NoSuchMatch {
        /// The phrase.
        text: String,
        /// The match that was asked for.
        number: i64,
        /// How many there are.
        count: usize,
    },
    /// The phrase occurs, but not on that side of the cursor.
    #[non_exhaustive]
    NoFurtherMatch {
        /// The phrase.
        text: String,
        /// Whether the next match was asked for, or the previous.
        is_forward: bool,
        /// How many there are in all.
        count: usize,
    },
    /// The passage that is to end a range comes before the one that is to start it.
    #[non_exhaustive]
    OutOfOrder {
        /// The start, in plain words.
        start: String,
        /// The end.
        end: String,
    },
    /// A query has no answer in its scope.
    #[non_exhaustive]
    Within {
        /// The scope, in plain words.
        scope: String,
        /// What is missing there. Its counts are the scope's.
        error: Box<Error>,
    },
    /// A search names a scope that does not exist, and its words do not occur as one phrase either.
    #[non_exhaustive]
    NeitherReading {
        /// What is wrong with the scope.
        error: Box<Error>,
        /// The words as one phrase.
        text: String,
    },
    /// Some words of the request had no part in its reading, and could change the answer.
    #[non_exhaustive]
    Unheeded {
        /// Each run of them.
        words: Vec<String>,
        /// What the rest asks for, in plain words.
        understood: String,
    },
    /// No page has the label.
    #[non_exhaustive]
    NoSuchPage {
        /// What was asked for.
        label: String,
        /// The first and the last label, if pages are marked.
        pages: Option<(String, String)>,
    },
    /// A name is that of no character, or of several.
    #[non_exhaustive]
    NoOneSpeaker {
        /// The name.
        name: String,
        /// Whether several have it.
        is_shared: bool,
        /// Those who have it, or else those who speak most.
        speakers: Vec<String>,
    },
    /// There is speech of that kind, but not so many turns.
    #[non_exhaustive]
    NoSuchTurn {
        /// How many there are.
        count: usize,
    },
    /// The query is made of more than 100 others.
    TooManyParts,
    /// A scope, or the passages whose context is wanted, number more than 50,000.
    TooManyPassages,
    /// A section is wanted of a document with more than 500,000 headings.
    TooManyHeadings,
    /// There is no room for a list of the document's sentences or paragraphs.
    OutOfMemory,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.describe("the document", f)
    }
}

impl Error {
    /// The same error, with its counts known to be those of a scope.
    pub(crate) fn within(self, scope: &str) -> Self {
        match self {
            Self::OutOfRange { .. }
            | Self::Backwards { .. }
            | Self::PastTheEnd { .. }
            | Self::BeforeTheStart { .. }
            | Self::NoSuchSection { .. }
            | Self::NoSuchMatch { .. }
            | Self::NoSuchTurn { .. }
            | Self::NoFurtherMatch { .. } => Self::Within { scope: scope.to_owned(), error: self.into() },
            _ => self,
        }
    }

    fn describe(&self, whole: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let has = |count: &usize, noun: &dyn fmt::Display| format!("{whole} has {}", counted(count, noun));
        match self {
            Self::Declined(declined) => write!(f, "{declined}"),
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
                write!(f, "there is no section {}: {whole} has no headings", quoted(name))
            }
            Self::NoSuchSection { name, headings, count } => {
                write!(f, "there is no section {}. The headings are:", quoted(name))?;
                headings.iter().try_for_each(|heading| write!(f, "\n  {}", shown(heading)))?;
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
            Self::NowhereYet => {
                write!(f, "that needs the cursor of an earlier answer, to say where “this” is")
            }
            Self::NoSuchMatch { text, number, count } => {
                let (nth, end) = (number.unsigned_abs(), if *number < 0 { " from the end" } else { "" });
                write!(f, "there is no match {nth}{end} of {}: {}", quoted(text), has(count, &"match"))
            }
            Self::NoFurtherMatch { text, is_forward, count } => {
                let side = if *is_forward { "next" } else { "previous" };
                write!(f, "there is no {side} match of {}: {}", quoted(text), has(count, &"match"))
            }
            Self::OutOfOrder { start, end } => write!(f, "{start} comes after {end}"),
            Self::Within { scope, error } => {
                write!(f, "in {scope}, ")?;
                error.describe("that part", f)
            }
            Self::NeitherReading { error, text } => {
                write!(f, "{error}\nRead as one phrase, {} has no match either.", quoted(text))
            }
            Self::Unheeded { words, understood } => {
                let words = Vec::from_iter(words.iter().map(|it| quoted(it).to_string())).join(" or ");
                write!(
                    f,
                    "that would take no account of {words}. Leave it out to get {understood}, or reword it"
                )
            }
            Self::NoSuchPage { label, pages } => {
                write!(f, "there is no page {}: ", shown(label))?;
                match pages {
                    Some((first, last)) => {
                        write!(f, "the pages run from {} to {}", shown(first), shown(last))
                    }
                    None => write!(f, "this edition does not mark its pages. Ask by chapter, or search"),
                }
            }
            Self::NoOneSpeaker { name, is_shared, speakers } => {
                let (name, speakers) = (quoted(name), speakers.join(", "));
                match (is_shared, &*speakers) {
                    (true, _) => write!(f, "{name} could be any of these, so name one: {speakers}"),
                    (_, "") => {
                        write!(f, "no one is found to speak here. To search, ask for every mention of {name}")
                    }
                    _ => write!(f, "no speaker is called {name}. Those who speak most are {speakers}"),
                }
            }
            Self::NoSuchTurn { count } => {
                write!(f, "there is no such turn of speech: {}", has(count, &"such turn"))
            }
            Self::TooManyParts => write!(f, "a query may have at most {MOST_PARTS} parts"),
            Self::TooManyPassages => {
                write!(f, "that takes in more than {MOST_PASSAGES} passages: ask it of one part at a time")
            }
            Self::TooManyHeadings => {
                write!(f, "the document has more than {MOST_HEADINGS} headings: ask by line, or search")
            }
            Self::OutOfMemory => {
                write!(f, "there is not enough memory for so many sentences: ask by line or by word")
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
