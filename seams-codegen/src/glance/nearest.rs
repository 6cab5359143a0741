//! Says what each token shows when it is the nearest on the left of a mark.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::BitOr;

use seams_runtime::layout::atom::{LINE, SPACE};
use seams_spec::atoms::{Atom, Atoms};
use seams_spec::diagram::Node;
use seams_spec::model::Side;

use super::context::Context;

/// What is known of the nearest token.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Nearest {
    /// The atoms that the nearest token can be, with one standing for all that are treated alike.
    pub atoms: Atoms,
    /// The marks that may be inside a phrase here.
    pub joints: Atoms,
    /// Whether its last character is known to be a line end.
    pub ends_a_line: bool,
}

impl Nearest {
    /// Whitespace whose last character has the code `last`.
    pub(super) fn ending_in(self, last: u8) -> Self {
        Self { ends_a_line: last == LINE, ..self }
    }
}

impl BitOr for Nearest {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self { atoms: self.atoms | other.atoms, joints: self.joints | other.joints, ends_a_line: false }
    }
}

/// What each token shows, if it is the nearest.
pub(super) struct Shown<'a> {
    /// By atom. For a word, that holds only if it is not in `words`.
    atoms: Vec<Nearest>,
    /// The words that show something else than their shape does.
    pub words: BTreeMap<&'a str, Nearest>,
}

impl<'a> Shown<'a> {
    pub(super) fn new(context: &Context<'a>) -> Self {
        let (alphabet, marks) = (context.alphabet, context.marks.iter().copied().collect::<Atoms>());
        let plain = |like| Nearest { atoms: Atoms::of(like), ..Nearest::default() };
        let mut atoms: Vec<Nearest> = likeness(context).into_iter().map(plain).collect();
        let mut words: BTreeMap<_, _> =
            alphabet.words.iter().map(|(word, &atom)| (word.as_str(), atoms[usize::from(atom)])).collect();
        for (phrase, &whole) in &alphabet.phrases {
            let (mut tokens, whole) = (alphabet.tokens(phrase).peekable(), atoms[usize::from(whole)]);
            while let Some((atom, token)) = tokens.next() {
                let joint =
                    |&(next, _): &(Atom, _)| Atoms::of(if next == SPACE { LINE } else { next }) & marks;
                let more =
                    tokens.peek().map_or(whole, |next| Nearest { joints: joint(next), ..Nearest::default() });
                let own = &mut atoms[usize::from(atom)];
                let shown = if atom < alphabet.first_word { own } else { words.entry(token).or_insert(*own) };
                *shown = *shown | more;
            }
        }
        atoms[usize::from(LINE)].joints = atoms[usize::from(SPACE)].joints;
        let unlisted =
            |word| alphabet.shape_atoms[alphabet.shape_state(word)].map(|atom| atoms[usize::from(atom)]);
        words.retain(|word, shown| unlisted(word) != Some(*shown));
        Self { atoms, words }
    }

    pub(super) fn any_of(&self, atoms: impl IntoIterator<Item = Atom>) -> Nearest {
        atoms.into_iter().fold(Nearest::default(), |all, atom| all | self.atoms[usize::from(atom)])
    }
}

/// For each atom, the lowest word that every automaton treats alike as the nearest token.
fn likeness(context: &Context<'_>) -> Vec<Atom> {
    let starts: BTreeSet<_> = context.starts.iter().flatten().collect();
    let mut behaviours = vec![Vec::new(); context.alphabet.examples.len()];
    for &start in starts {
        let Node::Read(Side::Before, edges) = &context.diagram[start] else { continue };
        for &(atoms, next) in edges {
            atoms.iter().for_each(|atom| behaviours[usize::from(atom)].push(next));
        }
    }
    let first_word = context.alphabet.first_word;
    let like = |atom: Atom| {
        (first_word..atom).find(|&other| behaviours[usize::from(other)] == behaviours[usize::from(atom)])
    };
    context.alphabet.all().iter().map(|atom| like(atom).unwrap_or(atom)).collect()
}
