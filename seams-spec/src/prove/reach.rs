//! Proves that every rule and state can be reached.

use std::collections::BTreeSet;

use super::cells::{Prover, some_of};
use crate::fault::{Code, Fault};
use crate::model::{Model, RuleId, StateId};

pub(super) fn no_dead_parts(prover: &Prover<'_>) -> Vec<Fault> {
    let model = prover.model;
    let mut moves = vec![BTreeSet::<(RuleId, StateId)>::new(); model.states.len()];
    for cell in &prover.cells {
        moves[cell.state.index()]
            .extend(cell.matches.iter().map(|it| (it.rule, it.in_state(model, cell.state).next)));
    }
    let (mut reached, mut waiting) = (BTreeSet::from([StateId::NARRATIVE]), vec![StateId::NARRATIVE]);
    while let Some(state) = waiting.pop() {
        waiting
            .extend(moves[state.index()].iter().map(|&(_, next)| next).filter(|&next| reached.insert(next)));
    }
    // A rule whose states are all dead is reported through them.
    let firing: BTreeSet<RuleId> = moves.iter().flatten().map(|&(rule, _)| rule).collect();
    let dead_rules = (0..model.rules.len())
        .map(RuleId::new)
        .filter(|&rule| !firing.contains(&rule) && !is_spare_rule(model, rule));
    let dead_states: Vec<_> = model
        .state_ids()
        .filter(|&state| !reached.contains(&state) && !is_spare_state(model, state, &reached))
        .collect();
    let by_declaration =
        dead_states.chunk_by(|a, b| model.states[a.index()].span == model.states[b.index()].span);
    dead_rules
        .map(|rule| dead_rule(prover, rule))
        .chain(by_declaration.map(|alike| dead_states_fault(prover, alike)))
        .collect()
}

/// A layer need not use all that it inherits. One of the user's rules is spare only if a later layer overrides it.
fn is_spare_rule(model: &Model, id: RuleId) -> bool {
    let rule = &model.rules[id.index()];
    let mut others = model.rules.iter().filter(|other| other.layer != rule.layer);
    let source = rule.name.span.source;
    source != model.top && (model.layers.is_built_in(source) || others.any(|it| it.beats.contains(&id)))
}

/// A new pair need not reach each inherited state, but it must reach one.
fn is_spare_state(model: &Model, id: StateId, reached: &BTreeSet<StateId>) -> bool {
    let state = &model.states[id.index()];
    let is_built_in = |source| source != model.top && model.layers.is_built_in(source);
    let pair_is_sound = state.pair.is_none_or(|pair| {
        is_built_in(model.pairs[pair.index()].name.span.source)
            || reached.iter().any(|other| model.states[other.index()].pair == Some(pair))
    });
    pair_is_sound && state.span.is_some_and(|span| is_built_in(span.source))
}

fn dead_rule(prover: &Prover<'_>, id: RuleId) -> Fault {
    let rule = &prover.model.rules[id.index()];
    let fault =
        Fault::new(Code::DeadRule, format!("`{}` can never fire", rule.name.value)).at(rule.name.span, "");
    if rule.uses.is_empty() {
        return fault
            .note("its `in` and `for` choose no state together")
            .cure("widen them, or remove the rule");
    }
    let winners = prover.model.rules.iter().filter(|other| other.beats.contains(&id));
    let winners = some_of(winners.map(|other| format!("`{}`", other.name.value)));
    let fault = if winners.is_empty() {
        fault
    } else {
        fault.note(format!("it yields to {winners}, which may leave it nothing"))
    };
    fault
        .note("either its mark is not among the spec's `marks`, or no text can be what it asks for")
        .note("two words never touch, nor do two runs of whitespace, and nothing lies beyond `edge`")
        .cure("add the mark with `add.marks`, mend the pattern, or remove the rule")
}

fn dead_states_fault(prover: &Prover<'_>, alike: &[StateId]) -> Fault {
    let states = alike.iter().map(|state| &prover.model.states[state.index()]);
    let names = some_of(states.clone().map(|state| format!("`{}`", state.name)));
    let fault = Fault::new(Code::DeadState, format!("no text reaches {names}"));
    let fault = states.take(1).filter_map(|state| state.span).fold(fault, |fault, span| fault.at(span, ""));
    fault.cure("add a rule with it as `next`, or narrow the state's `for`")
}
