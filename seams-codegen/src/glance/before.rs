//! Builds the automaton that reads leftwards. It gives the atoms that the nearest tokens can be.
//!
//! For a word it walks a trie of the listed words, backwards, so that the last few letters of
//! most words show that they are on no list that matters. Past whitespace or a closing mark it reads
//! one more character. With the one title `Mr`:
//!
//! ```text
//! said.   d              any unlisted word
//! her.    r, e           any unlisted word
//!  Mr.    r, M, space    the title
//! , "     space, comma   a space, and before it a comma
//! ```

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use seams_runtime::layout::Gap;
use seams_runtime::layout::atom::{LINE, PARAGRAPH, SPACE};
use seams_spec::alphabet::Alphabet;
use seams_spec::atoms::{Atom, Atoms};
use seams_spec::model::Test;

use super::chars::{CharNode, CharTrie, Direction, largest_block};
use super::context::Context;
use super::dfa::{self, Dfa, PARAGRAPH_END, SAME, SYMBOLS, Target};
use super::nearest::{Nearest, Shown};
use crate::intern::Interner;

/// What the bytes before an anchor have shown.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Lookbehind {
    pub nearest: Nearest,
    /// The atoms that the token before that can be.
    pub second: Atoms,
}

/// A word's bytes, last first, less those already read.
type Unread<'a> = (&'a [u8], Nearest);

/// For each state of the automaton of shapes, where the letters read so far lead from it.
type Endings = Vec<u8>;

/// How far a word has been read, backwards.
#[derive(Clone, Copy)]
struct Tail<'a> {
    /// The number of its [`Endings`].
    endings: usize,
    /// The listed words that end in those bytes.
    words: &'a [Unread<'a>],
    /// How many more bytes may be read.
    bytes: usize,
}

/// The automaton, and what each of its results stands for. `None` if it is too large.
pub(super) fn build(
    context: &Context<'_>,
    bytes: usize,
    extra: usize,
    letters: &[char],
) -> Option<(Dfa, Vec<Lookbehind>)> {
    let (alphabet, shown) = (context.alphabet, &Shown::new(context));
    let words: BTreeSet<(Vec<u8>, _)> =
        shown.words.iter().map(|(word, &shown)| (word.bytes().rev().collect(), shown)).collect();
    let words: Vec<Unread<'_>> = words.iter().map(|(bytes, shown)| (&bytes[..], *shown)).collect();
    let signs = if letters.is_empty() { largest_block(&context.signs) } else { context.signs.clone() };
    let chars = &CharTrie::new(alphabet, &signs, letters, Direction::Backwards);
    let (dfa, results, endings, unlisted) = Default::default();
    let codes = std::array::from_fn(|byte| alphabet.code(char::from(byte as u8)));
    let anything = or_any_of(shown.any_of(alphabet.all().iter()), &words);
    let mut builder =
        Builder { context, codes, shown, chars, anything, extra, dfa, results, endings, unlisted };
    let endings = builder.endings.number((0..alphabet.shape_steps.len() as u8).collect());
    builder.dfa.start = builder.start(Tail { endings, words: &words, bytes: bytes + extra })?;
    Some((builder.dfa, builder.results.items))
}

fn or_any_of(shown: Nearest, words: &[Unread<'_>]) -> Nearest {
    words.iter().fold(shown, |all, &(_, shown)| all | shown)
}

/// Those of the sorted `words` whose next byte is `byte`, with it read.
fn going_on<'a>(words: &[Unread<'a>], byte: u8) -> Vec<Unread<'a>> {
    let later = &words[words.partition_point(|(bytes, _)| bytes.first() < Some(&byte))..];
    later.iter().map_while(|&(bytes, shown)| Some((bytes.strip_prefix(&[byte])?, shown))).collect()
}

struct Builder<'a> {
    context: &'a Context<'a>,
    codes: [u8; 128],
    shown: &'a Shown<'a>,
    chars: &'a CharTrie,
    anything: Nearest,
    /// How many of the bytes are only for letters outside ASCII.
    extra: usize,
    dfa: Dfa,
    results: Interner<Lookbehind>,
    endings: Interner<Endings>,
    /// The nodes for words that have left the trie: by endings, bytes left and place in a character.
    unlisted: FxHashMap<(usize, usize, Place), Target>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Place {
    /// After a letter with this code.
    After(u8),
    /// At this node of the trie of characters.
    Within(usize),
}

