//! Reads numbers of several words, as headings spell them.

use seams_text::words::{self, Word};

use crate::meaning::Meaning;

/// The number that `meanings` begin with, and how many of them it takes: "two hundred and forty first".
pub(crate) fn read(meanings: &[Meaning]) -> Option<(Meaning, usize)> {
    let word = |meaning: &Meaning| match *meaning {
        Meaning::Cardinal(n) => Some(Word::Cardinal(n)),
        Meaning::Ordinal(n) => Some(Word::Ordinal(n)),
        Meaning::And => Some(Word::And),
        _ => None,
    };
    words::number(meanings.iter().map_while(word)).map(|(number, length)| (number.into(), length))
}
