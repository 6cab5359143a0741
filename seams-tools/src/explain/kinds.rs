//! Chooses the kinds that are worth showing on each side of a mark.

use std::collections::BTreeSet;

use seams_spec::model::{Condition, Model, PatternId, Side};

/// The kinds that rules read on `side`, and those that none uses yet. The rest would only mislead:
/// one that was written for the other side can hold here too, and mean nothing.
pub(super) fn kinds_for(model: &Model, side: Side) -> Vec<(&str, PatternId)> {
    let here = parts_of(model, model.rules.iter().filter_map(|rule| rule.condition(side)));
    let conditions =
        model.rules.iter().flat_map(|rule| rule.before.iter().chain(&rule.after).chain([&rule.mark]));
    let anywhere = parts_of(model, conditions.chain([&model.marks]));
    let kinds = model.kinds.iter().filter(|(_, kind)| here.contains(kind) || !anywhere.contains(kind));
    kinds.map(|(name, kind)| (name.as_str(), *kind)).collect()
}

fn parts_of<'a>(model: &Model, conditions: impl Iterator<Item = &'a Condition>) -> BTreeSet<PatternId> {
    let (mut waiting, mut parts): (Vec<_>, _) = (conditions.map(|it| it.pattern).collect(), BTreeSet::new());
    while let Some(pattern) = waiting.pop() {
        if parts.insert(pattern) {
            waiting.extend(model.patterns[pattern.index()].parts());
        }
    }
    parts
}
