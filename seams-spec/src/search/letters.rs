//! The joint alphabet of several specs. A *letter* is a set of tokens that is one atom in each.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::iter;
use std::ops::{BitAnd, BitOr, Not, RangeInclusive};

use crate::alphabet::Alphabet;
use crate::atoms::{Atom, Atoms};
use crate::model::Role;
use crate::spec::Spec;
use crate::witness::is_visible;
use seams_runtime::layout::atom::{EDGE, INVALID, LINE, PARAGRAPH, SPACE};

use super::limit::TooLarge;

/// A set of letters. The first few have the numbers of the atoms that every spec has.
///
/// Searches spend their time in its operators, which are written out so that tests run them quickly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Letters([u128; 4]);

impl Letters {
    const CAPACITY: usize = 4 * 128;
    pub(super) const NONE: Self = Self([0; 4]);
    pub(super) const EDGE: Self = Self::of(EDGE as usize);
    pub(super) const PARAGRAPH: Self = Self::of(PARAGRAPH as usize);
    pub(super) const GAPS: Self = Self([1 << SPACE | 1 << LINE | 1 << PARAGRAPH, 0, 0, 0]);

    pub(super) const fn of(letter: usize) -> Self {
        let mut bits = [0; 4];
        bits[letter / 128] = 1 << (letter % 128);
        Self(bits)
    }

    pub(super) fn meets(self, other: Self) -> bool {
        self & other != Self::NONE
    }

    pub(super) fn is_within(self, other: Self) -> bool {
        self & other == self
    }
}

impl BitAnd for Letters {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        let (Self([a, b, c, d]), Self([e, f, g, h])) = (self, other);
        Self([a & e, b & f, c & g, d & h])
    }
}

impl BitOr for Letters {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        let (Self([a, b, c, d]), Self([e, f, g, h])) = (self, other);
        Self([a | e, b | f, c | g, d | h])
    }
}

impl Not for Letters {
    type Output = Self;
    fn not(self) -> Self {
        let Self([a, b, c, d]) = self;
        Self([!a, !b, !c, !d])
    }
}

/// Characters, or else phrases, that the specs cut into tokens in different ways. No letter holds them.
#[derive(Clone, Debug)]
pub struct Dispute {
    /// What they are to each spec. A phrase is a word to those that list it.
    pub roles: Vec<Role>,
    /// The characters.
    pub chars: Vec<RangeInclusive<char>>,
    /// The phrases.
    pub phrases: Vec<String>,
}

/// The code of a character, or the atom of a token, in each spec.
type Codes = Vec<u8>;

pub(super) struct JointAlphabet {
    /// Each letter's atoms, and its plainest token.
    letters: Vec<(Codes, Vec<u8>)>,
    /// The letters, those that read best first.
    by_plainness: Vec<usize>,
    pub all: Letters,
    pub words: Letters,
    pub disputes: Vec<Dispute>,
}

impl JointAlphabet {
    /// No letter holds a word that `is_left_out`.
    pub(super) fn new(specs: &[&Spec], is_left_out: &dyn Fn(&str) -> bool) -> Result<Self, TooLarge> {
        let mut sorter = Sorter::new(specs);
        sorter.sort_chars();
        sorter.sort_words(is_left_out);
        sorter.sort_phrases(is_left_out);
        sorter.adopt_vocabulary(is_left_out);
        // Only the fixed atoms are numbered so low, so they come first.
        let letters: Vec<_> = sorter.examples.into_iter().collect();
        if letters.len() > Letters::CAPACITY {
            return Err(TooLarge("together they may tell at most 512 sorts of token apart"));
        }
        let mut by_plainness: Vec<usize> = (0..letters.len()).collect();
        by_plainness.sort_by_key(|&letter| {
            let (atoms, example) = &letters[letter];
            let is_mark = iter::zip(specs, atoms).any(|(spec, &atom)| spec.automaton.marks.has(atom));
            let is_word = atoms[0] >= sorter.alphabets[0].first_word;
            let is_listed =
                sorter.alphabets.iter().any(|it| it.words.contains_key(&*String::from_utf8_lossy(example)));
            let is_a_number = example.first().is_some_and(u8::is_ascii_digit);
            (
                atoms[0] == INVALID,
                is_mark,
                !is_word && atoms[0] != SPACE,
                is_a_number,
                is_listed,
                oddness(&sorter.alphabets, example),
            )
        });
        let (all, words) = (Letters::NONE, Letters::NONE);
        let mut joint = Self { letters, by_plainness, all, words, disputes: sorter.disputes };
        joint.all = joint.lift(0, sorter.alphabets[0].all());
        joint.words = joint.lift(0, (sorter.alphabets[0].first_word..=Atom::MAX).collect());
        Ok(joint)
    }

