//! Sorts every possible token into atoms: the coarsest sets that the rules cannot tell apart.
//!
//! This is what makes the proofs finite. Each atom has an example, so none is empty and each
//! witness can be written out.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::ops::RangeInclusive;

use regex_syntax::hir::ClassUnicode;
use rustc_hash::FxHashMap;
use seams_runtime::layout1::MAX_SHAPE_STATES;
use seams_runtime::layout1::atom::{EDGE, INVALID, LINE, PARAGRAPH, SPACE};

use crate::atoms::{Atom, Atoms};
use crate::fault::{Code, Fault};
use crate::model::{ClassId, Model, Pattern, Role, Test, class_of, holds};
use crate::shapes::ShapeAutomaton;
use crate::witness::is_visible;

/// Atoms, and the codes of word characters, are numbered in a byte.
const MAX_ATOMS: usize = 255;

/// The most times that a set of characters may hold a stretch. Each costs time and memory.
const MAX_MEMBERSHIPS: usize = 1_000_000;

const FIXED: [(Test, &[u8]); 5] = [
    (Test::Edge, b""),
    (Test::Space, b" "),
    (Test::Line, b"\n"),
    (Test::Paragraph, b"\n\n"),
    (Test::Invalid, b"\xFF"),
];

/// The atoms of a spec. `layout1::Lexicon` explains codes.
#[derive(Clone, Debug, Default)]
pub struct Alphabet {
    /// A short token of each atom.
    pub examples: Vec<Vec<u8>>,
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
    /// The atoms that pass each test that a rule makes.
    members: BTreeMap<Test, Atoms>,
    /// The atom that passes just these tests, among those of one sort.
    by_tests: FxHashMap<Vec<Test>, Atom>,
}

impl Alphabet {
    pub(crate) fn new(model: &Model) -> Result<Self, Box<Fault>> {
        let tests = tests_in_use(model);
        let is_in_words = |&class: &ClassId| model.classes[class.index()].role == Role::Word;
        let word_classes: Vec<ClassId> =
            (0..model.classes.len()).map(ClassId::new).filter(is_in_words).collect();
        let shapes =
            ShapeAutomaton::new(&model.shapes, &word_classes).ok_or_else(|| too_many_shapes(model))?;
        let mut alphabet = Self::default();
        let sorted =
            FIXED.iter().try_for_each(|&(test, example)| alphabet.atom(vec![test], example).map(drop));
        sorted
            .and_then(|()| alphabet.sort_chars(model, &tests, &word_classes))
            .and_then(|()| alphabet.sort_words(model, &tests, &word_classes, shapes))
            .ok_or_else(|| too_many_atoms(model))?;
        Ok(alphabet)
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
                !example.starts_with(b"x"),
                atom == EDGE,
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

    /// The state of the automaton of shapes that `word` ends in.
    pub fn shape_state(&self, word: &str) -> usize {
        word.chars().fold(0, |state, char| {
            self.shape_steps[state][usize::from(self.code(char) - self.first_word)].into()
        })
    }

    /// The atom of each token of `text`, past any byte order mark.
    pub fn atoms_of(&self, text: &[u8]) -> Vec<Atom> {
        let mut atoms = Vec::new();
        for chunk in text.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(text).utf8_chunks() {
            let mut rest = chunk.valid();
            while let Some((atom, len)) = self.first_token(rest) {
                atoms.push(atom);
                rest = &rest[len..];
            }
            atoms.extend(chunk.invalid().iter().map(|_| INVALID));
        }
        atoms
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

    fn sort_chars(&mut self, model: &Model, tests: &BTreeSet<Test>, word_classes: &[ClassId]) -> Option<()> {
        let stretches = stretches(model, tests)?;
        let mut codes = Vec::new();
        for Stretch { chars, class, tests } in &stretches {
            codes.push(match (model.classes[class.index()].role, chars.start()) {
                (Role::Single, _) => Some(self.char_atom(chars.clone(), tests)?),
                (Role::Whitespace, '\n' | '\r') => Some(LINE),
                (Role::Whitespace, '\u{2029}') => Some(PARAGRAPH),
                (Role::Whitespace, _) => Some(SPACE),
                (Role::Word, _) => None,
            });
        }
        self.first_word = self.examples.len() as Atom;
        for (stretch, code) in stretches.iter().zip(codes) {
            let word_code =
                || self.first_word.checked_add(word_classes.binary_search(&stretch.class).ok()? as u8);
            self.runs.push((*stretch.chars.start(), code.or_else(word_code)?));
        }
        self.runs.dedup_by_key(|&mut (_, code)| code);
        Some(())
    }

    fn char_atom(&mut self, mut chars: RangeInclusive<char>, tests: &[Test]) -> Option<Atom> {
        let atom = self.atom(tests.into(), chars.start().to_string().as_bytes())?;
        let example = &mut self.examples[usize::from(atom)];
        if !String::from_utf8_lossy(example).chars().all(is_visible)
            && let Some(visible) = chars.by_ref().take(8).find(|&char| is_visible(char))
        {
            *example = visible.to_string().into();
        }
        Some(atom)
    }

    fn sort_words(
        &mut self,
        model: &Model,
        tests: &BTreeSet<Test>,
        classes: &[ClassId],
        shapes: ShapeAutomaton,
    ) -> Option<()> {
        self.shape_steps = shapes.steps;
        let shape_tests = |state: usize| {
            let passed = shapes.shapes[state].iter().map(|&shape| Test::Shape(shape));
            passed.filter(|test| tests.contains(test)).chain([Test::Word]).collect::<BTreeSet<_>>()
        };
        let listed = listed_words(model, tests);
        for (state, example) in self.unlisted_examples(model, classes, &listed).into_iter().enumerate() {
            let atom =
                example.map(|word| self.atom(shape_tests(state).into_iter().collect(), word.as_bytes()));
            self.shape_atoms.push(atom.map_or(Some(None), |atom| atom.map(Some))?);
        }
        for (word, lists) in listed {
            let passed = shape_tests(self.shape_state(word)).into_iter().chain(lists).collect();
            let atom = self.atom(passed, word.as_bytes())?;
            self.words.insert(word.into(), atom);
        }
        Some(())
    }

    /// For each state of the automaton of shapes, a shortest unlisted word that ends there.
    ///
    /// The search extends the first unlisted word of each state, and every listed word that it
    /// passes on the way, so it finds a word if there is one.
    fn unlisted_examples(
        &self,
        model: &Model,
        classes: &[ClassId],
        listed: &Listed<'_>,
    ) -> Vec<Option<String>> {
        let mut examples = vec![None; self.shape_steps.len()];
        let mut extended = vec![false; self.shape_steps.len()];
        let mut queue = VecDeque::from([(String::new(), 0)]);
        let starts_a_listed =
            |stem: &str| listed.range(stem..).next().is_some_and(|(word, _)| word.starts_with(stem));
        while let Some((stem, state)) = queue.pop_front() {
            for (&class, &next) in classes.iter().zip(&self.shape_steps[state]) {
                let next = usize::from(next);
                for char in plainest_first(&model.classes[class.index()].chars) {
                    let word = format!("{stem}{char}");
                    if !listed.contains_key(word.as_str()) {
                        examples[next].get_or_insert_with(|| word.clone());
                    }
                    let is_free = !starts_a_listed(&word);
                    if !extended[next] {
                        queue.push_back((word, next));
                    }
                    if is_free {
                        extended[next] = true;
                        break;
                    }
                }
            }
        }
        examples
    }
}

/// Each listed word, with the tests for lists that it passes.
type Listed<'a> = BTreeMap<&'a str, Vec<Test>>;

fn listed_words<'a>(model: &'a Model, tests: &BTreeSet<Test>) -> Listed<'a> {
    let mut listed = Listed::new();
    for &test in tests {
        if let Test::Words(set) = test {
            model.word_sets[set.index()].iter().for_each(|word| listed.entry(word).or_default().push(test));
        }
    }
    listed
}

