//! Looks for witnesses among characters and phrases that two specs cut into different tokens.
//!
//! Such a character may be part of a word in one and stand alone in the other. No joint alphabet of
//! tokens holds it, so nothing is proved here: it is tried in the shortest text of each rule.

use seams_spec::search::{Dispute, Found, TooLarge, rule_texts};
use seams_spec::witness::is_visible;

use super::version::{Version, differ_on};

/// How many samples of a dispute are tried.
const TRIED: usize = 12;

pub(super) fn witnesses(
    versions: &[Version; 2],
    disputes: &[Dispute],
) -> Result<Vec<(Dispute, Option<Found>)>, TooLarge> {
    if disputes.is_empty() {
        return Ok(Vec::new());
    }
    let [old, new] = versions.each_ref().map(|version| rule_texts(&version.spec));
    let mut texts: Vec<Vec<u8>> = old?.into_iter().chain(new?).flatten().map(|found| found.text).collect();
    // Only a text that the specs agree on can show that the character is the cause.
    texts.extend(texts.clone().into_iter().map(|text| [b"X ", &text[..], b" X"].concat()));
    texts.extend([Vec::new(), b". X".into()]);
    texts.retain(|text| !differ_on(versions, text));
    Ok(disputes.iter().map(|dispute| (dispute.clone(), witness(versions, dispute, &texts))).collect())
}

/// A few of the phrases, or of the characters from different stretches, those that can be seen first.
pub(super) fn samples(dispute: &Dispute) -> Vec<String> {
    let mut chars: Vec<char> = dispute.chars.iter().map(|chars| *chars.start()).collect();
    chars.sort_by_key(|&char| !is_visible(char));
    chars.iter().map(char::to_string).chain(dispute.phrases.iter().cloned()).take(TRIED).collect()
}

fn witness(versions: &[Version; 2], dispute: &Dispute, texts: &[Vec<u8>]) -> Option<Found> {
    let samples = samples(dispute);
    let trials = texts.iter().flat_map(|text| samples.iter().flat_map(|sample| variants(text, sample)));
    trials.filter(|found| differ_on(versions, &found.text)).min_by_key(|found| found.text.len())
}

/// `text` with `sample` put before each of its characters, in place of each, and at the end.
fn variants(text: &[u8], sample: &str) -> Vec<Found> {
    let is_continuation = |at: usize| text.get(at).is_some_and(|byte| byte & 0xC0 == 0x80);
    let borders: Vec<usize> = (0..=text.len()).filter(|&at| !is_continuation(at)).collect();
    let replaced = borders.iter().map(|&at| at..at).chain(borders.windows(2).map(|two| two[0]..two[1]));
    let variant = |old: std::ops::Range<usize>| Found {
        text: [&text[..old.start], sample.as_bytes(), &text[old.end..]].concat(),
        mark: old.start..old.start + sample.len(),
        is_shortest: false,
    };
    replaced.map(variant).collect()
}
