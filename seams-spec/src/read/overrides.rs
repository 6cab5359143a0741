//! Works out which rules yield to which, from the layers and from what `overrides` names.

use std::collections::BTreeSet;

use super::parts::{Overrides, Parts, RuleDocument};
use crate::fault::{Code, Fault, record};
use crate::layers::Layers;
use crate::model::RuleId;
use crate::source::Text;

/// For each rule, all that yield to it, directly or through others.
pub(super) fn beaten(parts: &Parts, layers: &Layers, faults: &mut Vec<Fault>) -> Vec<Vec<RuleId>> {
    let direct: Vec<_> =
        parts.rules.iter().map(|(_, rule)| directly_beaten(rule, parts, layers, faults)).collect();
    let closures = parts.rules.iter().enumerate().map(|(index, (name, rule))| {
        let (mut all, mut waiting) = (BTreeSet::new(), direct[index].clone());
        while let Some(other) = waiting.pop() {
            if all.insert(other) {
                waiting.extend(direct[other].iter().filter(|next| !all.contains(next)));
            }
        }
        if all.remove(&index) {
            let fault =
                Fault::new(Code::Cycle, format!("`{}` overrides itself", name.value)).at(name.span, "");
            record(faults, || fault.cure("of two rules, only one can name the other"));
        }
        // A rule that came after this one was written yields to it, but passes on none that it overrides.
        let is_newer =
            |other: &RuleDocument| other.since.is_some() && layers.outranks(rule.layer, other.layer);
        all.extend((0..parts.rules.len()).filter(|&other| is_newer(&parts.rules[other].1)));
        all.into_iter().map(RuleId::new).collect()
    });
    closures.collect()
}

fn directly_beaten(
    rule: &RuleDocument,
    parts: &Parts,
    layers: &Layers,
    faults: &mut Vec<Fault>,
) -> Vec<usize> {
    let mut beaten = Vec::new();
    match &rule.overrides {
        Some(Overrides::Inherited(span)) if !layers.has_bases(rule.layer) => {
            let fault = Fault::new(Code::Key, "this file inherits no rules to override").at(*span, "");
            record(faults, || fault.cure("name the rules that yield: `overrides = [\"name\"]`"));
        }
        Some(Overrides::Named(names)) => named(names, parts, &mut BTreeSet::new(), &mut beaten, faults),
        _ => {}
    }
    beaten.retain(|&other| !yields_by_layer(rule, &parts.rules[other].1, layers));
    let others = parts.rules.iter().enumerate();
    beaten.extend(
        others.filter(|(_, (_, other))| yields_by_layer(other, rule, layers)).map(|(index, _)| index),
    );
    beaten
}

/// An inherited rule yields to an override. A built-in rule that a user's file never saw, such as
/// one of `X-fine` beside a layer over `X`, yields to all of that file's rules.
fn yields_by_layer(lower: &RuleDocument, upper: &RuleDocument, layers: &Layers) -> bool {
    let overrides = matches!(upper.overrides, Some(Overrides::Inherited(_) | Overrides::Named(_)));
    layers.outranks(upper.layer, lower.layer) && (overrides || !layers.inherits(upper.layer, lower.layer))
}

/// Adds the rules that `names` mean. One that a later layer removed stands for those that it named.
fn named(
    names: &[Text],
    parts: &Parts,
    seen: &mut BTreeSet<usize>,
    found: &mut Vec<usize>,
    faults: &mut Vec<Fault>,
) {
    for name in names {
        let among = |rules| parts.private.position(rules, name);
        match (among(&parts.rules), among(&parts.removed_rules)) {
            (Some(index), _) => found.push(index),
            (None, Some(index)) => match &parts.removed_rules[index].1.overrides {
                Some(Overrides::Named(names)) if seen.insert(index) => {
                    named(names, parts, seen, found, faults)
                }
                _ => {}
            },
            (None, None) => record(faults, || parts.private.unknown("rule", &parts.rules, name)),
        }
    }
}
