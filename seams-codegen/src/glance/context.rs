//! The decisions, reduced to what a glance needs of them.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;
use seams_runtime::layout::{Action, NONE};
use seams_spec::Spec;
use seams_spec::alphabet::Alphabet;
use seams_spec::atoms::{Atom, Atoms};
use seams_spec::diagram::{Diagram, Node, NodeId};
use seams_spec::model::{CharsId, Pair, Side, Test};

use super::chars;
use super::odds::Odds;
use crate::decisions::{Starts, reduce};

/// An action and a next state. Rules that do the same need not be told apart at a glance.
pub(super) type Effect = (Action, u8);

/// What both sides need to know of the spec.
pub(super) struct Context<'a> {
    pub alphabet: &'a Alphabet,
    pub diagram: Diagram<Effect>,
    pub marks: Vec<Atom>,
    mark_ranges: Vec<RangeInclusive<u32>>,
    /// The marks that can open a pair.
    pub openers: Atoms,
    pub starts: Starts,
    /// For each mark, every node at which reading leftwards can end.
    pub turns: Vec<Vec<NodeId>>,
    /// The marks that can close one.
    pub closers: Atoms,
    /// The characters outside ASCII that are followed byte by byte.
    pub signs: Vec<char>,
    pub letters: Vec<char>,
    pub odds: Odds,
}

impl<'a> Context<'a> {
    pub(super) fn new(spec: &'a Spec) -> Self {
        let (alphabet, marks) = (&spec.automaton.alphabet, Vec::from_iter(spec.automaton.marks.iter()));
        let mut diagram = Diagram::default();
        let starts = reduce(spec, &mut diagram, |outcome| (outcome.action, outcome.next));
        let mark_ranges = alphabet.ranges().filter(|&(_, code)| spec.automaton.marks.has(code));
        let mark_ranges =
            mark_ranges.map(|(chars, _)| u32::from(*chars.start())..=u32::from(*chars.end())).collect();
        let of_pairs = |marks: fn(&Pair) -> CharsId| {
            spec.model
                .pairs
                .iter()
                .flat_map(|pair| alphabet.passing(Test::Chars(marks(pair))).iter())
                .collect()
        };
        let (openers, closers) = (of_pairs(|pair| pair.open), of_pairs(|pair| pair.close));
        let turns =
            (0..marks.len()).map(|mark| turns(&diagram, starts.iter().map(|starts| starts[mark]))).collect();
        let (signs, odds) = (chars::named_signs(spec), Odds::new(spec));
        let letters = chars::script_letters(spec, &odds.sample, &signs);
        Self { alphabet, diagram, marks, mark_ranges, openers, closers, starts, turns, signs, letters, odds }
    }

    /// A bit for each state, by its number modulo 64, in which a mark of no pair acts that is idle in most.
    pub(super) fn watchful_states(&self) -> u64 {
        let acts = |start| !matches!(self.diagram[start], Node::Leaf((Action::Continue, NONE)));
        let acting =
            |mark: usize| Vec::from_iter((0..self.starts.len()).filter(|&it| acts(self.starts[it][mark])));
        let unpaired =
            (0..self.marks.len()).filter(|&mark| !(self.openers | self.closers).has(self.marks[mark]));
        let are_few = |states: &Vec<usize>| !states.contains(&0) && 3 * states.len() <= self.starts.len();
        unpaired.map(acting).filter(are_few).flatten().fold(0, |bits, state| bits | 1 << (state % 64))
    }

    /// Whether a character outside ASCII that starts with `read` can be a mark.
    pub(super) fn may_start_a_mark(&self, read: &[u8]) -> bool {
        let len = read[0].leading_ones() as usize;
        if !(2..=4).contains(&len) || read[1..].iter().any(|byte| byte & 0xC0 != 0x80) {
            return false;
        }
        let known = read[1..]
            .iter()
            .fold(u32::from(read[0]) & 0x7F >> len, |bits, byte| bits << 6 | u32::from(byte & 0x3F));
        let unknown_bits = 6 * (len - read.len());
        let (lowest, highest) = (
            (known << unknown_bits).max([0x80, 0x800, 0x1_0000][len - 2]),
            ((known + 1) << unknown_bits) - 1,
        );
        self.mark_ranges.iter().any(|range| lowest.max(*range.start()) <= highest.min(*range.end()))
    }
}

/// Where reading leftwards from any of `starts` can end, in order.
fn turns(diagram: &Diagram<Effect>, starts: impl Iterator<Item = NodeId>) -> Vec<NodeId> {
    let mut seen: FxHashSet<NodeId> = starts.collect();
    let (mut turns, mut waiting) = (Vec::new(), Vec::from_iter(seen.iter().copied()));
    while let Some(node) = waiting.pop() {
        match &diagram[node] {
            Node::Read(Side::Before, edges) => {
                waiting.extend(edges.iter().map(|edge| edge.1).filter(|&next| seen.insert(next)))
            }
            _ => turns.push(node),
        }
    }
    turns.sort_unstable();
    turns
}
