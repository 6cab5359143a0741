//! Sorts words into atoms, by their shapes and by the lists that hold them.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use regex_syntax::hir::ClassUnicode;

use super::Alphabet;
use crate::model::{Model, Test, holds};
use crate::shapes::{Letter, ShapeAutomaton};

impl Alphabet {
    pub(super) fn sort_words(
        &mut self,
        model: &Model,
        tests: &BTreeSet<Test>,
        letters: &[Letter],
        shapes: ShapeAutomaton,
    ) -> Option<()> {
        self.shape_steps = shapes.steps;
        let shape_tests = |state: usize| {
            let passed = shapes.shapes[state].iter().map(|&shape| Test::Shape(shape));
            passed.filter(|test| tests.contains(test)).chain([Test::Word]).collect::<BTreeSet<_>>()
        };
        let mut listed = listed_words(model, tests);
        // Quoted text of several words is one token only if some list has it too.
        listed.retain(|word, _| {
            model.phrases.contains(*word) || word.chars().all(|char| self.code(char) >= self.first_word)
        });
        for (state, example) in self.unlisted_examples(letters, &listed).into_iter().enumerate() {
            let atom =
                example.map(|word| self.atom(shape_tests(state).into_iter().collect(), word.as_bytes()));
            self.shape_atoms.push(atom.map_or(Some(None), |atom| atom.map(Some))?);
        }
        for (word, lists) in listed {
            let passed = shape_tests(self.shape_state(word)).into_iter().chain(lists).collect();
            let atom = self.atom(passed, word.as_bytes())?;
            let entries = if model.phrases.contains(word) { &mut self.phrases } else { &mut self.words };
            entries.insert(word.into(), atom);
        }
        Some(())
    }

    /// For each state of the automaton of shapes, a shortest unlisted word that ends there.
    ///
    /// The search extends the first unlisted word of each state, and every listed word that it
    /// passes on the way, so it finds a word if there is one.
    fn unlisted_examples(&self, letters: &[Letter], listed: &Listed<'_>) -> Vec<Option<String>> {
        let mut examples = vec![None; self.shape_steps.len()];
        let mut extended = vec![false; self.shape_steps.len()];
        let mut queue = VecDeque::from([(String::new(), 0)]);
        let starts_a_listed =
            |stem: &str| listed.range(stem..).next().is_some_and(|(word, _)| word.starts_with(stem));
        while let Some((stem, state)) = queue.pop_front() {
            for (letter, &next) in letters.iter().zip(&self.shape_steps[state]) {
                let next = usize::from(next);
                for char in plainest_first(&letter.chars) {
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
    let mut listed: Listed<'_> = model.phrases.iter().map(|phrase| (phrase.as_str(), vec![])).collect();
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
