//! Builds the automaton that reads leftwards. It gives the atoms that the nearest token can be.
//!
//! For a word it walks a trie of the listed words, backwards, so that the last few letters of
//! most words show that they are on no list that matters. With the one title `Mr`:
//!
//! ```text
//! said.   d              any unlisted word
//! her.    r, e           any unlisted word
//!  Mr.    r, M, space    the title
//! ```

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use seams_runtime::layout1::atom::{LINE, PARAGRAPH, SPACE};
use seams_spec::alphabet::Alphabet;
use seams_spec::atoms::{Atom, Atoms};
use seams_spec::diagram::Node;
use seams_spec::model::Side;

use super::context::Context;
use super::dfa::{self, Dfa, PARAGRAPH_END, SYMBOLS, Target};
use crate::intern::Interner;

/// A token's bytes, last first, less those already read.
type Unread<'a> = (&'a [u8], Atom);

/// For each state of the automaton of shapes, where the letters read so far lead from it.
type Endings = Vec<u8>;

/// The automaton, and what each of its results stands for. `None` if it is too large.
pub(super) fn build(context: &Context<'_>, bytes: usize) -> Option<(Dfa, Vec<Atoms>)> {
    let (alphabet, likeness) = (context.alphabet, likeness(context));
    let matters = |word: &str, atom: Atom| {
        let unlisted = alphabet.shape_atoms[alphabet.shape_state(word)];
        unlisted.is_none_or(|unlisted| likeness[usize::from(unlisted)] != likeness[usize::from(atom)])
    };
    let backwards = |text: &str, atom| (text.bytes().rev().collect::<Vec<u8>>(), atom);
    let words = alphabet
        .words
        .iter()
        .filter(|&(word, &atom)| matters(word, atom))
        .map(|(word, &atom)| backwards(word, atom));
    let chars = context.followed_nearby.iter().map(|&char| backwards(&char.to_string(), alphabet.code(char)));
    let [words, chars]: [BTreeSet<_>; 2] = [words.collect(), chars.collect()];
    let [words, chars] =
        [&words, &chars].map(|all| all.iter().map(|(bytes, atom)| (&bytes[..], *atom)).collect::<Vec<_>>());
    let (dfa, results, unlisted) = Default::default();
    let codes = std::array::from_fn(|byte| alphabet.code(char::from(byte as u8)));
    let mut builder = Builder { alphabet, codes, likeness: &likeness, dfa, results, unlisted };
    let start = builder.start(&words, &chars, bytes)?;
    builder.dfa.start = start;
    Some((builder.dfa, builder.results.items))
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

/// Groups sorted `tokens` by their next byte, and reads it.
fn by_next_byte<'a>(tokens: &[Unread<'a>]) -> Vec<(u8, Vec<Unread<'a>>)> {
    let groups = tokens.chunk_by(|a, b| a.0.first() == b.0.first());
    let read = |group: &[Unread<'a>]| group.iter().map(|&(bytes, atom)| (&bytes[1..], atom)).collect();
    groups.filter_map(|group| Some((*group[0].0.first()?, read(group)))).collect()
}

struct Builder<'a> {
    alphabet: &'a Alphabet,
    codes: [u8; 128],
    likeness: &'a [Atom],
    dfa: Dfa,
    results: Interner<Atoms>,
    /// The nodes for words that have left the trie.
    unlisted: FxHashMap<(Endings, usize), Target>,
}

