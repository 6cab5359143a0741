//! The states and rules of a spec, and the moves between states that its diagram shows.

use std::collections::{BTreeMap, BTreeSet};

use crate::matrix::state_names;
use seams_spec::Analysis;
use seams_spec::model::{self, Condition, Model, StateId};
use seams_spec::source::Source;
use seams_spec::witness::show;
use serde::Serialize;

use super::tally::Tally;
use crate::wording;

/// Empty if the spec's names did not resolve.
#[derive(Default, Serialize)]
pub(super) struct Machine<'a> {
    pub states: Vec<State<'a>>,
    pub rules: Vec<Rule<'a>>,
    pub diagram: Diagram<'a>,
}

#[derive(Serialize)]
pub(super) struct State<'a> {
    name: &'a str,
    pair: Option<&'a str>,
}

#[derive(Serialize)]
pub(super) struct Rule<'a> {
    pub name: &'a str,
    pub file: &'a str,
    pub line: usize,
    pub states: Vec<&'a str>,
    pub before: Option<String>,
    pub mark: String,
    pub after: Option<String>,
    pub action: &'static str,
    /// The states that it leads to, less the names of their pairs. Empty if it never changes state.
    pub next: Vec<&'a str>,
    pub examples: Vec<&'a str>,
    pub fired: Option<u64>,
}

/// One node stands for a state in all of its pairs, which keeps the diagram small.
#[derive(Default, Serialize)]
pub(super) struct Diagram<'a> {
    pub nodes: Vec<Node<'a>>,
    pub edges: Vec<Edge<'a>>,
}

#[derive(Serialize)]
pub(super) struct Node<'a> {
    pub name: &'a str,
    pub pairs: Vec<&'a str>,
}

#[derive(Serialize)]
pub(super) struct Edge<'a> {
    pub from: usize,
    pub to: usize,
    pub rules: Vec<&'a str>,
}

impl<'a> Machine<'a> {
    pub(super) fn new(analysis: &'a Analysis, tally: Option<&Tally>) -> Self {
        let Some(model) = &analysis.model else { return Self::default() };
        let rules = model.rules.iter().enumerate().map(|(index, rule)| Rule {
            fired: tally.map(|tally| tally.fired[index]),
            ..Rule::new(model, &analysis.faults.sources, rule)
        });
        Self {
            states: model
                .states
                .iter()
                .map(|it| State { name: &it.name, pair: pair_name(model, it) })
                .collect(),
            rules: rules.collect(),
            diagram: Diagram::new(model),
        }
    }
}

fn pair_name<'a>(model: &'a Model, state: &model::State) -> Option<&'a str> {
    state.pair.map(|pair| model.pairs[pair.index()].name.value.as_str())
}

impl<'a> Rule<'a> {
    fn new(model: &'a Model, sources: &'a [Source], rule: &'a model::Rule) -> Self {
        let source = &sources[rule.name.span.source.index()];
        let words = |condition: &Condition| show(&condition.text.value);
        let moves = rule.uses.iter().filter(|it| it.next != it.state);
        let next: BTreeSet<&str> = moves.map(|it| model.states[it.next.index()].stem.as_str()).collect();
        Self {
            name: &rule.name.value,
            file: &source.name,
            line: source.place(rule.name.span.start).0,
            states: state_names(model, &rule.uses.iter().map(|it| it.state).collect::<Vec<_>>()),
            before: rule.before.as_ref().map(words),
            mark: words(&rule.mark),
            after: rule.after.as_ref().map(words),
            action: wording::action(rule.action),
            next: next.into_iter().collect(),
            examples: rule.examples.iter().map(|example| example.value.as_str()).collect(),
            fired: None,
        }
    }

    /// What it does, such as `split → narrative`.
    pub(super) fn outcome(&self) -> String {
        if self.next.is_empty() {
            self.action.into()
        } else {
            format!("{} → {}", self.action, self.next.join(", "))
        }
    }
}

impl<'a> Diagram<'a> {
    fn new(model: &'a Model) -> Self {
        let (mut nodes, mut node_of) = (Vec::new(), Vec::new());
        for alike in model.states.chunk_by(|a, b| a.stem == b.stem) {
            node_of.extend(alike.iter().map(|_| nodes.len()));
            let pairs = alike.iter().filter_map(|state| pair_name(model, state)).collect();
            nodes.push(Node { name: &alike[0].stem, pairs });
        }
        let mut edges: BTreeMap<[usize; 2], Vec<&str>> = BTreeMap::new();
        for rule in &model.rules {
            let moves = rule.uses.iter().filter(|it| it.next != it.state);
            let ends = moves.map(|it| [it.state, it.next].map(|state: StateId| node_of[state.index()]));
            for ends in ends.collect::<BTreeSet<_>>() {
                edges.entry(ends).or_default().push(&rule.name.value);
            }
        }
        Self { nodes, edges: edges.into_iter().map(|([from, to], rules)| Edge { from, to, rules }).collect() }
    }
}

impl Edge<'_> {
    /// Its first rule, and how many others it has.
    pub(super) fn label(&self) -> String {
        match self.rules.len() - 1 {
            0 => self.rules[0].into(),
            others => format!("{} and {others} more", self.rules[0]),
        }
    }
}
