//! Chooses the kinds that are worth showing on each side of a mark.

use seams_spec::model::{Model, PatternId, Side, reached};

/// The kinds that rules read on `side`, and those that none uses yet. The rest would only mislead:
/// one that was written for the other side can hold here too, and mean nothing.
pub(super) fn kinds_for(model: &Model, side: Side) -> Vec<(&str, PatternId)> {
    let here = reached(&model.patterns, model.rules.iter().filter_map(|rule| rule.condition(side)));
    let anywhere = model.patterns_in_use();
    let kinds = model.kinds.iter().filter(|(_, kind)| here.contains(kind) || !anywhere.contains(kind));
    kinds.map(|(name, kind)| (name.as_str(), *kind)).collect()
}
