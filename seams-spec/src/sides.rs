//! Looks at the two sides of a mark apart, as the rows and the columns of a matrix.
//!
//! What stands before a mark never limits what can stand after it. So a rule matches just where
//! its `before` holds in the row and its `after` in the column.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::atoms::Atoms;
use crate::automaton::{Automaton, Builder, Thread};
use crate::conditions::{NO, YES};
use crate::diagram::{Diagram, Exploded, NodeId, Path};
use crate::model::{Condition, Match, Model, PairId, Side, StateId};
use crate::wording::{self, Term};

/// The rules that a state has for some marks.
pub struct Group {
    /// The state.
    pub state: StateId,
    /// The marks.
    pub marks: Atoms,
    /// The rules.
    pub threads: Vec<Thread>,
}

/// All the texts on one side of a mark in which the same conditions hold.
pub struct Context {
    /// For each rule of the group, whether its condition on this side holds.
    pub holds: Vec<bool>,
    /// The leaf that these texts reach.
    pub leaf: NodeId,
    /// A shortest one.
    pub path: Path,
}

/// A conjunction of the rules' conditions that picks out some contexts.
pub struct Description {
    /// The places of rules in the group, and whether each one's condition holds.
    terms: Vec<(usize, bool)>,
    /// It as a pattern, unless it is true of all texts.
    pub words: Option<String>,
    /// The pairs that `open` and `close` stand for in it, if the state does not tell.
    pub pairs: Vec<PairId>,
}

impl Description {
    pub(crate) fn fits(&self, context: &Context) -> bool {
        self.terms.iter().all(|&(rule, holds)| context.holds[rule] == holds)
    }
}

/// Sorts the texts around a spec's marks into contexts, within one budget.
pub struct Sides<'a> {
    /// The spec.
    pub model: &'a Model,
    /// Its automata.
    pub automaton: &'a Automaton,
    builder: Builder<'a>,
}

impl<'a> Sides<'a> {
    /// Starts with a full budget.
    pub fn new(model: &'a Model, automaton: &'a Automaton) -> Self {
        Self { model, automaton, builder: Builder::new(model, &automaton.alphabet) }
    }

    /// The marks of a state, with those together that have the same rules.
    pub fn groups(&mut self, state: StateId) -> Result<Vec<Group>, Exploded> {
        let groups = self.builder.groups(state, self.automaton.marks).map_err(|_| Exploded)?;
        Ok(groups.into_iter().map(|(marks, threads)| Group { state, marks, threads }).collect())
    }

    /// The automaton that sorts one side into contexts, and those contexts, the shortest first.
    pub fn contexts(&mut self, group: &Group, side: Side) -> Result<(NodeId, Vec<Context>), Exploded> {
        let threads = group.threads.iter().map(|thread| thread.only(side)).collect();
        let root = self.builder.start(threads, group.marks)?;
        let diagram = &self.builder.diagram;
        let work = diagram.weight(root, |_| 16 + group.threads.len());
        self.builder.conditions.budget.spend(work)?;
        let contexts = diagram.leaves_by_id(root).map(|(leaf, matches, path)| Context {
            holds: group.threads.iter().map(|thread| matches.binary_search(&thread.id).is_ok()).collect(),
            leaf,
            path,
        });
        Ok((root, contexts.collect()))
    }

    /// Few words that are true of all of `inside` and none of `outside`. Those within must agree on
    /// some condition against each of those without.
    pub fn describe(
        &mut self,
        group: &Group,
        side: Side,
        inside: &[&Context],
        outside: &[&Context],
    ) -> Result<Description, Exploded> {
        self.spend((inside.len() + outside.len()) * group.threads.len())?;
        let condition = |rule: usize| self.condition(group.threads[rule].id, side);
        let agreed = |&rule: &usize| inside.iter().all(|it| it.holds[rule] == inside[0].holds[rule]);
        let terms = (0..group.threads.len()).filter(agreed).filter_map(|rule| {
            Some((rule, Term { text: &condition(rule)?.text.value, holds: inside[0].holds[rule] }))
        });
        let terms = needed(terms.collect(), outside);
        let pair = |&(rule, _): &(usize, Term<'_>)| {
            let speaks_of_pair = self.builder.conditions.needs_pair(condition(rule)?.pattern);
            group.threads[rule].id.pair.filter(|_| speaks_of_pair)
        };
        Ok(Description {
            words: wording::all_of(terms.iter().map(|&(_, term)| term)),
            pairs: terms.iter().filter_map(pair).collect(),
            terms: terms.iter().map(|&(rule, term)| (rule, term.holds)).collect(),
        })
    }

