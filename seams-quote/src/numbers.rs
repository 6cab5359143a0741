//! Reads numbers of several words, as headings spell them.

use seams_text::{HeadingWord as Word, spoken_number};

use crate::meaning::Meaning;

/// The number that `meanings` begin with, and how many of them it takes: "two hundred and forty first".
pub(crate) fn read(meanings: &[Meaning]) -> Option<(Meaning, usize)> {
    let word = |meaning: &Meaning| match *meaning {
        Meaning::Cardinal(n) => Some(Word::Cardinal(n)),
        Meaning::Ordinal(n) => Some(Word::Ordinal(n)),
        Meaning::And => Some(Word::And),
        _ => None,
    };
    let (number, length) = spoken_number(meanings.iter().map_while(word))?;
    Some((Meaning::of_heading(number)?, length))
}
