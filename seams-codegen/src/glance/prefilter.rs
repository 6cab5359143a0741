//! Derives the prefilter's triggers: the bytes at which something can happen, and the neighbours that show
//! that it will not. In English those leave out wrapped lines and apostrophes within words.
//!
//! A byte is an anchor unless the glance is idle, in every state, whatever lies around it. Then word
//! characters are made *quiet* while that lets anchors be passed over:
//!
//! ```text
//! didn't\nmind.    `'` between letters, and `\n` before one, are idle: they are ruled out
//!            ^     `.` can split even before a letter: it always needs a look
//! ```

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;
use seams_runtime::layout::{Section, Verdict, trigger};
use seams_spec::alphabet::Alphabet;

use super::context::Context;
use super::dfa::{Dfa, Target, symbol};
use super::digest::Digest;
use super::verdicts::is_idle;
use super::wide::{self, Lead};
use crate::sections::Sections;

/// The flags of each byte: for blank-line paragraphs, then for one paragraph a line.
type Triggers = [[u8; 256]; 2];

pub(crate) struct Prefilter {
    triggers: Triggers,
    /// For all but the `watchful` states. Without these, one kind of dialog would make every comma an anchor.
    pub calm_triggers: Triggers,
    pub watchful: u64,
}

impl Prefilter {
    pub(super) fn new(context: &Context<'_>, digest: &Digest, rows: &[Vec<Verdict>]) -> Self {
        let (watchful, triggers) = (context.watchful_states(), derive(context, digest, rows, 0));
        let calm_triggers = if watchful == 0 { triggers } else { derive(context, digest, rows, watchful) };
        Self { triggers, calm_triggers, watchful }
    }

    pub(crate) fn write(&self, sections: &mut Sections) {
        sections
            .put(Section::Triggers, self.triggers.as_flattened())
            .put(Section::CalmTriggers, self.calm_triggers.as_flattened())
            .put(Section::WatchfulStates, &self.watchful.to_le_bytes());
    }
}

/// The triggers for all but the states that are `left_out`.
fn derive(context: &Context<'_>, digest: &Digest, rows: &[Vec<Verdict>], left_out: u64) -> Triggers {
    let is_quiet = |(state, &verdict): (usize, _)| left_out >> (state % 64) & 1 == 1 || is_idle(verdict);
    let idle = Vec::from_iter(rows.iter().map(|row| row.iter().enumerate().all(is_quiet)));
    let Digest { before, after, matrix } = digest;
    let is_idle = &|left: usize, right: usize| idle[usize::from(matrix[left][right])];
    let any_left = before.results(before.start);
    let finder = |by_line| Finder { before, after, is_idle, any_left: &any_left, by_line };
    let wide = finder(false).wide_flags(context);
    [false, true].map(|by_line| finder(by_line).with_ascii(wide, context.alphabet))
}

struct Finder<'a> {
    before: &'a Dfa,
    after: &'a Dfa,
    /// Whether nothing happens, given the results of the two automata.
    is_idle: &'a dyn Fn(usize, usize) -> bool,
    any_left: &'a [usize],
    by_line: bool,
}

/// How often a byte stands beside a mark or is one, roughly, in any prose that has it.
fn weight(byte: u8) -> usize {
    if byte.is_ascii_lowercase() || matches!(byte, b'\n' | b'\r') { 8 } else { 1 }
}

