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

use std::collections::{BTreeMap, BTreeSet};
use std::ops::BitOr;

use rustc_hash::FxHashMap;
use seams_runtime::layout1::atom::{LINE, PARAGRAPH, SPACE};
use seams_spec::alphabet::Alphabet;
use seams_spec::atoms::{Atom, Atoms};
use seams_spec::diagram::Node;
use seams_spec::model::Side;

use super::context::Context;
use super::dfa::{self, Dfa, PARAGRAPH_END, SYMBOLS, Target};
use crate::intern::Interner;

/// What the bytes before an anchor have shown.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Lookbehind {
    /// The atoms that the nearest token can be, with one standing for all that are treated alike.
    pub atoms: Atoms,
    /// The marks that may be inside a phrase here.
    pub joints: Atoms,
}

impl BitOr for Lookbehind {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self { atoms: self.atoms | other.atoms, joints: self.joints | other.joints }
    }
}

/// A token's bytes, last first, less those already read.
type Unread<'a> = (&'a [u8], Lookbehind);

/// For each state of the automaton of shapes, where the letters read so far lead from it.
type Endings = Vec<u8>;

/// What each token shows, if it is the nearest.
struct Shown<'a> {
    /// By atom. For a word, that holds only if it is not in `words`.
    atoms: Vec<Lookbehind>,
    /// The words that show something else than their shape does.
    words: BTreeMap<&'a str, Lookbehind>,
}

impl<'a> Shown<'a> {
    fn new(context: &Context<'a>) -> Self {
        let (alphabet, marks) = (context.alphabet, context.marks.iter().copied().collect::<Atoms>());
        let plain = |like| Lookbehind { atoms: Atoms::of(like), joints: Atoms::NONE };
        let mut atoms: Vec<Lookbehind> = likeness(context).into_iter().map(plain).collect();
        let mut words: BTreeMap<_, _> =
            alphabet.words.iter().map(|(word, &atom)| (word.as_str(), atoms[usize::from(atom)])).collect();
        for (phrase, &whole) in &alphabet.phrases {
            let (mut tokens, whole) = (alphabet.tokens(phrase).peekable(), atoms[usize::from(whole)]);
            while let Some((atom, token)) = tokens.next() {
                let joint =
                    |&(next, _): &(Atom, _)| Atoms::of(if next == SPACE { LINE } else { next }) & marks;
                let more = tokens
                    .peek()
                    .map_or(whole, |next| Lookbehind { atoms: Atoms::NONE, joints: joint(next) });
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

    fn any_of(&self, atoms: impl IntoIterator<Item = Atom>) -> Lookbehind {
        atoms.into_iter().fold(Lookbehind::default(), |all, atom| all | self.atoms[usize::from(atom)])
    }
}

/// The automaton, and what each of its results stands for. `None` if it is too large.
pub(super) fn build(context: &Context<'_>, bytes: usize) -> Option<(Dfa, Vec<Lookbehind>)> {
    let (alphabet, shown) = (context.alphabet, &Shown::new(context));
    let backwards = |text: &str, shown| (text.bytes().rev().collect::<Vec<u8>>(), shown);
    let words = shown.words.iter().map(|(word, &shown)| backwards(word, shown));
    let chars = context
        .followed_nearby
        .iter()
        .map(|&char| backwards(&char.to_string(), shown.any_of([alphabet.code(char)])));
    let [words, chars]: [BTreeSet<_>; 2] = [words.collect(), chars.collect()];
    let [words, chars] =
        [&words, &chars].map(|all| all.iter().map(|(bytes, shown)| (&bytes[..], *shown)).collect::<Vec<_>>());
    let (dfa, results, unlisted) = Default::default();
    let codes = std::array::from_fn(|byte| alphabet.code(char::from(byte as u8)));
    let mut builder = Builder { alphabet, codes, shown, dfa, results, unlisted };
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

fn or_any_of(shown: Lookbehind, words: &[Unread<'_>]) -> Lookbehind {
    words.iter().fold(shown, |all, &(_, shown)| all | shown)
}

/// Groups sorted `tokens` by their next byte, and reads it.
fn by_next_byte<'a>(tokens: &[Unread<'a>]) -> Vec<(u8, Vec<Unread<'a>>)> {
    let groups = tokens.chunk_by(|a, b| a.0.first() == b.0.first());
    let read = |group: &[Unread<'a>]| group.iter().map(|&(bytes, shown)| (&bytes[1..], shown)).collect();
    groups.filter_map(|group| Some((*group[0].0.first()?, read(group)))).collect()
}

struct Builder<'a> {
    alphabet: &'a Alphabet,
    codes: [u8; 128],
    shown: &'a Shown<'a>,
    dfa: Dfa,
    results: Interner<Lookbehind>,
    /// The nodes for words that have left the trie.
    unlisted: FxHashMap<(Endings, usize), Target>,
}

impl Builder<'_> {
    fn result(&mut self, shown: Lookbehind) -> Option<Target> {
        dfa::result(self.results.number(shown))
    }

    fn start(&mut self, words: &[Unread<'_>], chars: &[Unread<'_>], bytes: usize) -> Option<Target> {
        let anything = self.result(or_any_of(self.shown.any_of(self.alphabet.all().iter()), words))?;
        let Some(more) = bytes.checked_sub(1) else { return Some(anything) };
        let mut targets = vec![anything; SYMBOLS];
        for (byte, code) in self.codes.into_iter().enumerate() {
            targets[byte] = match code {
                SPACE => self.result(self.shown.any_of(Alphabet::gaps().iter()))?,
                // This holds with one paragraph a line too.
                LINE => self.result(self.shown.any_of([LINE, PARAGRAPH]))?,
                code if code < self.alphabet.first_word => self.result(self.shown.any_of([code]))?,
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
        if let [([], shown)] = chars {
            return self.result(*shown);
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
        let any_so_ending = or_any_of(self.shown.any_of(endings.iter().filter_map(unlisted)), words);
        let listed = words.first().filter(|(unread, _)| unread.is_empty()).map(|&(_, shown)| shown);
        let just_this = listed.unwrap_or_else(|| self.shown.any_of(unlisted(&endings[0])));
        let any_so_ending = self.result(any_so_ending)?;
        let Some(more) = bytes.checked_sub(1) else { return Some(any_so_ending) };
        let just_this = self.result(just_this)?;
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
