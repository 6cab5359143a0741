//! Guesses how often each byte is met, so that the glance spends its rows on what is common.
//!
//! The only text at hand is the spec's own: its examples and its listed words. A wrong guess costs
//! speed or space, and can change no result.

use seams_spec::Spec;

/// A chance, as so many parts of [`CERTAIN`]. Integers give the same tables on every platform.
pub(super) type Chance = u64;
pub(super) const CERTAIN: Chance = 1 << 30;

pub(super) struct Odds {
    /// The spec's examples and listed words, joined.
    pub sample: String,
    pub of_bytes: [Chance; 256],
    /// The last letter of each sentence of the examples, backwards. Letters of several bytes are far
    /// commoner there than the odds of their bytes would make them.
    pub last_letters: Vec<Vec<u8>>,
}

impl Odds {
    pub(super) fn new(spec: &Spec) -> Self {
        let alphabet = &spec.automaton.alphabet;
        let examples =
            spec.model.rules.iter().flat_map(|rule| &rule.examples).map(|example| example.value.as_str());
        let sample: String = examples.clone().chain(alphabet.words.keys().map(String::as_str)).collect();
        let last_letter =
            |sentence: &str| sentence.chars().rfind(|&char| alphabet.code(char) >= alphabet.first_word);
        let last_letters = examples
            .flat_map(|example| example.split('|'))
            .filter_map(last_letter)
            .filter(|char| !char.is_ascii());
        let last_letters = last_letters.map(|char| char.to_string().bytes().rev().collect()).collect();
        Self { of_bytes: of_bytes(&sample), sample, last_letters }
    }
}

/// The chance of each byte, where one of its sort can stand.
fn of_bytes(sample: &str) -> [Chance; 256] {
    let mut counts = [0_u64; 256];
    sample.bytes().for_each(|byte| counts[usize::from(byte)] += 1);
    let total = |bytes: std::ops::Range<usize>| 20 + counts[bytes].iter().sum::<u64>();
    let (small_letters, tails, leads) = (total(0x61..0x7B), total(0x80..0xC0), total(0xC0..0x100));
    std::array::from_fn(|byte| match (byte as u8, counts[byte]) {
        (b' ' | b'\n' | b'\r', _) => CERTAIN / 2,
        (b'a'..=b'z', count) => CERTAIN * (count + 4) / small_letters,
        (b'A'..=b'Z' | b'0'..=b'9', _) => CERTAIN / 50,
        (0x80..0xC0, count) => CERTAIN * (3 * count + 4) / tails,
        (0xC0.., 0..3) => CERTAIN / 50,
        (0xC0.., count) => CERTAIN * count / leads,
        (_, count) => CERTAIN * (1 + 2 * count.min(20)) / 400,
    })
}