impl Builder<'_> {
    fn result(&mut self, atoms: impl IntoIterator<Item = Atom>) -> Option<Target> {
        dfa::result(
            self.results.number(atoms.into_iter().map(|atom| self.likeness[usize::from(atom)]).collect()),
        )
    }

    fn start(&mut self, words: &[Unread<'_>], chars: &[Unread<'_>], bytes: usize) -> Option<Target> {
        let anything = self.result(self.alphabet.all().iter())?;
        let Some(more) = bytes.checked_sub(1) else { return Some(anything) };
        let mut targets = vec![anything; SYMBOLS];
        for (byte, code) in self.codes.into_iter().enumerate() {
            targets[byte] = match code {
                SPACE => self.result(Alphabet::gaps().iter())?,
                // This holds with one paragraph a line too.
                LINE => self.result([LINE, PARAGRAPH])?,
                code if code < self.alphabet.first_word => self.result([code])?,
                _ => anything,
            };
        }
        targets[PARAGRAPH_END] = targets[usize::from(b'\n')];
        self.letters(&mut targets, &(0..self.alphabet.shape_steps.len() as u8).collect(), words, more)?;
        for (byte, chars) in by_next_byte(chars) {
            targets[usize::from(byte)] = self.wide_char(&chars, anything, more)?;
        }
        self.dfa.node(anything, targets)
    }

    fn wide_char(&mut self, chars: &[Unread<'_>], anything: Target, bytes: usize) -> Option<Target> {
        if let [([], atom)] = chars {
            return self.result([*atom]);
        }
        let Some(more) = bytes.checked_sub(1) else { return Some(anything) };
        let mut targets = vec![anything; SYMBOLS];
        for (byte, chars) in by_next_byte(chars) {
            targets[usize::from(byte)] = self.wide_char(&chars, anything, more)?;
        }
        self.dfa.node(anything, targets)
    }

    /// `words` are the listed words that end in the letters read so far.
    fn word(&mut self, endings: &Endings, words: &[Unread<'_>], bytes: usize) -> Option<Target> {
        let unlisted = |state: &u8| self.alphabet.shape_atoms[usize::from(*state)];
        let any_so_ending =
            self.result(endings.iter().filter_map(unlisted).chain(words.iter().map(|&(_, atom)| atom)))?;
        let Some(more) = bytes.checked_sub(1) else { return Some(any_so_ending) };
        let listed = words.first().filter(|(unread, _)| unread.is_empty()).map(|&(_, atom)| atom);
        let just_this = self.result(listed.or(unlisted(&endings[0])))?;
        let mut targets = vec![any_so_ending; SYMBOLS];
        targets[..128].fill(just_this);
        targets[PARAGRAPH_END] = just_this;
        self.letters(&mut targets, endings, words, more)?;
        self.dfa.node(any_so_ending, targets)
    }

    /// Sets the target of each ASCII character that makes the word longer.
    fn letters(
        &mut self,
        targets: &mut [Target],
        endings: &Endings,
        words: &[Unread<'_>],
        bytes: usize,
    ) -> Option<()> {
        let Alphabet { shape_steps, first_word, .. } = self.alphabet;
        let longer =
            |class: usize| shape_steps.iter().map(|steps| endings[usize::from(steps[class])]).collect();
        let mut by_class = vec![None; shape_steps[0].len()];
        for (target, code) in targets.iter_mut().zip(self.codes).filter(|(_, code)| code >= first_word) {
            let class = usize::from(code - first_word);
            *target = by_class[class].or_else(|| self.unlisted_word(longer(class), bytes))?;
            by_class[class] = Some(*target);
        }
        for (byte, words) in by_next_byte(words).into_iter().filter(|(byte, _)| byte.is_ascii()) {
            let class = usize::from(self.codes[usize::from(byte)] - first_word);
            // A capital nearly always starts its word, and words in capitals would cost many rows.
            let bytes = if byte.is_ascii_uppercase() { bytes.min(1) } else { bytes };
            targets[usize::from(byte)] = self.word(&longer(class), &words, bytes)?;
        }
        Some(())
    }

    fn unlisted_word(&mut self, endings: Endings, bytes: usize) -> Option<Target> {
        let key = (endings, bytes);
        if let Some(&target) = self.unlisted.get(&key) {
            return Some(target);
        }
        let target = self.word(&key.0, &[], bytes)?;
        self.unlisted.insert(key, target);
        Some(target)
    }
}
