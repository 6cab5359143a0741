//! Finds the runs of tokens that are read as one word, plainly and over a whole text.
//!
//! A run that spells a phrase counts unless one that overlaps it has more tokens, or as many and starts
//! earlier. The runtime finds the same runs in its own way, from a mark outwards.

use std::cmp::Reverse;
use std::ops::Range;

use seams_runtime::layout::{MAX_PHRASE_SPAN, MAX_WORD};

/// A token as a phrase would spell it, if one can hold it, and its length in the text.
pub(crate) type Spelt<'a> = (Option<&'a str>, usize);

/// Each run of `tokens` that is a phrase, in order. `first_from` gives the first phrase, in the order
/// of strings, that is not before its argument.
pub(crate) fn find<'p>(
    tokens: &[Spelt<'_>],
    first_from: impl Fn(&String) -> Option<&'p String>,
) -> Vec<(Range<usize>, &'p String)> {
    let longest_from = |start: usize| {
        let (mut spelt, mut span, mut longest) = (String::new(), 0, None);
        for (index, &(token, len)) in tokens.iter().enumerate().skip(start) {
            span += len;
            let Some(token) = token.filter(|_| span <= MAX_PHRASE_SPAN) else { break };
            spelt.push_str(token);
            match first_from(&spelt) {
                Some(phrase) if *phrase == spelt => longest = Some((start..index + 1, phrase)),
                Some(phrase) if phrase.starts_with(&spelt) => {}
                _ => break,
            }
        }
        longest
    };
    let matches: Vec<_> = (0..tokens.len()).filter_map(longest_from).collect();
    let rank = |run: &Range<usize>| (run.len(), Reverse(run.start));
    let is_beaten = |index: usize, run: &Range<usize>| {
        let nearby =
            matches[index.saturating_sub(MAX_WORD)..].iter().take_while(|(other, _)| other.start < run.end);
        nearby.into_iter().any(|(other, _)| other.end > run.start && rank(other) > rank(run))
    };
    matches
        .iter()
        .enumerate()
        .filter(|(index, (run, _))| !is_beaten(*index, run))
        .map(|(_, it)| it.clone())
        .collect()
}

/// Puts one token in the place of each run.
pub(crate) fn join<T, P>(
    tokens: Vec<T>,
    runs: Vec<(Range<usize>, P)>,
    joined: impl Fn(Vec<T>, P) -> T,
) -> Vec<T> {
    let (mut rest, mut taken, mut all) = (tokens.into_iter(), 0, Vec::new());
    for (run, phrase) in runs {
        all.extend(rest.by_ref().take(run.start - taken));
        all.push(joined(rest.by_ref().take(run.len()).collect(), phrase));
        taken = run.end;
    }
    all.extend(rest);
    all
}
