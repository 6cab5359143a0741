//! A spec with its names resolved: what the compiler and the interpreter both start from.

mod classes;
mod ids;
mod patterns;
mod promises;
mod rules;

use std::collections::{BTreeMap, BTreeSet};

use regex_syntax::hir::ClassUnicode;
pub use seams_runtime::layout::Narrator;
pub use seams_runtime::{Action, Role as SpanRole};

pub use self::classes::{Class, Form, Role, Shape, class_of, holds};
pub use self::ids::{CharsId, ClassId, PairId, PatternId, RuleId, ShapeId, StateId, WordsId};
pub use self::patterns::{Condition, Pattern, Side, Test, Written, reached};
pub use self::promises::{Claim, Example, Law, Outcome};
pub use self::rules::{Pair, Rule, State, Use, unmark};
use crate::layers::Layers;
use crate::source::{SourceId, Span, Text};

/// A whole spec. Each list is indexed by its id.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "the types say it")]
pub struct Model {
    /// The file that it is the spec of, and how the others lie beneath that.
    pub top: SourceId,
    pub layers: Layers,
    pub classes: Vec<Class>,
    pub shapes: Vec<Shape>,
    pub char_sets: Vec<ClassUnicode>,
    pub word_sets: Vec<BTreeSet<String>>,
    /// The listed entries of several tokens that are read as one word, with a space for each gap.
    pub phrases: BTreeSet<String>,
    pub patterns: Vec<Pattern>,
    /// Each kind by name, in the order written.
    pub kinds: Vec<(String, PatternId)>,
    pub definitions: Vec<Definition>,
    pub settings: Vec<Setting>,
    pub replacements: Vec<Replacement>,
    /// The tokens that are seams.
    pub marks: Condition,
    /// The same, as each file gave them.
    pub marks_by_layer: Vec<Condition>,
    pub pairs: Vec<Pair>,
    pub states: Vec<State>,
    pub rules: Vec<Rule>,
    /// Whether a paragraph break need end only dialog, and not the other states.
    pub has_lasting_states: bool,
    pub laws: Vec<Law>,
    /// The spec that each law of refinement names, by the place of that name. It is missing where
    /// later layers cannot be laid over it.
    pub refined: BTreeMap<Span, Model>,
    /// Those of the rules, removed or not, and those that stand alone.
    pub examples: Vec<Example>,
    /// The names in every `waive`, of a file or of a rule.
    pub waivers: Vec<Text>,
    /// The names and entries in every `remove`.
    pub removals: Vec<Text>,
    /// Each part of each pattern in the author's own files.
    pub written: Vec<Written>,
}

/// A name that patterns can use, as it was written.
#[derive(Clone, Debug)]
pub struct Definition {
    /// What it names.
    pub sort: Sort,
    /// The name.
    pub name: Text,
    /// The entries of a list, the alternatives of a kind or the pattern of a shape, from all layers.
    pub texts: Vec<Text>,
    /// Whether other files may use it.
    pub is_public: bool,
    /// Whether it serves nothing: no rule, no law and no `public` table.
    pub is_idle: bool,
    /// Whether a rule or the marks reach it.
    pub is_used: bool,
}

/// The marks, a class, a pair, a state, a group or the states of a rule, as written.
#[derive(Clone, Debug)]
pub struct Setting {
    /// Which of those it is. The marks and the classes of tokens are each a `key`.
    pub sort: &'static str,
    /// Its name.
    pub name: String,
    /// Its patterns, or its keys as `key = value`.
    pub values: Vec<String>,
}

/// A word list or a kind that took the place of an inherited one, and lacks some of it.
#[derive(Clone, Debug)]
pub struct Replacement {
    /// Which of the two it is.
    pub sort: Sort,
    /// Its name, where it is defined again.
    pub name: Text,
    /// The entries or alternatives that it lacks.
    pub dropped: Vec<Text>,
}

/// What a [`Definition`] names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "the names are those of the spec language")]
pub enum Sort {
    Shape,
    List,
    Kind,
}

/// A rule that matches. States with the same rules share nodes, so this leaves the state out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Match {
    /// The rule.
    pub rule: RuleId,
    /// The pair that it matched for, if the state does not tell.
    pub pair: Option<PairId>,
}

impl Match {
    /// How the rule is used when it matches in `state`.
    ///
    /// # Panics
    /// If the match is from the automaton of another state.
    pub fn in_state(self, model: &Model, state: StateId) -> Use {
        let uses = &model.rules[self.rule.index()].uses;
        let in_state = &uses[uses.partition_point(|it| it.state < state)..];
        let found =
            in_state.iter().find(|it| it.state == state && (self.pair.is_none() || it.pair == self.pair));
        *found.expect("a state's automaton holds only that state's rules")
    }
}

impl Model {
    /// Every state's id.
    pub fn state_ids(&self) -> impl Iterator<Item = StateId> + use<> {
        (0..self.states.len()).map(StateId::new)
    }

    /// Whether a place is in the author's own files: the one that was asked for, or any that is not built in.
    pub fn is_own(&self, span: Span) -> bool {
        span.source == self.top || !self.layers.is_built_in(span.source)
    }

    /// The patterns that a rule or the marks reach.
    pub fn patterns_in_use(&self) -> BTreeSet<PatternId> {
        reached(&self.patterns, self.rules.iter().flat_map(Rule::conditions).chain([&self.marks]))
    }

    /// Whether a pattern has a list or a kind that is empty, for a later layer to fill.
    pub(crate) fn awaits_a_layer(&self, pattern: PatternId) -> bool {
        let pattern = &self.patterns[pattern.index()];
        matches!(pattern, Pattern::Or(parts) if parts.is_empty())
            || pattern.parts().into_iter().any(|part| self.awaits_a_layer(part))
    }

    /// Each use of a rule in `state`.
    pub fn uses_in(&self, state: StateId) -> impl Iterator<Item = (RuleId, Use)> {
        self.rules.iter().enumerate().flat_map(move |(index, rule)| {
            rule.uses.iter().filter(move |it| it.state == state).map(move |&it| (RuleId::new(index), it))
        })
    }

    /// Whether `loser` yields to `winner` where both match.
    pub fn beats(&self, winner: RuleId, loser: RuleId) -> bool {
        self.rules[winner.index()].beats.binary_search(&loser).is_ok()
    }

    /// Those of the rules that match at one seam which yield to none of the others.
    pub fn prevailing(&self, matches: &[Match]) -> Vec<Match> {
        let yields = |it: &Match| matches.iter().any(|other| self.beats(other.rule, it.rule));
        matches.iter().copied().filter(|it| !yields(it)).collect()
    }

    /// The test that a pattern of one token makes, for a rule about `pair`.
    pub(crate) fn test(&self, pattern: &Pattern, pair: Option<PairId>) -> Option<Test> {
        match pattern {
            Pattern::Token(test) => Some(*test),
            Pattern::Open => Some(Test::Chars(self.pairs[pair?.index()].open)),
            Pattern::Close => Some(Test::Chars(self.pairs[pair?.index()].close)),
            _ => None,
        }
    }
}
