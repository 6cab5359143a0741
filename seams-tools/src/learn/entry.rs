//! A word that was learnt.

use serde::Serialize;

use crate::excerpt::Excerpt;

/// A word list that each built-in language makes public.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum List {
    /// Its stop never ends a sentence.
    Title,
    /// Its stop ends one only before a starter.
    Abbreviation,
    /// Its stop ends none before a number or lower case.
    Counter,
    /// With its capital it starts a sentence, and is no name.
    Starter,
}

impl List {
    pub(super) const ALL: [Self; 4] = [Self::Title, Self::Abbreviation, Self::Counter, Self::Starter];

    /// What specs call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Title => "title",
            Self::Abbreviation => "abbreviation",
            Self::Counter => "counter",
            Self::Starter => "starter",
        }
    }
}

/// A word for a list, and why.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Entry {
    /// The list.
    pub list: List,
    /// The word, less its last stop.
    pub word: String,
    /// How many seams of the texts it should mend.
    pub mends: usize,
    /// The counts behind it, in words.
    pub evidence: String,
    /// One of those seams. A starter has none.
    pub example: Option<Excerpt>,
}
