//! What the property tests share. Set `PROPTEST_CASES` and `SEAMS_SEED` for a longer run on other inputs.

use std::env;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

pub(crate) const WORDINGS: &str = include_str!("../data/wordings.txt");

/// A seeded run of this many cases, unless the environment says otherwise.
pub(crate) fn config(cases: u32) -> ProptestConfig {
    let seed = env::var("SEAMS_SEED").map_or(1, |seed| seed.parse().expect("SEAMS_SEED is a number"));
    let defaults = ProptestConfig::default();
    let cases = if env::var_os("PROPTEST_CASES").is_some() { defaults.cases } else { cases };
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(seed), failure_persistence: None, ..defaults }
}

/// A known wording, a jumble of their words and odd ones, or any characters at all.
pub(crate) fn request() -> impl Strategy<Value = String> {
    let odd = ["9223372036854775807", "99999999999999999999", "0", "-", "\"", "'", "’", "é", "İ", "\u{301}"];
    let words: Vec<_> = WORDINGS.split_whitespace().chain(odd.repeat(100)).collect();
    let spaced = (select(words), select(&[" ", " ", " ", ""][..]));
    let wordings: Vec<_> = WORDINGS.lines().flat_map(|row| row.split(" | ").skip(1)).collect();
    prop_oneof![
        2 => select(wordings).prop_map(String::from),
        5 => prop::collection::vec(spaced, 0..9)
            .prop_map(|words| words.iter().flat_map(|&(word, gap)| [word, gap]).collect()),
        1 => prop::collection::vec(any::<char>(), 0..20).prop_map(String::from_iter),
    ]
}