    /// The commonest `mark` among the rules whose marks are just those of their group.
    pub fn written_marks(&mut self, group: &Group) -> Result<Option<&'a str>, Exploded> {
        let mut exact: BTreeMap<&str, usize> = BTreeMap::new();
        for Thread { id, .. } in &group.threads {
            let (mark, pair) =
                (&self.model.rules[id.rule.index()].mark, id.in_state(self.model, group.state).pair);
            if self.builder.conditions.atoms(mark.pattern, pair)? & self.automaton.marks == group.marks {
                *exact.entry(mark.text.value.trim()).or_default() += 1;
            }
        }
        Ok(exact
            .into_iter()
            .max_by_key(|&(words, rules)| (rules, Reverse(words.len())))
            .map(|(words, _)| words))
    }

    /// Kinds of one token that match only among `marks`, the widest first, and the marks that they leave.
    pub fn kinds_among(&mut self, mut marks: Atoms) -> Result<(Vec<&'a str>, Atoms), Exploded> {
        let (in_use, mut kinds) = (self.model.patterns_in_use(), Vec::new());
        for (name, pattern) in self.model.kinds.iter().filter(|(_, pattern)| in_use.contains(pattern)) {
            let conditions = &mut self.builder.conditions;
            let start = conditions.condition(*pattern, Side::After, None)?;
            let is_one_token = conditions.edges(start).iter().all(|&(_, next)| next == YES || next == NO);
            let atoms = conditions.atoms(*pattern, None)? & self.automaton.marks;
            kinds.extend((is_one_token && (atoms - marks).is_empty()).then_some((name.as_str(), atoms)));
        }
        kinds.sort_by_key(|(_, atoms)| Reverse(atoms.iter().count()));
        kinds.retain(|&(_, atoms)| {
            let is_needed = marks.meets(atoms);
            marks = marks - atoms;
            is_needed
        });
        Ok((kinds.into_iter().map(|(name, _)| name).collect(), marks))
    }

    /// Charges the budget for so many cheap steps.
    pub fn spend(&mut self, steps: usize) -> Result<(), Exploded> {
        self.builder.conditions.budget.spend(1 + steps / 16)
    }

    /// The automata whose roots [`Self::contexts`] gave.
    pub fn into_diagram(self) -> Diagram<Vec<Match>> {
        self.builder.diagram
    }

    fn condition(&self, id: Match, side: Side) -> Option<&'a Condition> {
        self.model.rules[id.rule.index()].condition(side)
    }
}

/// Drops each term without which all of `outside` is still shut out: denials first, longest first.
fn needed<'a>(mut terms: Vec<(usize, Term<'a>)>, outside: &[&Context]) -> Vec<(usize, Term<'a>)> {
    let shuts_out = |&(rule, term): &(usize, Term<'_>), context: &Context| context.holds[rule] != term.holds;
    let mut locks: Vec<usize> =
        outside.iter().map(|context| terms.iter().filter(|term| shuts_out(term, context)).count()).collect();
    terms.sort_by_key(|(_, term)| (term.holds, Reverse(term.text.len())));
    terms.retain(|term| {
        let is_needed = outside.iter().zip(&locks).any(|(context, &n)| n == 1 && shuts_out(term, context));
        for (context, locks) in outside.iter().zip(&mut locks) {
            *locks -= usize::from(!is_needed && shuts_out(term, context));
        }
        is_needed
    });
    terms.sort_by_key(|&(rule, term)| (!term.holds, rule));
    terms
}
