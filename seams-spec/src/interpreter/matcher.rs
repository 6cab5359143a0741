//! Matches a pattern against tokens, and a shape against a word, by trying every way.

use std::cell::Cell;
use std::collections::BTreeSet;

use super::tokens::{Sort, Token};
use crate::model::{ClassId, Form, Model, PairId, Pattern, PatternId, Side, Test, holds};

/// The steps that are left. Patterns can nest so that trying each way to match takes years.
#[derive(Debug)]
pub(super) struct Fuel(pub Cell<usize>);

impl Fuel {
    /// Whether there were so many.
    pub(super) fn burn(&self, steps: usize) -> bool {
        self.0.set(self.0.get().saturating_sub(steps));
        self.0.get() > 0
    }
}

/// The tokens on one side of a mark, counted from the mark outwards.
pub(super) struct Matcher<'a> {
    pub model: &'a Model,
    pub fuel: &'a Fuel,
    pub pair: Option<PairId>,
    pub side: Side,
    pub tokens: &'a [Token],
}

impl Matcher<'_> {
    /// Whether a match starts at the first token.
    pub(super) fn matches(&self, pattern: PatternId) -> bool {
        self.ends(pattern, 0) != 0
    }

    /// A bit for each place where a match that starts at `at` can end.
    fn ends(&self, pattern: PatternId, at: usize) -> u32 {
        let one_token = |matches: bool| u32::from(matches) << (at + 1);
        match self.model.patterns[pattern.index()] {
            _ if !self.fuel.burn(1) => 0,
            Pattern::Or(ref parts) => parts.iter().fold(0, |ends, &part| ends | self.ends(part, at)),
            Pattern::And(first, second) => match self.ends(first, at) {
                ends if ends != 0 && self.ends(second, at) != 0 => ends,
                _ => 0,
            },
            Pattern::Not(part) => one_token(self.ends(part, at) == 0),
            Pattern::Sequence(ref parts) => {
                let step = |starts, &part| self.ends_from_each(part, starts);
                if self.side == Side::After {
                    parts.iter().fold(1 << at, step)
                } else {
                    parts.iter().rfold(1 << at, step)
                }
            }
            ref token => {
                one_token(self.model.test(token, self.pair).is_some_and(|test| self.passes(test, at)))
            }
        }
    }

    fn ends_from_each(&self, pattern: PatternId, mut starts: u32) -> u32 {
        let mut ends = 0;
        while starts != 0 {
            ends |= self.ends(pattern, starts.trailing_zeros() as usize);
            starts &= starts - 1;
        }
        ends
    }

    fn passes(&self, test: Test, at: usize) -> bool {
        let index = if self.side == Side::After { Some(at) } else { self.tokens.len().checked_sub(at + 1) };
        let Some(token) = index.and_then(|index| self.tokens.get(index)) else {
            return matches!(test, Test::Any | Test::Edge);
        };
        match (test, &token.sort) {
            (Test::Any, _) | (Test::Invalid, Sort::Invalid) | (Test::Word, Sort::Word(..)) => true,
            (Test::Space, Sort::Gap(0)) | (Test::Line, Sort::Gap(1)) | (Test::Paragraph, Sort::Gap(2..)) => {
                true
            }
            (Test::Chars(set), &Sort::Char(char)) => holds(&self.model.char_sets[set.index()], char),
            (Test::Words(set), Sort::Word(word, _)) => self.model.word_sets[set.index()].contains(word),
            (Test::Shape(shape), Sort::Word(_, classes)) => Spelling { word: classes, fuel: self.fuel }
                .ends(&self.model.shapes[shape.index()].form, [0].into())
                .contains(&classes.len()),
            _ => false,
        }
    }
}

/// A word's characters, and their classes.
struct Spelling<'a> {
    word: &'a [(char, ClassId)],
    fuel: &'a Fuel,
}

impl Spelling<'_> {
    fn past_one(&self, starts: BTreeSet<usize>, fits: impl Fn(&(char, ClassId)) -> bool) -> BTreeSet<usize> {
        starts.into_iter().filter(|&at| self.word.get(at).is_some_and(&fits)).map(|at| at + 1).collect()
    }

    /// Where a match of `form` can end, if it starts at one of `starts`.
    fn ends(&self, form: &Form, starts: BTreeSet<usize>) -> BTreeSet<usize> {
        match *form {
            _ if !self.fuel.burn(1 + 4 * starts.len()) || starts.is_empty() => BTreeSet::new(),
            Form::Class(class) => self.past_one(starts, |letter| letter.1 == class),
            Form::Char(char) => self.past_one(starts, |letter| letter.0 == char),
            Form::Sequence(ref parts) => parts.iter().fold(starts, |starts, part| self.ends(part, starts)),
            Form::Or(ref parts) => parts.iter().flat_map(|part| self.ends(part, starts.clone())).collect(),
            Form::Repeat(ref part, min, max) => {
                let mut ends = (0..min).fold(starts, |starts, _| self.ends(part, starts));
                let mut newest = ends.clone();
                for _ in min..max.unwrap_or(u32::MAX) {
                    newest = self.ends(part, newest).into_iter().filter(|&end| ends.insert(end)).collect();
                    if newest.is_empty() {
                        break;
                    }
                }
                ends
            }
        }
    }
}
