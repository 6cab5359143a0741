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

use seams_runtime::layout1::Triggers;
use seams_spec::alphabet::Alphabet;

use super::dfa::{Dfa, Target, symbol};

/// Whether nothing happens in any state, given the results of the leftward and rightward automata.
pub(crate) type IsIdle<'a> = &'a dyn Fn(usize, usize) -> bool;

/// The flags of each byte: for blank-line paragraphs, then for one paragraph a line.
pub(crate) fn derive(alphabet: &Alphabet, before: &Dfa, after: &Dfa, is_idle: IsIdle<'_>) -> [[u8; 256]; 2] {
    let any_left = before.results(before.start);
    [false, true]
        .map(|by_line| Finder { before, after, is_idle, any_left: &any_left, by_line }.flags(alphabet))
}

struct Finder<'a> {
    before: &'a Dfa,
    after: &'a Dfa,
    is_idle: IsIdle<'a>,
    any_left: &'a [usize],
    by_line: bool,
}

impl Finder<'_> {
    fn flags(&self, alphabet: &Alphabet) -> [u8; 256] {
        let anchors = (0..=u8::MAX).filter(|&byte| !self.is_idle(self.any_left, self.read(byte)));
        let (narrow, wide): (Vec<u8>, Vec<u8>) = anchors.partition(u8::is_ascii);
        let is_idle_before =
            |&lead: &u8, next: u8| self.is_idle(self.any_left, self.after.step(self.read(lead), next.into()));
        let tails = (0x80..0xC0).filter(|&tail| wide.iter().all(|lead| is_idle_before(lead, tail)));
        let (letters, conditions) = self.quiet_letters(alphabet, &narrow);
        let mut flags = [0; 256];
        letters.into_iter().chain(tails).for_each(|byte| flags[usize::from(byte)] = Triggers::QUIET);
        wide.iter().for_each(|&byte| flags[usize::from(byte)] = Triggers::UNLESS_BEFORE);
        narrow.iter().zip(conditions).for_each(|(&byte, flag)| flags[usize::from(byte)] = flag);
        flags
    }

    /// Takes classes of ASCII word characters, the largest first, while that rules out more windows.
    fn quiet_letters(&self, alphabet: &Alphabet, anchors: &[u8]) -> (Vec<u8>, Vec<u8>) {
        let mut classes: BTreeMap<u8, Vec<u8>> = BTreeMap::new();
        (0..128).for_each(|byte| classes.entry(alphabet.code(byte.into())).or_default().push(byte));
        let mut classes: Vec<Vec<u8>> = classes.split_off(&alphabet.first_word).into_values().collect();
        classes.sort_by_key(|bytes| std::cmp::Reverse(bytes.len()));
        let ruled_out = |(quiet, flags): &(Vec<u8>, Vec<u8>)| {
            quiet.len() * flags.iter().filter(|&&flag| flag != Triggers::ALWAYS).count()
        };
        classes.iter().fold((vec![], vec![Triggers::ALWAYS; anchors.len()]), |best, class| {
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
            let options =
                [(self.any_left, Triggers::UNLESS_BEFORE), (&quiet_lefts, Triggers::UNLESS_BETWEEN)];
            let safe =
                options.iter().find(|(lefts, _)| rights.iter().all(|&right| self.is_idle(lefts, right)));
            safe.map_or(Triggers::ALWAYS, |&(_, flag)| flag)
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
