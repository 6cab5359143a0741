//! Proves that a paragraph break leads back to narrative, so that no state can hold a whole book.

use std::collections::BTreeSet;

use seams_runtime::layout::atom::PARAGRAPH;

use super::cells::Prover;
use crate::atoms::Atoms;
use crate::fault::{Code, Fault};
use crate::model::{Model, StateId};

/// If `only_dialog`, it asks only that a paragraph break in dialog leads out of dialog.
pub(super) fn prove(prover: &Prover<'_>, only_dialog: bool) -> Vec<Fault> {
    let model = prover.model;
    let is_held =
        |state: StateId| if only_dialog { is_dialog(model, state) } else { state != StateId::NARRATIVE };
    if !prover.automaton.marks.has(PARAGRAPH) {
        let stuck = model.state_ids().find(|&state| is_held(state));
        return stuck.map(|state| paragraph_is_no_mark(prover, state)).into_iter().collect();
    }
    let (mut faults, mut reported) = (Vec::new(), BTreeSet::new());
    let breaks = prover.cells.iter().filter(|cell| cell.marks.has(PARAGRAPH));
    for cell in breaks.filter(|cell| !only_dialog || is_held(cell.state)) {
        for it in cell.matches {
            let (rule, next) = (&model.rules[it.rule.index()], it.in_state(model, cell.state).next);
            if is_held(next) && !rule.bridge && reported.insert(it.rule) {
                let message =
                    format!("`{}` leaves {} open at a paragraph break", rule.name.value, held(model, next));
                let witness = prover.automaton.witness(model, cell.state, Atoms::of(PARAGRAPH), &cell.path);
                let fault = Fault::new(Code::Stuck, message).at(rule.name.span, "").witness(witness);
                faults.push(fault.cure("add `next = \"narrative\"`, or `bridge = true` if it is meant"));
            }
        }
    }
    faults
}

fn is_dialog(model: &Model, state: StateId) -> bool {
    model.states[state.index()].pair.is_some()
}

fn held(model: &Model, state: StateId) -> String {
    if is_dialog(model, state) {
        "dialog".into()
    } else {
        format!("the state `{}`", model.states[state.index()].name)
    }
}

fn paragraph_is_no_mark(Prover { model, automaton, .. }: &Prover<'_>, state: StateId) -> Fault {
    Fault::new(Code::Stuck, format!("a paragraph break is no mark, so it cannot end {}", held(model, state)))
        .at(model.marks.text.span, "")
        .witness(automaton.witness(model, state, Atoms::of(PARAGRAPH), &vec![]))
        .cure("add `paragraph` to the marks")
}
