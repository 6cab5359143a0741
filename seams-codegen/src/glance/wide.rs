//! Fits the marks outside ASCII into the prefilter's three sets, so that few letters pass with them.
//!
//! A spec may have the stops of every script, and the sets cannot tell them all from the letters that start
//! as they do. So the sets are spent on the spec's own script, and the first bytes of others always need a look.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use seams_runtime::layout::wide;

/// Signs that texts in any language have, whether or not a spec's sample does.
const COMMON: &str = "\u{A0}–—…";

/// A byte that starts marks outside ASCII.
pub(super) struct Lead {
    pub byte: u8,
    /// The bytes that can follow it in one, each with those that can follow both.
    pub seconds: Vec<(u8, Vec<u8>)>,
}

/// The flags of the bytes outside ASCII that rule out most of `sample`.
pub(super) fn flags(leads: &[Lead], sample: &str) -> [u8; 256] {
    let mut counts = Sample::new();
    for char in sample.chars().chain(COMMON.chars()).filter(|char| !char.is_ascii()) {
        let mut bytes = [0; 4];
        char.encode_utf8(&mut bytes);
        *counts.entry([bytes[0], bytes[1], bytes[2]]).or_default() += 1;
    }
    let mut leads = Vec::from_iter(leads);
    leads.sort_by_cached_key(|lead| Reverse(count(&counts, |bytes| bytes[0] == lead.byte)));
    let choices =
        leads.iter().flat_map(|own| [false, true].map(|is_narrow| fit(&leads, own, is_narrow, &counts)));
    choices.min_by_key(|flags| passing(flags, &counts)).unwrap_or([0; 256])
}

/// How many characters start with each three bytes.
type Sample = BTreeMap<[u8; 3], usize>;

/// Gives `own` the sets of its own: if `is_narrow`, only for the second bytes that it has in the sample. Each
/// other lead then joins the shared set if that does more good than harm.
fn fit(leads: &[&Lead], own: &Lead, is_narrow: bool, sample: &Sample) -> [u8; 256] {
    let mut flags = [0; 256];
    leads.iter().for_each(|lead| flags[usize::from(lead.byte)] = wide::ALWAYS);
    flags[usize::from(own.byte)] = if own.byte < 0xE0 { wide::OWN_OF_TWO } else { wide::OWN };
    for (second, thirds) in &own.seconds {
        if is_narrow && count(sample, |bytes| bytes[..2] == [own.byte, *second]) == 0 {
            set(&mut flags, [own.byte, *second], wide::SHARED);
        } else {
            set(&mut flags, [*second], wide::OWN);
            set(&mut flags, thirds.iter().copied(), wide::THIRD);
        }
    }
    leads.iter().filter(|lead| lead.byte != own.byte).fold(flags, |flags, lead| {
        let mut shared = flags;
        shared[usize::from(lead.byte)] = wide::SHARED;
        set(&mut shared, lead.seconds.iter().map(|&(second, _)| second), wide::SHARED);
        if passing(&shared, sample) < passing(&flags, sample) { shared } else { flags }
    })
}

fn set(flags: &mut [u8; 256], bytes: impl IntoIterator<Item = u8>, flag: u8) {
    bytes.into_iter().for_each(|byte| flags[usize::from(byte)] |= flag);
}

fn count(sample: &Sample, is_wanted: impl Fn([u8; 3]) -> bool) -> usize {
    sample.iter().filter(|&(&bytes, _)| is_wanted(bytes)).map(|(_, count)| count).sum()
}

/// How many characters of `sample` need a look.
fn passing(flags: &[u8; 256], sample: &Sample) -> usize {
    count(sample, |bytes| {
        let [lead, second, third] = bytes.map(|byte| flags[usize::from(byte)]);
        let fits_own = lead & wide::OWN_OF_TWO != 0 || lead & wide::OWN != 0 && third & wide::THIRD != 0;
        lead == wide::ALWAYS || lead & second & wide::SHARED != 0 || second & wide::OWN != 0 && fits_own
    })
}
