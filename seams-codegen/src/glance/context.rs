//! The decisions, reduced to what a glance needs of them.

use std::collections::BTreeSet;

use seams_runtime::layout1::Action;
use seams_spec::Spec;
use seams_spec::alphabet::Alphabet;
use seams_spec::atoms::{Atom, Atoms};
use seams_spec::diagram::{Diagram, Node, NodeId};
use seams_spec::model::{Side, Test};

use crate::decisions::{Starts, reduce};

/// An action and a next state. Rules that do the same need not be told apart at a glance.
pub(super) type Effect = (Action, u8);

/// What both sides need to know of the spec.
pub(super) struct Context<'a> {
    pub alphabet: &'a Alphabet,
    pub diagram: Diagram<Effect>,
    pub marks: Vec<Atom>,
    /// The marks that can open a pair.
    pub openers: Atoms,
    pub starts: Starts,
    /// For each mark, every node at which reading leftwards can end.
    pub turns: Vec<Vec<NodeId>>,
    /// The characters outside ASCII that are followed byte by byte as a mark.
    pub followed: Vec<char>,
    /// Those that are followed beside one too.
    pub followed_nearby: Vec<char>,
}

impl<'a> Context<'a> {
    pub(super) fn new(spec: &'a Spec) -> Self {
        let (alphabet, marks) = (&spec.automaton.alphabet, spec.automaton.marks.iter().collect());
        let mut diagram = Diagram::default();
        let starts = reduce(spec, &mut diagram, |outcome| (outcome.action, outcome.next));
        let openers = spec
            .model
            .pairs
            .iter()
            .flat_map(|pair| alphabet.passing(Test::Chars(pair.open)).iter())
            .collect();
        let followed = followed_chars(spec);
        let followed_nearby = largest_family(&followed);
        let mut this =
            Self { alphabet, diagram, marks, openers, starts, turns: vec![], followed, followed_nearby };
        for mark in 0..this.marks.len() {
            let starts: BTreeSet<NodeId> = this.starts.iter().map(|starts| starts[mark]).collect();
            let turns: BTreeSet<NodeId> =
                starts.iter().flat_map(|&start| this.turns_from(start, alphabet.all())).collect();
            this.turns.push(turns.into_iter().collect());
        }
        this
    }

    /// Where reading leftwards from `start` can end, if the nearest token is one of `nearest`.
    pub(super) fn turns_from(&self, start: NodeId, nearest: Atoms) -> Vec<NodeId> {
        let (mut turns, mut seen, mut waiting) = (Vec::new(), BTreeSet::new(), vec![(start, nearest)]);
        while let Some((node, possible)) = waiting.pop() {
            let Node::Read(Side::Before, edges) = &self.diagram[node] else {
                turns.push(node);
                continue;
            };
            let taken = edges.iter().filter(|&&(atoms, next)| atoms.meets(possible) && seen.insert(next));
            waiting.extend(taken.map(|&(_, next)| (next, self.alphabet.all())));
        }
        turns
    }
}

/// Characters from atoms that have few, marks first: those are what a spec names one by one.
fn followed_chars(spec: &Spec) -> Vec<char> {
    const FEW: usize = 4;
    const MOST: usize = 24;
    let alphabet = &spec.automaton.alphabet;
    let mut chars = vec![Vec::new(); 256];
    for (run, code) in alphabet.ranges() {
        chars[usize::from(code)].extend(run.filter(|char| !char.is_ascii()).take(FEW + 1));
    }
    let alone = alphabet.all() - Alphabet::gaps() - (alphabet.first_word..=u8::MAX).collect();
    let atoms = (alone & spec.automaton.marks).iter().chain((alone - spec.automaton.marks).iter());
    atoms
        .map(|atom| &chars[usize::from(atom)])
        .filter(|chars| chars.len() <= FEW)
        .flatten()
        .take(MOST)
        .copied()
        .collect()
}

/// The most characters that differ only in their last byte. Each other start costs many rows.
fn largest_family(chars: &[char]) -> Vec<char> {
    let family =
        |one: &char| chars.iter().copied().filter(|&other| other as u32 >> 6 == *one as u32 >> 6).collect();
    chars.iter().map(family).max_by_key(Vec::len).unwrap_or_default()
}
