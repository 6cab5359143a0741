//! Sorts every possible token into atoms: the coarsest sets that the rules cannot tell apart.
//!
//! This is what makes the proofs finite. Each atom has an example, so none is empty and each
//! witness can be written out.

mod chars;
mod vocabulary;
mod words;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;
use seams_runtime::layout::MAX_SHAPE_STATES;
use seams_runtime::layout::atom::{EDGE, INVALID, LINE, PARAGRAPH, SPACE};

use crate::atoms::{Atom, Atoms};
use crate::fault::{Code, Fault};
use crate::model::{Model, PatternId, Test};
use crate::phrases::{self, Spelt};
use crate::shapes::{self, ShapeAutomaton};

/// Atoms, and the codes of word characters, are numbered in a byte.
pub(crate) const MAX_ATOMS: usize = 255;

const FIXED: [(Test, &[u8]); 5] = [
    (Test::Edge, b""),
    (Test::Space, b" "),
    (Test::Line, b"\n"),
    (Test::Paragraph, b"\n\n"),
    (Test::Invalid, b"\xFF"),
];

/// The atoms of a spec. `layout::Lexicon` explains codes.
#[derive(Clone, Debug, Default)]
pub struct Alphabet {
    /// A token of each atom: the commonest in the spec's examples, or else a short one.
    pub examples: Vec<Vec<u8>>,
    /// How often each word or character stands in the spec's examples. Witnesses are spelt in these.
    pub vocabulary: BTreeMap<String, usize>,
    /// Each run of characters with one code, by its first character.
    pub runs: Vec<(char, u8)>,
    /// The atoms from here on are words.
    pub first_word: Atom,
    /// For each state of the automaton of shapes, the next on each class of word characters.
    pub shape_steps: Vec<Vec<u8>>,
    /// For each of those states, the atom of the unlisted words that end there, if there are any.
    pub shape_atoms: Vec<Option<Atom>>,
    /// The atom of each listed word.
    pub words: BTreeMap<String, Atom>,
    /// The atom of each listed phrase, which is that of a word.
    pub phrases: BTreeMap<String, Atom>,
    /// The atoms that pass each test that a rule makes.
    members: BTreeMap<Test, Atoms>,
    /// The atom that passes just these tests, among those of one sort.
    by_tests: FxHashMap<Vec<Test>, Atom>,
}

impl Alphabet {
    /// The coarsest alphabet in which each of `patterns` can be read.
    pub(crate) fn new(model: &Model, patterns: &BTreeSet<PatternId>) -> Result<Self, Box<Fault>> {
        let tests = tests_of(model, patterns);
        let letters = shapes::letters(model);
        let shapes = ShapeAutomaton::new(model, &letters).ok_or_else(|| too_many_shapes(model))?;
        let mut alphabet = Self::default();
        let sorted =
            FIXED.iter().try_for_each(|&(test, example)| alphabet.atom(vec![test], example).map(drop));
        sorted
            .and_then(|()| alphabet.sort_chars(model, &tests, &letters))
            .and_then(|()| alphabet.sort_words(model, &tests, &letters, shapes))
            .ok_or_else(|| too_many_atoms(model))?;
        alphabet.adopt_vocabulary(model);
        Ok(alphabet)
    }

    /// For each atom, those that `finer` divides it into. That must make every test that this does.
    pub(crate) fn parts_in(&self, finer: &Self) -> Vec<Atoms> {
        let parts = |atom| {
            self.members.iter().fold(finer.all(), |parts, (&test, members)| {
                if members.has(atom) { parts & finer.passing(test) } else { parts - finer.passing(test) }
            })
        };
        self.all().iter().map(parts).collect()
    }

    /// Divides `atoms` into the sets that have the same [neighbours](Self::neighbours).
    pub(crate) fn sorts(&self, atoms: Atoms) -> impl Iterator<Item = Atoms> + use<> {
        let (edge, gaps, words) = (Atoms::of(EDGE), Self::gaps(), self.passing(Test::Word));
        let sorts = [edge, gaps, words, self.all() - edge - gaps - words];
        sorts.into_iter().map(move |sort| sort & atoms).filter(|atoms| !atoms.is_empty())
    }

    /// What can stand next to `atoms`, which are all of one sort.
    pub(crate) fn beyond(&self, atoms: Atoms) -> Atoms {
        atoms.iter().next().map_or(Atoms::NONE, |atom| self.neighbours(atom))
    }

    /// Every atom.
    pub fn all(&self) -> Atoms {
        self.passing(Test::Any)
    }

    /// The atoms that pass `test`.
    pub fn passing(&self, test: Test) -> Atoms {
        self.members.get(&test).copied().unwrap_or_default()
    }

    /// The runs of whitespace.
    pub fn gaps() -> Atoms {
        Atoms::of(SPACE) | Atoms::of(LINE) | Atoms::of(PARAGRAPH)
    }

    /// The atoms that can stand next to `atom`, further from the mark. Tokens are whole runs.
    pub fn neighbours(&self, atom: Atom) -> Atoms {
        match atom {
            EDGE => Atoms::of(EDGE),
            SPACE | LINE | PARAGRAPH => self.all() - Self::gaps(),
            _ if atom >= self.first_word => self.all() - self.passing(Test::Word),
            _ => self.all(),
        }
    }

