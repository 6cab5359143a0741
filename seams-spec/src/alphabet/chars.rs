//! Gives each character its code, and sorts those that stand alone into atoms.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use regex_syntax::hir::ClassUnicode;
use seams_runtime::layout::atom::{LINE, PARAGRAPH, SPACE};

use super::Alphabet;
use crate::atoms::Atom;
use crate::model::{ClassId, Model, Role, Test, class_of, holds};
use crate::shapes::Letter;
use crate::witness::is_visible;

/// The most times that a set of characters may hold a stretch. Each costs time and memory.
const MAX_MEMBERSHIPS: usize = 1_000_000;

impl Alphabet {
    pub(super) fn sort_chars(
        &mut self,
        model: &Model,
        tests: &BTreeSet<Test>,
        letters: &[Letter],
    ) -> Option<()> {
        let stretches = stretches(model, tests, letters)?;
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
            let is_its = |it: &Letter| it.class == stretch.class && holds(&it.chars, *stretch.chars.start());
            let word_code = || self.first_word.checked_add(letters.iter().position(is_its)? as u8);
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
}

/// Neighbouring characters of one class that pass the same tests.
struct Stretch {
    chars: RangeInclusive<char>,
    class: ClassId,
    tests: Vec<Test>,
}

fn stretches(model: &Model, tests: &BTreeSet<Test>, letters: &[Letter]) -> Option<Vec<Stretch>> {
    let set_of = |&test: &Test| {
        if let Test::Chars(set) = test { Some((test, &model.char_sets[set.index()])) } else { None }
    };
    let tested: Vec<(Test, &ClassUnicode)> = tests.iter().filter_map(set_of).collect();
    let sets = tested.iter().map(|&(_, set)| set).chain(model.classes.iter().map(|class| &class.chars));
    let sets =
        sets.chain(letters.iter().filter(|letter| letter.quoted.is_some()).map(|letter| &letter.chars));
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
