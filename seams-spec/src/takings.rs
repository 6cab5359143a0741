//! What each override takes, and from whom.

use std::collections::BTreeMap;

use crate::automaton::{Automaton, Builder, Thread};
use crate::diagram::Exploded;
use crate::model::{Model, RuleId, StateId};
use crate::witness::Witness;

/// Seams that one rule decides, and that another would decide without it.
#[derive(Clone, Debug)]
pub struct Taking {
    /// The override.
    pub rule: RuleId,
    /// The rule that yields.
    pub from: RuleId,
    /// The states in which it does.
    pub states: Vec<StateId>,
    /// A shortest such seam.
    pub witness: Witness,
}

/// Only at the marks for which a state has rules that are `wanted`.
pub(crate) fn takings(
    model: &Model,
    automaton: &Automaton,
    wanted: impl Fn(&[Thread]) -> bool,
) -> Result<Vec<Taking>, Exploded> {
    let mut builder = Builder::new(model, &automaton.alphabet);
    let mut takings: BTreeMap<(RuleId, RuleId), Taking> = BTreeMap::new();
    for state in model.state_ids() {
        for (marks, threads) in builder.groups(state, automaton.marks).map_err(|_| Exploded)? {
            if !wanted(&threads) {
                continue;
            }
            let start = builder.start(threads, marks)?;
            for (matches, path) in builder.diagram.leaves(start) {
                let [winner] = model.prevailing(matches)[..] else { continue };
                let others: Vec<_> = matches.iter().copied().filter(|&it| it != winner).collect();
                for loser in model.prevailing(&others) {
                    let (rule, from) = (winner.rule, loser.rule);
                    let witness = || automaton.witness(model, state, marks, &path);
                    let new = || Taking { rule, from, states: vec![], witness: witness() };
                    let states = &mut takings.entry((rule, from)).or_insert_with(new).states;
                    if states.last() != Some(&state) {
                        states.push(state);
                    }
                }
            }
        }
    }
    Ok(takings.into_values().collect())
}
