//! Says what a word can turn out to be, from the shape of its start.

use seams_spec::alphabet::Alphabet;
use seams_spec::atoms::{Atom, Atoms};

use crate::intern::Interner;

/// For each state of the automaton of shapes, the atoms of the words that pass through it.
pub(crate) struct Completions {
    pub unlisted: Vec<Atoms>,
    pub all: Vec<Atoms>,
}

impl Completions {
    pub(crate) fn new(alphabet: &Alphabet) -> Self {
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
}

/// Each listed word, and the first word of each phrase, with the atom that it may stand for.
pub(crate) fn starting_words(alphabet: &Alphabet) -> impl Iterator<Item = (&str, Atom)> {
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
