//! Proves that no seam is matched by two rules.

use std::collections::BTreeSet;

use super::cells::{Cell, Prover};
use crate::fault::{Code, Fault, MAX_ALIKE};
use crate::model::{Match, Model};

/// One fault for each two rules that overlap, with the shortest of their witnesses.
pub(super) fn prove(prover: &Prover<'_>) -> Vec<Fault> {
    let mut reported = BTreeSet::new();
    let overlaps =
        prover.cells.iter().flat_map(|cell| cell.matches.windows(2).map(move |two| (cell, two[0], two[1])));
    let distinct = overlaps.filter(|(_, first, second)| reported.insert((first.rule, second.rule)));
    distinct.take(MAX_ALIKE + 1).map(|(cell, first, second)| overlap(prover, cell, first, second)).collect()
}

fn overlap(prover: &Prover<'_>, cell: &Cell<'_>, first: Match, second: Match) -> Fault {
    let model = prover.model;
    let [first_name, second_name] = [first, second].map(|it| &model.rules[it.rule.index()].name);
    let fault = match (first.pair, second.pair) {
        (Some(one), Some(other)) if first.rule == second.rule => {
            let [one, other] = [one, other].map(|pair| &model.pairs[pair.index()].name);
            let message =
                format!("`{}` matches for both `{}` and `{}`", first_name.value, one.value, other.value);
            let fault =
                Fault::new(Code::Overlap, message).at(other.span, "this pair").at(one.span, "and this one");
            fault.at(first_name.span, "in this rule").cure("give the pairs different marks, or remove one")
        }
        _ => {
            let message = format!("`{}` and `{}` both decide one seam", first_name.value, second_name.value);
            let fault = Fault::new(Code::Overlap, message).at(second_name.span, "this matches");
            fault.at(first_name.span, "and so does this").cure(cure(model, first, second))
        }
    };
    fault.witness(prover.witness(cell))
}

fn cure(model: &Model, first: Match, second: Match) -> String {
    let [first, second] = [first, second].map(|it| &model.rules[it.rule.index()]);
    let (loser, winner) = (&first.name.value, &second.name.value);
    if model.layers.inherits(second.layer, first.layer) {
        format!("add `overrides = true` to `{winner}`, if it is an exception")
    } else {
        format!("narrow one, or let one name the other: `overrides = [\"{loser}\"]` in `{winner}`")
    }
}
