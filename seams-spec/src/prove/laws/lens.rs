//! The automaton that was proved, as the laws see it.
//!
//! Laws may tell tokens apart that no rule does. They get an alphabet of their own, so that they leave
//! no trace in the tables, and the automaton is carried over to that edge by edge.

use rustc_hash::FxHashMap;

use crate::alphabet::Alphabet;
use crate::atoms::Atoms;
use crate::automaton::Automaton;
use crate::conditions::Conditions;
use crate::diagram::{Budget, Node, NodeId};
use crate::fault::Fault;
use crate::model::{Action, Law, Model, RuleId, StateId, reached};

pub(super) struct Lens<'a> {
    pub model: &'a Model,
    /// Every token has a start in it. One that is no mark is at an empty leaf.
    pub automaton: Automaton,
}

/// What happens at a token.
#[derive(Clone, Copy)]
pub(super) struct Effect {
    /// None decides a token that is no mark.
    pub rule: Option<RuleId>,
    pub action: Action,
    pub next: StateId,
}

impl<'a> Lens<'a> {
    pub(super) fn new(model: &'a Model, proved: &Automaton, laws: &[&Law]) -> Result<Self, Box<Fault>> {
        let mut patterns = model.patterns_in_use();
        patterns.extend(reached(&model.patterns, laws.iter().flat_map(|law| law.conditions())));
        let alphabet = Alphabet::new(model, &patterns)?;
        let (parts, mut known) = (proved.alphabet.parts_in(&alphabet), FxHashMap::default());
        let mut finer = |atoms: Atoms| {
            *known
                .entry(atoms)
                .or_insert_with(|| atoms.iter().fold(Atoms::NONE, |all, it| all | parts[usize::from(it)]))
        };
        let (marks, mut diagram) = (finer(proved.marks), proved.diagram.over(&mut finer));
        let no_seam = (alphabet.all() - marks, diagram.leaf(vec![]));
        let starts = proved.starts.iter().map(|starts| {
            starts.iter().map(|&(marks, start)| (finer(marks), start)).chain([no_seam]).collect()
        });
        Ok(Self { model, automaton: Automaton { starts: starts.collect(), alphabet, marks, diagram } })
    }

    /// Its budget serves all the laws.
    pub(super) fn conditions(&self) -> Conditions<'_> {
        let mut conditions = Conditions::new(self.model, &self.automaton.alphabet);
        conditions.budget = Budget::FOR_LAWS;
        conditions
    }

    pub(super) fn effect(&self, state: StateId, leaf: NodeId) -> Effect {
        match &self.automaton.diagram[leaf] {
            Node::Leaf(matches) if let Some(it) = matches.first() => Effect {
                rule: Some(it.rule),
                action: self.model.rules[it.rule.index()].action,
                next: it.in_state(self.model, state).next,
            },
            _ => Effect { rule: None, action: Action::Continue, next: state },
        }
    }
}

impl Effect {
    pub(super) fn is_excepted(self, law: &Law) -> bool {
        self.rule.is_some_and(|rule| law.except.contains(&rule))
    }

    /// Who does what, as in "`title` continues".
    pub(super) fn told(self, model: &Model) -> String {
        let verb = match self.action {
            Action::Split => "splits",
            Action::SplitBefore => "splits before",
            _ => "continues",
        };
        match self.rule {
            Some(rule) => format!("`{}` {verb}", model.rules[rule.index()].name.value),
            None => "there is no mark".into(),
        }
    }
}
