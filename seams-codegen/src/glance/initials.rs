//! Says what a word can be, from its first letters.
//!
//! Their shape tells most. Where the word touches an opening mark, the letters themselves can show
//! that it is on no list that matters there: `'Well` is no elision, as `'Twas` is.

use std::collections::BTreeSet;

use seams_spec::atoms::Atom;
use seams_spec::diagram::Node;

use super::context::Context;
use crate::completions::starting_words;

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
