//! Proves that each seam which a law matches has the outcome that it says.
//!
//! The automaton of each state is read beside the law's two conditions. Where those both hold, the leaf
//! names the rule that decides.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use seams_runtime::layout::atom::{EDGE, INVALID, SPACE};

use super::breach::Breach;
use super::lens::{Effect, Lens};
use super::walk::Walk;
use crate::atoms::Atoms;
use crate::conditions::{Conditions, NO, YES};
use crate::diagram::{Diagram, Exploded, NodeId, Path};
use crate::model::{Law, Model, Outcome, Side, StateId, Test, Use};

/// A shortest seam that the law matches, of those that end in one leaf.
struct Case {
    state: StateId,
    marks: Atoms,
    path: Path,
    effect: Effect,
}

pub(super) fn breach(
    lens: &Lens<'_>,
    conditions: &mut Conditions<'_>,
    law: &Law,
    outcome: &Outcome,
) -> Result<Option<Breach>, Exploded> {
    let (model, mut cases) = (lens.model, cases(lens, conditions, law, outcome)?);
    let is_for_later = || law.conditions().any(|it| model.awaits_a_layer(it.pattern));
    if cases.is_empty() && law.name.span.source == model.top && !is_for_later() {
        return Ok(Some(Breach::new("no text can be what it asks for, so it says nothing".into())));
    }
    cases.retain(|case| !case.effect.is_excepted(law) && shortfall(model, outcome, case.effect).is_some());
    let Some(Case { state, marks, path, effect }) = cases.iter().min_by_key(|case| case.path.len()) else {
        return Ok(None);
    };
    Ok(Some(Breach {
        witness: Some(lens.automaton.witness(model, *state, *marks, path)),
        deciders: effect.rule.into_iter().collect(),
        others: cases.iter().filter_map(|case| case.effect.rule).collect(),
        ..Breach::new(effect.told(model) + &shortfall(model, outcome, *effect).unwrap_or_default())
    }))
}

/// How an effect falls short, if it does, in words that follow its action.
fn shortfall(model: &Model, outcome: &Outcome, effect: Effect) -> Option<String> {
    let continues = effect.rule.is_some_and(|rule| model.rules[rule.index()].continues);
    if outcome.action.is_some_and(|action| action != effect.action) {
        Some(String::new())
    } else if outcome.next.as_ref().is_some_and(|(_, states)| !states.contains(&effect.next)) {
        Some(format!(", and `{}` follows", model.states[effect.next.index()].name))
    } else {
        (outcome.continues == Some(!continues)).then(|| format!(", with `continues = {continues}`"))
    }
}

fn cases(
    lens: &Lens<'_>,
    conditions: &mut Conditions<'_>,
    law: &Law,
    outcome: &Outcome,
) -> Result<Vec<Case>, Exploded> {
    let alphabet = &lens.automaton.alphabet;
    let never_marks = alphabet.passing(Test::Word) | [EDGE, SPACE, INVALID].into_iter().collect();
    // States share their nodes, and so the work.
    let (mut cases, mut walked) = (Vec::new(), FxHashMap::default());
    for &Use { state, pair, .. } in &outcome.uses {
        let mut start =
            |side| law.condition(side).map_or(Ok(YES), |it| conditions.condition(it.pattern, side, pair));
        let holds = [start(Side::Before)?, start(Side::After)?];
        let marks = conditions.atoms(outcome.mark.pattern, pair)? - never_marks;
        for &(own, node) in &lens.automaton.starts[state.index()] {
            for marks in alphabet.sorts(own & marks) {
                let start = Cursor { node, holds, allowed: [alphabet.beyond(marks); 2] };
                let ends = match walked.entry(start) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => {
                        let product = Product { lens, conditions: &conditions.diagram };
                        new.insert(product.ends(start, &mut conditions.budget)?)
                    }
                };
                conditions.budget.spend(ends.len())?;
                cases.extend(ends.iter().map(|(end, path)| Case {
                    state,
                    marks,
                    path: path.clone(),
                    effect: lens.effect(state, end.node),
                }));
            }
        }
    }
    Ok(cases)
}

struct Product<'a> {
    lens: &'a Lens<'a>,
    conditions: &'a Diagram<bool>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Cursor {
    node: NodeId,
    /// Where the law's condition has got to, on each side.
    holds: [NodeId; 2],
    /// The atoms that can come next on each side.
    allowed: [Atoms; 2],
}

impl Walk for Product<'_> {
    type Cursor = Cursor;
    type Step = (Side, Atoms);

    fn step(&self, mut cursor: Cursor, go: &mut dyn FnMut(Self::Step, Cursor)) -> bool {
        let (alphabet, diagram) = (&self.lens.automaton.alphabet, &self.lens.automaton.diagram);
        let [before, after] = cursor.holds.map(|node| self.conditions.side(node));
        let Some(side) = [diagram.side(cursor.node), before, after].into_iter().flatten().min() else {
            return cursor.holds == [YES; 2];
        };
        // The left is not read again, so what could stand there need not keep cursors apart.
        cursor.allowed[..side as usize].fill(Atoms::NONE);
        for sort in alphabet.sorts(cursor.allowed[side as usize]) {
            let steps = self.conditions.step(cursor.holds[side as usize], side, sort);
            for (atoms, holds) in steps.filter(|&(_, holds)| holds != NO) {
                for (atoms, node) in diagram.step(cursor.node, side, atoms) {
                    let mut next = Cursor { node, ..cursor };
                    (next.holds[side as usize], next.allowed[side as usize]) = (holds, alphabet.beyond(sort));
                    go((side, atoms), next);
                }
            }
        }
        false
    }
}