/// The number of the [`Endings`] of no letters.
const NO_LETTERS: usize = 0;

impl Builder<'_> {
    fn result(&mut self, nearest: Nearest) -> Option<Target> {
        self.two_tokens(nearest, self.context.alphabet.all())
    }

    fn two_tokens(&mut self, nearest: Nearest, second: Atoms) -> Option<Target> {
        dfa::result(self.results.number(Lookbehind { nearest, second }))
    }

    fn start(&mut self, tail: Tail<'_>) -> Option<Target> {
        let anything = self.result(self.anything)?;
        let Some(bytes) = tail.bytes.checked_sub(1) else { return Some(anything) };
        let mut targets = vec![anything; SYMBOLS];
        for (byte, code) in (0..).zip(self.codes) {
            targets[usize::from(byte)] = match code {
                SPACE | LINE => self.gap(Gap::Space.step(code, swapped(byte)), code)?,
                code if code < self.context.alphabet.first_word => self.sign(code)?,
                _ => anything,
            };
        }
        targets[PARAGRAPH_END] = targets[usize::from(b'\n')];
        self.letters(&mut targets, Tail { bytes, ..tail })?;
        self.dfa.node(anything, targets)
    }

    /// Whitespace that has got as far as `gap`, and whose last character has the code `last`.
    fn gap(&mut self, gap: Gap, last: u8) -> Option<Target> {
        // With one paragraph a line, one line end is a break; the same bytes must serve for both.
        let (so_far, if_it_ends) = match gap {
            Gap::Space => (Alphabet::gaps(), Atoms::of(SPACE)),
            Gap::Return | Gap::Line => [Atoms::of(LINE) | Atoms::of(PARAGRAPH); 2].into(),
            Gap::Paragraph => return self.result(self.shown.any_of([PARAGRAPH]).ending_in(last)),
        };
        let [so_far, if_it_ends] =
            [so_far, if_it_ends].map(|atoms| self.shown.any_of(atoms.iter()).ending_in(last));
        let so_far = self.result(so_far)?;
        let mut targets = self.second_tokens(if_it_ends, so_far)?;
        for (byte, code) in (0..).zip(self.codes).filter(|(_, code)| matches!(*code, SPACE | LINE)) {
            let longer = gap.step(code, swapped(byte));
            targets[usize::from(byte)] = if longer == gap { SAME } else { self.gap(longer, last)? };
        }
        self.dfa.node(so_far, targets)
    }

    fn sign(&mut self, atom: Atom) -> Option<Target> {
        let nearest = self.shown.any_of([atom]);
        let so_far = self.result(nearest)?;
        if !self.context.closers.has(atom) {
            return Some(so_far);
        }
        let targets = self.second_tokens(nearest, so_far)?;
        self.dfa.node(so_far, targets)
    }

    /// Where each ASCII character leads that ends the token before `nearest`.
    fn second_tokens(&mut self, nearest: Nearest, so_far: Target) -> Option<Vec<Target>> {
        let (alphabet, mut targets) = (self.context.alphabet, vec![so_far; SYMBOLS]);
        let word = self.two_tokens(nearest, alphabet.passing(Test::Word))?;
        for (target, code) in targets.iter_mut().zip(self.codes) {
            if code >= alphabet.first_word {
                *target = word;
            } else if !Alphabet::gaps().has(code) {
                *target = self.two_tokens(nearest, Atoms::of(code))?;
            }
        }
        Some(targets)
    }

    fn word(&mut self, tail: Tail<'_>) -> Option<Target> {
        let unlisted = |state: &u8| self.context.alphabet.shape_atoms[usize::from(*state)];
        let endings = &self.endings.items[tail.endings];
        let any_so_ending = or_any_of(self.shown.any_of(endings.iter().filter_map(unlisted)), tail.words);
        let listed = tail.words.first().filter(|(unread, _)| unread.is_empty()).map(|&(_, shown)| shown);
        let just_this = listed.unwrap_or_else(|| self.shown.any_of(unlisted(&endings[0])));
        let any_so_ending = self.result(any_so_ending)?;
        let Some(bytes) = tail.bytes.checked_sub(1) else { return Some(any_so_ending) };
        let mut targets = vec![any_so_ending; SYMBOLS];
        targets[..128].fill(self.result(just_this)?);
        targets[PARAGRAPH_END] = targets[0];
        self.letters(&mut targets, Tail { bytes, ..tail })?;
        self.dfa.node(any_so_ending, targets)
    }

    /// Sets the target of each byte that may make the word longer. `tail` has paid for that byte.
    fn letters(&mut self, targets: &mut [Target], tail: Tail<'_>) -> Option<()> {
        let is_nearest = tail.endings == NO_LETTERS;
        for &(byte, node) in self.chars.edges(self.chars.root) {
            if is_nearest || self.chars.has_letter_within(node, tail.bytes) {
                let tail = Tail { words: &going_on(tail.words, byte), ..tail };
                targets[usize::from(byte)] = self.go(Place::Within(node), tail)?;
            }
        }
        let bytes = tail.bytes.saturating_sub(if is_nearest { self.extra } else { 0 });
        self.ascii_letters(targets, Tail { bytes, ..tail })
    }

    fn ascii_letters(&mut self, targets: &mut [Target], tail: Tail<'_>) -> Option<()> {
        let mut unlisted = [None; 256];
        for (byte, code) in
            (0..).zip(self.codes).filter(|&(_, code)| code >= self.context.alphabet.first_word)
        {
            let (words, known) = (&going_on(tail.words, byte), &mut unlisted[usize::from(code)]);
            // A capital nearly always starts its word, and words in capitals would cost many rows.
            let bytes =
                if byte.is_ascii_uppercase() && !words.is_empty() { tail.bytes.min(1) } else { tail.bytes };
            let go = || self.go(Place::After(code), Tail { words, bytes, ..tail });
            targets[usize::from(byte)] = known.filter(|_| words.is_empty()).or_else(go)?;
            if words.is_empty() {
                *known = Some(targets[usize::from(byte)]);
            }
        }
        Some(())
    }

    fn go(&mut self, place: Place, tail: Tail<'_>) -> Option<Target> {
        let key = (tail.endings, tail.bytes, place);
        if let Some(&target) = self.unlisted.get(&key).filter(|_| tail.words.is_empty()) {
            return Some(target);
        }
        let target = match place {
            Place::After(code) => {
                let Alphabet { shape_steps, first_word, .. } = self.context.alphabet;
                let (endings, letter) = (&self.endings.items[tail.endings], usize::from(code - first_word));
                let longer = shape_steps.iter().map(|steps| endings[usize::from(steps[letter])]).collect();
                let endings = self.endings.number(longer);
                self.word(Tail { endings, ..tail })?
            }
            Place::Within(node) => self.within_char(node, tail)?,
        };
        if tail.words.is_empty() {
            self.unlisted.insert(key, target);
        }
        Some(target)
    }

    /// To give up on what was known lets these rows be shared, and happens only at a rare character.
    fn within_char(&mut self, node: usize, tail: Tail<'_>) -> Option<Target> {
        let (anything, is_nearest) = (self.result(self.anything)?, tail.endings == NO_LETTERS);
        match *self.chars.node(node) {
            CharNode::Char { code, .. } if code >= self.context.alphabet.first_word => {
                self.go(Place::After(code), tail)
            }
            CharNode::Char { code, .. } if is_nearest => self.sign(code),
            CharNode::Bytes { ref edges, .. } if tail.bytes > 0 => {
                let mut targets = vec![anything; SYMBOLS];
                for &(byte, node) in edges {
                    let tail = Tail { words: &going_on(tail.words, byte), bytes: tail.bytes - 1, ..tail };
                    targets[usize::from(byte)] = self.go(Place::Within(node), tail)?;
                }
                self.dfa.node(anything, targets)
            }
            _ => Some(anything),
        }
    }
}

/// Backwards a CRLF is an LF and then a CR, so the two swap parts.
fn swapped(byte: u8) -> u8 {
    byte ^ b'\r' ^ b'\n'
}
