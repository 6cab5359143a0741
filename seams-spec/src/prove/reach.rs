//! Proves that every rule and state can be reached, and that dialog can always be left.

use std::collections::BTreeSet;

use seams_runtime::layout1::atom::PARAGRAPH;

use super::{Prover, some_of};
use crate::atoms::Atoms;
use crate::fault::{Code, Fault};
use crate::model::{RuleId, StateId};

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
    let dead_rules = (0..model.rules.len()).map(RuleId::new).filter(|rule| !firing.contains(rule));
    let dead_states: Vec<_> = model.state_ids().filter(|state| !reached.contains(state)).collect();
    let by_declaration =
        dead_states.chunk_by(|a, b| model.states[a.index()].span == model.states[b.index()].span);
    dead_rules
        .map(|rule| dead_rule(prover, rule))
        .chain(by_declaration.map(|alike| dead_states_fault(prover, alike)))
        .collect()
}

fn dead_rule(prover: &Prover<'_>, rule: RuleId) -> Fault {
    let rule = &prover.model.rules[rule.index()];
    let fault =
        Fault::new(Code::DeadRule, format!("`{}` can never fire", rule.name.value)).at(rule.name.span, "");
    if rule.uses.is_empty() {
        return fault
            .note("its `in` and `for` choose no state together")
            .cure("widen them, or remove the rule");
    }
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

pub(super) fn live(prover: &Prover<'_>) -> Vec<Fault> {
    let model = prover.model;
    let is_dialog = |state: StateId| model.states[state.index()].pair.is_some();
    if !prover.automaton.marks.has(PARAGRAPH) {
        let stuck = model.state_ids().find(|&state| is_dialog(state));
        return stuck.map(|state| paragraph_is_no_mark(prover, state)).into_iter().collect();
    }
    let (mut faults, mut reported) = (Vec::new(), BTreeSet::new());
    for cell in prover.cells.iter().filter(|cell| is_dialog(cell.state) && cell.marks.has(PARAGRAPH)) {
        for it in cell.matches {
            let rule = &model.rules[it.rule.index()];
            if is_dialog(it.in_state(model, cell.state).next) && !rule.bridge && reported.insert(it.rule) {
                let message = format!("`{}` leaves dialog open at a paragraph break", rule.name.value);
                let witness = prover.automaton.witness(model, cell.state, Atoms::of(PARAGRAPH), &cell.path);
                let fault = Fault::new(Code::Stuck, message).at(rule.name.span, "").witness(witness);
                faults.push(fault.cure("add `next = \"narrative\"`, or `bridge = true` if it is meant"));
            }
        }
    }
    faults
}

fn paragraph_is_no_mark(prover: &Prover<'_>, state: StateId) -> Fault {
    Fault::new(Code::Stuck, "a paragraph break is no mark, so it cannot end dialog")
        .at(prover.model.marks.text.span, "")
        .witness(prover.automaton.witness(prover.model, state, Atoms::of(PARAGRAPH), &vec![]))
        .cure("add `paragraph` to the marks")
}