    /// The letters that one spec sees as `atoms`.
    pub(super) fn lift(&self, spec: usize, atoms: Atoms) -> Letters {
        let members = self.letters.iter().enumerate().filter(|(_, (codes, _))| atoms.has(codes[spec]));
        members.fold(Letters::NONE, |set, (letter, _)| set | Letters::of(letter))
    }

    /// The one of `letters` that reads best: its rank among all, itself, and a token of it.
    pub(super) fn plainest(&self, letters: Letters) -> Option<(usize, Letters, &[u8])> {
        let rank = self.by_plainness.iter().position(|&letter| letters.meets(Letters::of(letter)))?;
        let letter = self.by_plainness[rank];
        Some((rank, Letters::of(letter), &self.letters[letter].1))
    }
}

/// Sorts tokens so that the first reads best: a word of the examples, or else an `x` for "any letter".
fn oddness(alphabets: &[&Alphabet], token: &[u8]) -> impl Ord + use<> {
    const PLAIN: &[u8] = b"xX7.";
    let is_seen = str::from_utf8(token).is_ok_and(|token| token.chars().all(is_visible));
    let is_plain = token.iter().all(|byte| PLAIN.contains(byte));
    let first = PLAIN.iter().position(|byte| token.first() == Some(byte)).unwrap_or(usize::MAX);
    let later_capitals = token.iter().skip(1).filter(|byte| byte.is_ascii_uppercase()).count();
    let count: usize = alphabets.iter().map(|it| it.count(token)).sum();
    (!is_seen, !token.is_ascii(), Reverse(count), token.len(), !is_plain, later_capitals, first)
}

struct Sorter<'a> {
    alphabets: Vec<&'a Alphabet>,
    examples: BTreeMap<Codes, Vec<u8>>,
    /// The characters that are part of a word in every spec, by their classes.
    word_chars: BTreeMap<Codes, Vec<RangeInclusive<char>>>,
    disputes: Vec<Dispute>,
}

