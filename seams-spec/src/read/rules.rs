//! Resolves the rules, and the keys that laws share with them.

use super::fields::{missing, one_of};
use super::limits::too_many;
use super::overrides;
use super::parts::{Overrides, Parts, RuleDocument};
use super::patterns::Patterns;
use super::states::Scope;
use crate::layers::Layers;
use crate::model::{Action, Condition, Rule, Use};
use crate::source::Text;

const ACTIONS: [(&str, Action); 3] =
    [("continue", Action::Continue), ("split", Action::Split), ("split-before", Action::SplitBefore)];

/// The most uses of rules, a rule counting once for each state and pair that it is written for.
const MAX_USES: usize = 20_000;

pub(super) fn rules(
    parts: &Parts,
    layers: &Layers,
    scope: &Scope<'_>,
    patterns: &mut Patterns<'_>,
) -> Vec<Rule> {
    let (mut rules, mut uses) = (Vec::new(), 0);
    let beaten = overrides::beaten(parts, layers, &mut patterns.pool.faults);
    for ((name, document), beats) in parts.rules.iter().zip(beaten) {
        let Some(rule) = rule(name, document, scope, patterns) else { continue };
        uses += rule.uses.len();
        if uses > MAX_USES {
            let what = "rules, counting each once for a state and pair";
            patterns.pool.faults.push(too_many(what, MAX_USES, name.span));
            break;
        }
        let is_shown = rule.examples.iter().all(|it| it.span.source == parts.top);
        rules.push(Rule { beats, is_shown, is_public: !parts.private.has(name), ..rule });
    }
    rules
}

fn rule(name: &Text, rule: &RuleDocument, scope: &Scope<'_>, patterns: &mut Patterns<'_>) -> Option<Rule> {
    let seams = Seams::new(name, rule, scope, patterns);
    patterns.pool.faults.extend(rule.then.is_none().then(|| missing("then", name.span)));
    let Seams { uses, mark, before, after } = seams?;
    Some(Rule {
        name: name.clone(),
        uses,
        mark,
        before,
        after,
        // After a fault the model is thrown away, but the uses must still count towards their limit.
        action: action(rule, patterns).unwrap_or(Action::Continue),
        bridge: rule.bridge.unwrap_or(false),
        continues: rule.continues.unwrap_or(false),
        layer: rule.layer,
        overrides_inherited: matches!(rule.overrides, Some(Overrides::Inherited(_))),
        says_overrides: matches!(rule.overrides, Some(Overrides::Inherited(_) | Overrides::Named(_))),
        beats: vec![],
        has_next: rule.next.is_some(),
        since: rule.since.clone(),
        is_public: true,
        is_shown: true,
        examples: rule.examples.clone().unwrap_or_default(),
    })
}

pub(super) fn action(keys: &RuleDocument, patterns: &mut Patterns<'_>) -> Option<Action> {
    one_of("action", &ACTIONS, keys.then.as_ref()?, &mut patterns.pool.faults)
}

/// The seams that a rule or a law matches.
pub(super) struct Seams {
    pub uses: Vec<Use>,
    pub mark: Condition,
    pub before: Option<Condition>,
    pub after: Option<Condition>,
}

impl Seams {
    pub(super) fn new(
        name: &Text,
        keys: &RuleDocument,
        scope: &Scope<'_>,
        patterns: &mut Patterns<'_>,
    ) -> Option<Self> {
        let absent = [("in", &keys.states), ("mark", &keys.mark)].into_iter().filter(|(_, it)| it.is_none());
        patterns.pool.faults.extend(absent.map(|(key, _)| missing(key, name.span)));
        let [before, after, mark] =
            [&keys.before, &keys.after, &keys.mark].map(|text| Some(patterns.condition(text.as_ref()?)));
        let mark = patterns.one_token("a mark", mark?);
        let needs_pair = [&mark]
            .into_iter()
            .chain(&before)
            .chain(&after)
            .any(|it| patterns.pool.measure(it.pattern).needs_pair);
        let uses = scope.uses(keys, keys.states.as_ref()?, needs_pair);
        let uses = uses.map_err(|fault| patterns.pool.faults.push(*fault)).unwrap_or_default();
        Some(Self { uses, mark, before, after })
    }
}
