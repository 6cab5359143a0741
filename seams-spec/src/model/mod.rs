//! A spec with its names resolved: what the compiler and the interpreter both start from.

mod classes;
mod ids;
mod patterns;
mod rules;

use std::collections::BTreeSet;

use regex_syntax::hir::ClassUnicode;
pub use seams_runtime::{Action, Role as SpanRole};

pub use self::classes::{Class, Form, Role, Shape, class_of, holds};
pub use self::ids::{CharsId, ClassId, PairId, PatternId, RuleId, ShapeId, StateId, WordsId};
pub use self::patterns::{Condition, Pattern, Side, Test, reached};
pub use self::rules::{Pair, Rule, State, Use};
use crate::layers::Layers;
use crate::source::{SourceId, Text};

/// A whole spec. Each list is indexed by its id.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "the types say it")]
pub struct Model {
    pub format: Format,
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
    pub replacements: Vec<Replacement>,
    /// The tokens that are seams.
    pub marks: Condition,
    /// The same, as each file gave them.
    pub marks_by_layer: Vec<Condition>,
    pub pairs: Vec<Pair>,
    pub states: Vec<State>,
    pub rules: Vec<Rule>,
}

/// The version of the spec language.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// One base for each file, and rules that never meet.
    #[default]
    One,
    /// Layers, overrides and public names.
    Two,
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
    /// Whether its file's `public` table names it, which shows that it is there for others.
    pub is_offered: bool,
    /// Whether a rule or the marks reach it.
    pub is_used: bool,
}

/// A word list that took the place of an inherited one, and lacks some of its entries.
#[derive(Clone, Debug)]
pub struct Replacement {
    /// Its name, where it is defined again.
    pub list: Text,
    /// The entries that it lacks.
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

    /// The patterns that a rule or the marks reach.
    pub fn patterns_in_use(&self) -> BTreeSet<PatternId> {
        reached(&self.patterns, self.rules.iter().flat_map(Rule::conditions).chain([&self.marks]))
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
