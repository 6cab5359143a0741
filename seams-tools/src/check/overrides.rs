//! What each override takes, and from whom.

use seams_spec::Analysis;
use seams_spec::model::RuleId;
use seams_spec::takings::Taking;
use serde::Serialize;

use super::faults::Witness;
use crate::matrix::state_names;
use crate::origin::Origin;

/// The cases that one rule takes from one other.
#[derive(Serialize)]
pub(super) struct Override<'a> {
    pub rule: Origin,
    pub from: Origin,
    pub states: Vec<&'a str>,
    pub witness: Witness<'a>,
    /// Whether the other is left with no case at all.
    pub wholly: bool,
    /// Whether it was written in the spec that was asked for, or in another file of the user's.
    #[serde(skip)]
    pub is_own: bool,
}

pub(super) fn of<'a>(analysis: &'a Analysis, takings: &'a [Taking]) -> Vec<Override<'a>> {
    let Analysis { faults, model: Some(model), automaton: Some(automaton) } = analysis else {
        return Vec::new();
    };
    let origin = |rule: RuleId| Origin::among(&faults.sources, model, rule);
    let each = takings.iter().map(|Taking { rule, from, states, witness }| {
        let layer = model.rules[rule.index()].layer;
        Override {
            rule: origin(*rule),
            from: origin(*from),
            states: state_names(model, states),
            witness: Witness::new(witness),
            wholly: !automaton.fires(*from),
            is_own: layer == model.top || !model.layers.is_built_in(layer),
        }
    });
    each.collect()
}

impl Override<'_> {
    /// How much it takes.
    pub(super) fn share(&self) -> &'static str {
        if self.wholly { "all that is left" } else { "some" }
    }
}