impl<'a> Sorter<'a> {
    fn new(specs: &[&'a Spec]) -> Self {
        let alphabets: Vec<_> = specs.iter().map(|spec| &spec.automaton.alphabet).collect();
        let fixed = |atom| (vec![atom; specs.len()], alphabets[0].examples[usize::from(atom)].clone());
        let examples = (EDGE..=INVALID).map(fixed).collect();
        Self { alphabets, examples, word_chars: BTreeMap::new(), disputes: Vec::new() }
    }

    fn offer(&mut self, atoms: Codes, token: &str) {
        let example = self.examples.entry(atoms).or_insert_with(|| token.into());
        if oddness(&self.alphabets, token.as_bytes()) < oddness(&self.alphabets, example) {
            *example = token.into();
        }
    }

    fn adopt_vocabulary(&mut self, is_left_out: &dyn Fn(&str) -> bool) {
        let alphabets = self.alphabets.clone();
        for token in alphabets.iter().flat_map(|it| it.vocabulary.keys()).filter(|it| !is_left_out(it)) {
            let whole =
                |it: &&Alphabet| it.tokens(token).next().filter(|(_, first)| first == token).map(|it| it.0);
            let atoms: Option<Codes> = alphabets.iter().map(whole).collect();
            if let Some(atoms) = atoms.filter(|atoms| self.examples.contains_key(atoms)) {
                self.offer(atoms, token);
            }
        }
    }

    fn sort_chars(&mut self) {
        let starts: BTreeSet<char> =
            self.alphabets.iter().flat_map(|it| it.runs.iter().map(|&(start, _)| start)).collect();
        let ends = starts.iter().skip(1).filter_map(|&next| ('\0'..next).next_back()).chain([char::MAX]);
        for chars in iter::zip(&starts, ends).map(|(&start, end)| start..=end) {
            let codes: Codes = self.alphabets.iter().map(|it| it.code(*chars.start())).collect();
            let roles: Vec<Role> = self.alphabets.iter().map(|it| role(it, *chars.start())).collect();
            match roles[0] {
                first if roles.iter().any(|&role| role != first) => {
                    self.dispute(roles, false).chars.push(chars)
                }
                Role::Word => self.word_chars.entry(codes).or_default().push(chars),
                Role::Single => chars.take(40).for_each(|char| self.offer(codes.clone(), &char.to_string())),
                Role::Whitespace => {}
            }
        }
    }

    fn dispute(&mut self, roles: Vec<Role>, is_of_phrases: bool) -> &mut Dispute {
        let is_it = |it: &Dispute| it.roles == roles && it.chars.is_empty() == is_of_phrases;
        let index = self.disputes.iter().position(is_it).unwrap_or_else(|| {
            self.disputes.push(Dispute { roles, chars: Vec::new(), phrases: Vec::new() });
            self.disputes.len() - 1
        });
        &mut self.disputes[index]
    }

    fn sort_phrases(&mut self, is_left_out: &dyn Fn(&str) -> bool) {
        let alphabets = self.alphabets.clone();
        let listed: BTreeSet<&String> = alphabets.iter().flat_map(|it| it.phrases.keys()).collect();
        for phrase in listed.into_iter().filter(|phrase| !is_left_out(phrase)) {
            let atoms = || alphabets.iter().map(|it| it.phrases.get(phrase).copied());
            match atoms().collect() {
                Some(atoms) => self.offer(atoms, phrase),
                None => {
                    let roles = atoms().map(|atom| atom.map_or(Role::Single, |_| Role::Word));
                    self.dispute(roles.collect(), true).phrases.push(phrase.clone());
                }
            }
        }
    }

    /// A word is either a *stem*, which starts some listed word, or is known by its shapes alone.
    /// So it is enough to try each stem, and one other word for each way to combine shapes.
    fn sort_words(&mut self, is_left_out: &dyn Fn(&str) -> bool) {
        let is_word = |word: &&String| {
            self.alphabets.iter().all(|it| word.chars().all(|char| role(it, char) == Role::Word))
        };
        let listed = self.alphabets.iter().flat_map(|it| it.words.keys()).filter(is_word);
        let stems: BTreeSet<&str> =
            listed.flat_map(|word| (0..=word.len()).filter_map(|len| word.get(..len))).chain([""]).collect();
        let mut queue: VecDeque<String> = stems.iter().map(|&stem| stem.into()).collect();
        let mut seen = BTreeSet::<(Vec<usize>, bool)>::new();
        while let Some(word) = queue.pop_front() {
            if let Some(atoms) = self.alphabets.iter().map(|it| atom_of(it, &word)).collect()
                && !is_left_out(&word)
            {
                self.offer(atoms, &word);
            }
            for class in self.word_chars.values() {
                let mut longer = plainest_first(class).map(|char| format!("{word}{char}"));
                let shapes = |word: &str| self.alphabets.iter().map(|it| it.shape_state(word)).collect();
                let other = longer.find(|word| !stems.contains(word.as_str()) && !is_left_out(word));
                // Plain words are counted apart, or those that grow from stems would crowd them out.
                let is_new = |word: &String| seen.insert((shapes(word), word.starts_with(['x', 'X', '7'])));
                queue.extend(other.filter(is_new));
            }
        }
    }
}

fn role(alphabet: &Alphabet, char: char) -> Role {
    match alphabet.code(char) {
        SPACE | LINE | PARAGRAPH => Role::Whitespace,
        code if code >= alphabet.first_word => Role::Word,
        _ => Role::Single,
    }
}

/// `None` for the empty word alone.
fn atom_of(alphabet: &Alphabet, word: &str) -> Option<Atom> {
    alphabet.words.get(word).copied().or_else(|| alphabet.shape_atoms[alphabet.shape_state(word)])
}

fn plainest_first(class: &[RangeInclusive<char>]) -> impl Iterator<Item = char> {
    let plain = "xX7Z".chars().filter(|char| class.iter().any(|chars| chars.contains(char)));
    plain.chain(class.iter().cloned().flatten())
}