/// An `x` reads as "any letter".
fn plainest_first(set: &ClassUnicode) -> impl Iterator<Item = char> {
    let plain = ['x', 'X', '7'].into_iter().filter(|&char| holds(set, char));
    plain.chain(set.iter().flat_map(|range| range.start()..=range.end()))
}

/// Only the tests that a rule or the marks reach may divide atoms.
fn tests_in_use(model: &Model) -> BTreeSet<Test> {
    let conditions =
        model.rules.iter().flat_map(|rule| [&rule.mark].into_iter().chain(&rule.before).chain(&rule.after));
    let mut waiting: Vec<_> = conditions.chain([&model.marks]).map(|condition| condition.pattern).collect();
    let mut tests: BTreeSet<Test> =
        model.pairs.iter().flat_map(|pair| [pair.open, pair.close]).map(Test::Chars).collect();
    let mut seen = vec![false; model.patterns.len()];
    while let Some(id) = waiting.pop() {
        match &model.patterns[id.index()] {
            _ if std::mem::replace(&mut seen[id.index()], true) => {}
            Pattern::Token(test) => drop(tests.insert(*test)),
            pattern => waiting.extend(pattern.parts()),
        }
    }
    tests
}

/// Neighbouring characters of one class that pass the same tests.
struct Stretch {
    chars: RangeInclusive<char>,
    class: ClassId,
    tests: Vec<Test>,
}

fn stretches(model: &Model, tests: &BTreeSet<Test>) -> Option<Vec<Stretch>> {
    let set_of = |&test: &Test| {
        if let Test::Chars(set) = test { Some((test, &model.char_sets[set.index()])) } else { None }
    };
    let tested: Vec<(Test, &ClassUnicode)> = tests.iter().filter_map(set_of).collect();
    let sets = tested.iter().map(|&(_, set)| set).chain(model.classes.iter().map(|class| &class.chars));
    let ranges = sets.flat_map(|set| set.iter().map(|range| (range.start(), range.end())));
    let ranges = ranges.chain(['\n', '\r', '\u{2029}'].map(|end| (end, end)));
    let starts: BTreeSet<char> =
        ranges.flat_map(|(start, end)| [Some(start), (end..=char::MAX).nth(1)]).flatten().collect();
    let ends = starts.iter().skip(1).filter_map(|&next| ('\0'..next).next_back()).chain([char::MAX]);
    let stretch =
        |(&start, end)| Stretch { chars: start..=end, class: class_of(&model.classes, start), tests: vec![] };
    let mut stretches: Vec<Stretch> = starts.iter().zip(ends).map(stretch).collect();
    let mut allowed = MAX_MEMBERSHIPS;
    for (test, set) in tested {
        for range in set.iter() {
            let first = stretches.partition_point(|stretch| *stretch.chars.start() < range.start());
            let within =
                stretches[first..].iter_mut().take_while(|stretch| *stretch.chars.start() <= range.end());
            for stretch in within {
                allowed = allowed.checked_sub(1)?;
                stretch.tests.push(test);
            }
        }
    }
    Some(stretches)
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
