//! The limits that can be checked by counting what is written, before any work is done on it.

use super::names::Named;
use super::parts::Parts;
use crate::fault::{Code, Fault};
use crate::source::{Span, Text};

/// States and pairs are numbered in a byte.
pub(crate) const MAX_STATES: usize = 250;
pub(crate) const MAX_RULES: usize = 1000;
pub(crate) const MAX_ENTRIES: usize = 50_000;

const MAX_PATTERN: usize = 10_000;

/// Each limit that `parts` passes, at the first thing that is too much.
pub(super) fn check(parts: &Parts) -> Vec<Fault> {
    let families = parts.pairs.iter().flat_map(|(_, pair)| &pair.families);
    let entries = || parts.words.iter().flat_map(|(_, entries)| entries);
    let bytes = |text: &Text| text.value.len();
    let one_pattern = parts.patterns().find(|text| bytes(text) > MAX_PATTERN);
    let faults = [
        count("classes", 32, &parts.classes),
        count("shapes", 64, &parts.shapes),
        count("word lists", 1000, &parts.words),
        count("kinds", 1000, &parts.kinds),
        count("pairs", 100, &parts.pairs),
        count("states", MAX_STATES, &parts.states),
        count("groups", 100, &parts.groups),
        count("rules", MAX_RULES, &parts.rules),
        count("laws", 200, &parts.laws),
        total("families, counting each pair's", 400, families, |_| 1),
        total("entries in its word lists", MAX_ENTRIES, entries(), |_| 1),
        total("bytes in its word lists", 500_000, entries(), bytes),
        total("bytes of patterns", 100_000, parts.patterns(), |text| text.value.len().max(1)),
        total("Unicode properties such as `\\p{L}`", 500, parts.patterns(), properties),
        one_pattern.map(|text| too_many("bytes in one pattern", MAX_PATTERN, text.span)),
    ];
    faults.into_iter().flatten().collect()
}

pub(super) fn too_many(what: &str, most: usize, span: Span) -> Fault {
    Fault::new(Code::Limit, format!("a spec may have at most {most} {what}"))
        .at(span, "this passes the limit")
}

fn count<T>(what: &str, most: usize, named: &Named<T>) -> Option<Fault> {
    named.get(most).map(|(name, _)| too_many(what, most, name.span))
}

fn total<'a>(
    what: &str,
    most: usize,
    mut texts: impl Iterator<Item = &'a Text>,
    weigh: fn(&Text) -> usize,
) -> Option<Fault> {
    let mut sum = 0;
    let last_straw = texts.find(|text| {
        sum += weigh(text);
        sum > most
    });
    last_straw.map(|text| too_many(what, most, text.span))
}

/// A few bytes each, they stand for hundreds of ranges.
fn properties(text: &Text) -> usize {
    text.value.as_bytes().windows(2).filter(|two| two[0] == b'\\' && b"pPwWdD".contains(&two[1])).count()
}
