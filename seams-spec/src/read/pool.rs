//! Keeps the patterns of a spec as they are made, and holds each to the limits.

use std::collections::BTreeSet;

use regex_syntax::hir::ClassUnicode;
use seams_runtime::layout::{MAX_REACH, MAX_WORD};

use super::measure::Measure;
use crate::fault::{Code, Fault, record};
use crate::model::{CharsId, Pattern, PatternId, Test, WordsId, Written};
use crate::source::Span;

/// The most parts in a pattern with its kinds written out, and the deepest that they may nest.
const MAX_SIZE: usize = 20_000;
pub(super) const MAX_DEPTH: usize = 100;

/// What is at fault gets a stand-in, so that reading goes on.
#[derive(Default)]
pub(super) struct Pool {
    pub patterns: Vec<Pattern>,
    pub char_sets: Vec<ClassUnicode>,
    pub word_sets: Vec<BTreeSet<String>>,
    pub phrases: BTreeSet<String>,
    /// A list that only laws use brings no phrases, since a law must not change the tokens.
    pub is_for_a_law: bool,
    pub written: Vec<Written>,
    pub faults: Vec<Fault>,
    measures: Vec<Measure>,
}

impl Pool {
    pub(super) fn measure(&self, pattern: PatternId) -> Measure {
        self.measures[pattern.index()]
    }

    pub(super) fn add(&mut self, pattern: Pattern) -> PatternId {
        if let Pattern::Sequence(parts) | Pattern::Or(parts) = &pattern
            && let [only] = parts[..]
        {
            return only;
        }
        self.measures.push(Measure::of(&pattern, &self.measures));
        self.patterns.push(pattern);
        PatternId::new(self.patterns.len() - 1)
    }

    pub(super) fn within_limits(&mut self, pattern: PatternId, span: Span) -> PatternId {
        let Measure { reach, size, depth, .. } = self.measure(pattern);
        if reach > MAX_REACH {
            self.too_far(reach, span)
        } else if size > MAX_SIZE || depth > MAX_DEPTH {
            self.too_large(span)
        } else {
            pattern
        }
    }

    pub(super) fn too_far(&mut self, reach: usize, span: Span) -> PatternId {
        let message = format!("a pattern may read at most {MAX_REACH} tokens");
        self.refuse(Fault::new(Code::Limit, message).at(span, format!("this can read {reach}")))
    }

    pub(super) fn too_large(&mut self, span: Span) -> PatternId {
        let message = format!("written out, a pattern may have at most {MAX_SIZE} parts, {MAX_DEPTH} deep");
        self.refuse(Fault::new(Code::Limit, message).at(span, ""))
    }

    pub(super) fn refuse(&mut self, fault: Fault) -> PatternId {
        record(&mut self.faults, || fault);
        self.add(Pattern::Token(Test::Any))
    }

    pub(super) fn word_token(&mut self, words: BTreeSet<String>, span: Span) -> PatternId {
        if words.iter().any(|word| word.len() > MAX_WORD) {
            return self.refuse(
                Fault::new(Code::Limit, format!("a word may have at most {MAX_WORD} bytes")).at(span, ""),
            );
        }
        self.word_sets.push(words);
        self.add(Pattern::Token(Test::Words(WordsId::new(self.word_sets.len() - 1))))
    }

    pub(super) fn chars(&mut self, set: ClassUnicode) -> CharsId {
        self.char_sets.push(set);
        CharsId::new(self.char_sets.len() - 1)
    }

    pub(super) fn char_token(&mut self, set: ClassUnicode) -> PatternId {
        let set = self.chars(set);
        self.add(Pattern::Token(Test::Chars(set)))
    }
}