impl Finder<'_> {
    fn wide_flags(&self, context: &Context<'_>) -> [u8; 256] {
        let mut known = FxHashMap::default();
        let mut loud_after = |read: &[u8]| {
            let from = read.iter().fold(self.after.start, |at, &byte| self.after.step(at, byte.into()));
            let is_loud = |&tail: &u8| {
                let target = self.after.step(from, tail.into());
                *known.entry(target).or_insert_with(|| !self.is_idle(self.any_left, target))
                    && context.may_start_a_mark(&[read, &[tail]].concat())
            };
            Vec::from_iter((0x80..0xC0).filter(is_loud))
        };
        let mut leads = Vec::new();
        for byte in 0xC2..=0xF4 {
            let mut seconds = Vec::new();
            for second in loud_after(&[byte]) {
                seconds.push((second, if byte >= 0xE0 { loud_after(&[byte, second]) } else { Vec::new() }));
            }
            leads.extend((!seconds.is_empty()).then_some(Lead { byte, seconds }));
        }
        wide::flags(&leads, &context.odds.sample)
    }

    fn with_ascii(&self, mut flags: [u8; 256], alphabet: &Alphabet) -> [u8; 256] {
        let anchors: Vec<u8> =
            (0..128).filter(|&byte| !self.is_idle(self.any_left, self.read(byte))).collect();
        let (letters, conditions) = self.quiet_letters(alphabet, &anchors);
        letters.into_iter().for_each(|byte| flags[usize::from(byte)] = trigger::QUIET);
        anchors.iter().zip(conditions).for_each(|(&byte, flag)| flags[usize::from(byte)] = flag);
        flags
    }

    /// Takes classes of ASCII word characters, the commonest first, while that rules out more anchors.
    fn quiet_letters(&self, alphabet: &Alphabet, anchors: &[u8]) -> (Vec<u8>, Vec<u8>) {
        let mut classes: BTreeMap<u8, Vec<u8>> = BTreeMap::new();
        (0..128).for_each(|byte| classes.entry(alphabet.code(byte.into())).or_default().push(byte));
        let mut classes: Vec<Vec<u8>> = classes.split_off(&alphabet.first_word).into_values().collect();
        let total = |bytes: &[u8]| bytes.iter().copied().map(weight).sum::<usize>();
        classes.sort_by_key(|bytes| std::cmp::Reverse(total(bytes)));
        let ruled_out = |(quiet, flags): &(Vec<u8>, Vec<u8>)| {
            let passed = anchors.iter().zip(flags).filter(|&(_, &flag)| flag != trigger::ALWAYS);
            total(quiet) * passed.map(|(&anchor, _)| weight(anchor)).sum::<usize>()
        };
        classes.iter().fold((vec![], vec![trigger::ALWAYS; anchors.len()]), |best, class| {
            let quiet = [&best.0[..], class].concat();
            let flags = self.weakest_flags(anchors, &quiet);
            let wider = (quiet, flags);
            if ruled_out(&wider) > ruled_out(&best) { wider } else { best }
        })
    }

    /// The weakest flag that is safe for each anchor.
    fn weakest_flags(&self, anchors: &[u8], quiet: &[u8]) -> Vec<u8> {
        let on_quiet =
            |dfa: &Dfa, from| quiet.iter().map(|&byte| dfa.step(from, byte.into())).collect::<BTreeSet<_>>();
        let lefts =
            on_quiet(self.before, self.before.start).into_iter().flat_map(|left| self.before.results(left));
        let quiet_lefts: Vec<usize> = lefts.collect::<BTreeSet<_>>().into_iter().collect();
        let flag = |&anchor: &u8| {
            let rights = on_quiet(self.after, self.read(anchor));
            let options = [(self.any_left, trigger::UNLESS_BEFORE), (&quiet_lefts, trigger::UNLESS_BETWEEN)];
            let safe =
                options.iter().find(|(lefts, _)| rights.iter().all(|&right| self.is_idle(lefts, right)));
            safe.map_or(trigger::ALWAYS, |&(_, flag)| flag)
        };
        anchors.iter().map(flag).collect()
    }

    fn read(&self, anchor: u8) -> Target {
        self.after.step(self.after.start, symbol(anchor, self.by_line))
    }

    fn is_idle(&self, lefts: &[usize], right: Target) -> bool {
        self.after
            .results(right)
            .into_iter()
            .all(|right| lefts.iter().all(|&left| (self.is_idle)(left, right)))
    }
}
