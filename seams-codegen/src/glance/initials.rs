//! Says what a word can be, from its first letters.
//!
//! Their shape tells most. Where the word touches an opening mark, the letters themselves can show
//! that it is on no list that matters there: `'Well` is no elision, as `'Twas` is.

use std::collections::BTreeSet;

use seams_spec::alphabet::Alphabet;
use seams_spec::atoms::{Atom, Atoms};
use seams_spec::diagram::Node;

use super::context::Context;
use crate::intern::Interner;

/// Whether the word being read is on a list that matters.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) enum Listing {
    /// Its letters are not being compared.
    #[default]
    Unknown,
    Maybe,
    IfLonger,
    No,
}

impl Listing {
    /// Whether another letter can tell more.
    pub(super) fn is_open(self) -> bool {
        matches!(self, Self::Maybe | Self::IfLonger)
    }
}

/// How the listed words start that a mark treats otherwise than their shape.
#[derive(Default)]
pub(super) struct Initials {
    firsts: BTreeSet<u8>,
    /// First letters that are a whole word.
    singles: BTreeSet<u8>,
    /// Pooled, since a set for each first letter would cost a column for each letter.
    seconds: BTreeSet<u8>,
}

impl Initials {
    /// `None` unless the mark opens a pair and some list matters to it.
    pub(super) fn new(context: &Context<'_>, mark: usize) -> Option<Self> {
        if !context.openers.has(context.marks[mark]) {
            return None;
        }
        let alphabet = context.alphabet;
        let differ = |one: Atom, other: Atom| {
            context.turns[mark].iter().any(|&node| match &context.diagram[node] {
                Node::Read(_, edges) => edges.iter().any(|(atoms, _)| atoms.has(one) != atoms.has(other)),
                Node::Leaf(_) => false,
            })
        };
        let mut this = Self::default();
        for (word, atom) in starting_words(alphabet) {
            if alphabet.shape_atoms[alphabet.shape_state(word)].is_none_or(|unlisted| differ(atom, unlisted))
            {
                let bytes = word.as_bytes();
                this.firsts.insert(bytes[0]);
                match bytes.get(1) {
                    Some(&second) => this.seconds.insert(second),
                    None => this.singles.insert(bytes[0]),
                };
            }
        }
        (!this.firsts.is_empty()).then_some(this)
    }

    /// What is known once a letter follows `letters` others. Only one in ASCII has a `byte`.
    pub(super) fn after(&self, letters: usize, byte: Option<u8>) -> Listing {
        let Some(byte) = byte else { return Listing::Unknown };
        match letters {
            0 if self.singles.contains(&byte) => Listing::Maybe,
            0 if self.firsts.contains(&byte) => Listing::IfLonger,
            1 if self.seconds.contains(&byte) => Listing::Unknown,
            2.. => Listing::Unknown,
            _ => Listing::No,
        }
    }
}

/// For each state of the automaton of shapes, the atoms of the words that pass through it.
pub(super) struct Completions {
    unlisted: Vec<Atoms>,
    all: Vec<Atoms>,
}

impl Completions {
    pub(super) fn new(alphabet: &Alphabet) -> Self {
        let unlisted: Vec<Atoms> =
            (0..alphabet.shape_steps.len()).map(|it| unlisted(alphabet, it as u8)).collect();
        let mut all = unlisted.clone();
        for (word, atom) in starting_words(alphabet) {
            let mut state = 0;
            for class in word.chars().map(|char| alphabet.code(char) - alphabet.first_word) {
                state = usize::from(alphabet.shape_steps[state][usize::from(class)]);
                all[state] = all[state] | Atoms::of(atom);
            }
        }
        Self { unlisted, all }
    }

    /// A word on no list that matters counts as unlisted.
    pub(super) fn atoms(&self, shape: u8, listing: Listing) -> Atoms {
        (if listing == Listing::No { &self.unlisted } else { &self.all })[usize::from(shape)]
    }
}

/// Each listed word, and the first word of each phrase, with the atom that it may stand for.
fn starting_words(alphabet: &Alphabet) -> impl Iterator<Item = (&str, Atom)> {
    let firsts =
        alphabet.phrases.iter().filter_map(|(phrase, &atom)| Some((alphabet.tokens(phrase).next()?.1, atom)));
    alphabet.words.iter().map(|(word, &atom)| (word.as_str(), atom)).chain(firsts)
}

fn unlisted(alphabet: &Alphabet, first: u8) -> Atoms {
    let mut states = Interner::default();
    let mut done = states.number(first);
    while let Some(&state) = states.items.get(done) {
        alphabet.shape_steps[usize::from(state)].iter().for_each(|&next| _ = states.number(next));
        done += 1;
    }
    states.items.iter().filter_map(|&state| alphabet.shape_atoms[usize::from(state)]).collect()
}