    /// The atom of `atoms` that reads best in a witness.
    pub fn plainest(&self, atoms: Atoms) -> Option<Atom> {
        atoms.iter().min_by_key(|&atom| {
            let example = &self.examples[usize::from(atom)];
            let is_plain_word = self.shape_atoms.contains(&Some(atom));
            (
                atom == INVALID,
                !example.is_ascii(),
                atom != SPACE,
                !is_plain_word,
                atom == EDGE,
                example.first().is_some_and(u8::is_ascii_digit),
                Reverse(self.count(example)),
                !example.starts_with(b"x"),
            )
        })
    }

    /// The code of `char`.
    pub fn code(&self, char: char) -> u8 {
        self.runs[self.runs.partition_point(|&(start, _)| start <= char) - 1].1
    }

    /// Each run of characters with one code.
    pub fn ranges(&self) -> impl Iterator<Item = (RangeInclusive<char>, u8)> {
        let ends =
            self.runs.iter().skip(1).filter_map(|&(next, _)| ('\0'..next).next_back()).chain([char::MAX]);
        self.runs.iter().zip(ends).map(|(&(start, code), end)| (start..=end, code))
    }

    /// The state of the automaton of shapes that `word` ends in. In a phrase, only words count.
    pub fn shape_state(&self, word: &str) -> usize {
        let letters = word.chars().filter_map(|char| self.code(char).checked_sub(self.first_word));
        letters.fold(0, |state, letter| self.shape_steps[state][usize::from(letter)].into())
    }

    /// The atom of each token of `text`, past any byte order mark.
    pub fn atoms_of(&self, text: &[u8]) -> Vec<Atom> {
        let (mut atoms, mut spelt) = (Vec::new(), Vec::<Spelt<'_>>::new());
        for chunk in text.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(text).utf8_chunks() {
            for (atom, token) in self.tokens(chunk.valid()) {
                atoms.push(atom);
                spelt.push((
                    (atom != PARAGRAPH).then_some(if Self::gaps().has(atom) { " " } else { token }),
                    token.len(),
                ));
            }
            atoms.extend(chunk.invalid().iter().map(|_| INVALID));
            spelt.resize(atoms.len(), (None, 1));
        }
        let runs = phrases::find(&spelt, |from| Some(self.phrases.range::<String, _>(from..).next()?.0));
        phrases::join(atoms, runs, |_, phrase| self.phrases[phrase])
    }

    /// Each token of `text` with its atom, leaving phrases apart.
    pub fn tokens<'t>(&self, mut text: &'t str) -> impl Iterator<Item = (Atom, &'t str)> {
        std::iter::from_fn(move || {
            let (atom, len) = self.first_token(text)?;
            let token;
            (token, text) = text.split_at(len);
            Some((atom, token))
        })
    }

    fn first_token(&self, text: &str) -> Option<(Atom, usize)> {
        let first = text.chars().next()?;
        let run = |within: &dyn Fn(u8) -> bool| text.split(|char| !within(self.code(char))).next();
        match self.code(first) {
            SPACE | LINE | PARAGRAPH => {
                let gap = run(&|code| Self::gaps().has(code))?;
                let ends = gap.matches(['\n', '\r']).count() - gap.matches("\r\n").count();
                let ends = if gap.contains('\u{2029}') { 2 } else { ends.min(2) };
                Some(([SPACE, LINE, PARAGRAPH][ends], gap.len()))
            }
            code if code < self.first_word => Some((code, first.len_utf8())),
            _ => {
                let word = run(&|code| code >= self.first_word)?;
                let unlisted = || self.shape_atoms[self.shape_state(word)];
                Some((self.words.get(word).copied().or_else(unlisted)?, word.len()))
            }
        }
    }

    /// The atom for tokens that pass just `tests`. `None` if there would be too many.
    fn atom(&mut self, tests: Vec<Test>, example: &[u8]) -> Option<Atom> {
        if let Some(&atom) = self.by_tests.get(&tests) {
            return Some(atom);
        }
        let atom = Some(self.examples.len()).filter(|&count| count < MAX_ATOMS)? as Atom;
        self.examples.push(example.into());
        for &test in tests.iter().chain(&[Test::Any]) {
            let members = self.members.entry(test).or_default();
            *members = *members | Atoms::of(atom);
        }
        self.by_tests.insert(tests, atom);
        Some(atom)
    }
}

/// Only these tests may divide atoms.
fn tests_of(model: &Model, patterns: &BTreeSet<PatternId>) -> BTreeSet<Test> {
    let tests = patterns.iter().filter_map(|id| model.test(&model.patterns[id.index()], None));
    tests.chain(model.pairs.iter().flat_map(|pair| [pair.open, pair.close]).map(Test::Chars)).collect()
}

fn too_many_shapes(model: &Model) -> Fault {
    let fault = Fault::new(
        Code::Limit,
        format!("the shapes need an automaton of more than {MAX_SHAPE_STATES} states"),
    );
    let fault = model
        .shapes
        .last()
        .into_iter()
        .fold(fault, |fault, shape| fault.at(shape.name.span, "the last shape"));
    fault.cure("use fewer shapes, or smaller counts in them")
}

fn too_many_atoms(model: &Model) -> Fault {
    Fault::new(Code::Limit, "the rules tell too many sorts of token apart")
        .note(format!("there may be {MAX_ATOMS}, and wide sets of characters may not be cut very finely"))
        .at(model.marks.text.span, "in the spec with these marks")
        .cure("put words that behave alike in one list, and characters in one set")
}
