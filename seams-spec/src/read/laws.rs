//! Resolves the laws, gathers the examples, and finds which of them are waived.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;

use super::fields::missing;
use super::parts::{LawDocument, Parts, RuleDocument};
use super::patterns::Patterns;
use super::rules::{Seams, action};
use super::states::Scope;
use crate::fault::{Code, Fault, abridged, record};
use crate::layers::Layers;
use crate::model::{Claim, Condition, Example, Law, Outcome, PatternId, RuleId, Sort};
use crate::source::{SourceId, Span, Text};

/// A law's claim, with its `before` and its `after`.
type Stated = (Claim, Option<Condition>, Option<Condition>);

/// `in_use` are the patterns of the rules.
pub(super) fn laws(
    parts: &Parts,
    layers: &Layers,
    scope: &Scope<'_>,
    patterns: &mut Patterns<'_>,
    in_use: &BTreeSet<PatternId>,
) -> Vec<Law> {
    let files = parts.laws.iter().map(|(name, _)| (name.span.source, layers.is_built_in(name.span.source)));
    patterns.begin_laws(in_use, &files.collect::<Vec<_>>());
    check_repeats(parts, &mut patterns.pool.faults);
    let waivers = Waivers::new(parts, layers);
    let each = parts.laws.iter().map(|(name, law)| {
        let earlier = mem::take(&mut patterns.pool.faults);
        let stated = state(name, law, scope, patterns);
        let except = exceptions(parts, layers, name, law, &mut patterns.pool.faults);
        let faults = mem::replace(&mut patterns.pool.faults, earlier);
        let waiver = waivers.of(&name.value, name.span);
        let (claim, before, after) = match (faults.first(), stated) {
            (None, Some(stated)) => stated,
            (fault, _) => {
                (Claim::Unstated(fault.map(|it| it.message.clone()).unwrap_or_default()), None, None)
            }
        };
        // A layer may take away what a built-in law speaks of. That breaks the law, and not the spec.
        if waiver.is_none() && (name.span.source == parts.top || !layers.is_built_in(name.span.source)) {
            patterns.pool.faults.extend(faults);
        }
        Law { name: name.clone(), claim, before, after, except, waiver }
    });
    let laws = each.collect();
    patterns.pool.is_for_a_law = false;
    laws
}

fn check_repeats(parts: &Parts, faults: &mut Vec<Fault>) {
    for (index, (name, _)) in parts.laws.iter().enumerate() {
        let is_same = |other: &Text| (other.span.source, &other.value) == (name.span.source, &name.value);
        if let Some((first, _)) = parts.laws[..index].iter().find(|(other, _)| is_same(other)) {
            let fault = Fault::new(Code::Name, format!("two laws are called `{}`", abridged(&name.value)));
            faults.push(fault.at(name.span, "the second").at(first.span, "the first").cure("rename one"));
        }
    }
}

fn state(name: &Text, law: &LawDocument, scope: &Scope<'_>, patterns: &mut Patterns<'_>) -> Option<Stated> {
    let RuleDocument { pairs, states, mark, before, after, then, next, continues, .. } = &law.keys;
    let of_seams = [pairs, states, mark, then, next].into_iter().flatten().chain(continues.map(|_| name));
    match (&law.refines, &law.alike) {
        (Some(other), _) => {
            let rest = [before, after, &law.alike].into_iter().flatten().chain(&law.except);
            refuse("refines", "nothing but its `name`", of_seams.chain(rest), patterns);
            Some((Claim::Refines(other.clone()), None, None))
        }
        (None, Some(tokens)) => {
            refuse("alike", "only `name`, `before`, `after` and `except`", of_seams, patterns);
            let [before, after] = [before, after].map(|text| Some(token(text.as_ref()?, patterns)));
            Some((Claim::Alike(token(tokens, patterns)), before, after))
        }
        (None, None) => outcome(name, &law.keys, scope, patterns),
    }
}

fn refuse<'a>(
    sort: &str,
    allowed: &str,
    values: impl Iterator<Item = &'a Text>,
    patterns: &mut Patterns<'_>,
) {
    let fault = Fault::new(Code::Key, format!("this does not go with `{sort}`"));
    let fault = fault.cure(format!("beside `{sort}`, a law has {allowed}"));
    values.for_each(|text| record(&mut patterns.pool.faults, || fault.clone().at(text.span, "")));
}

fn token(text: &Text, patterns: &mut Patterns<'_>) -> Condition {
    let token = patterns.condition(text);
    let measure = patterns.pool.measure(token.pattern);
    if measure.reach != 1 || measure.needs_pair {
        let fault = Fault::new(Code::Key, "beside `alike`, each pattern is one token, of no one pair");
        patterns.pool.faults.push(fault.at(text.span, "").cure("join single tokens with `|`"));
    }
    token
}

fn outcome(
    name: &Text,
    keys: &RuleDocument,
    scope: &Scope<'_>,
    patterns: &mut Patterns<'_>,
) -> Option<Stated> {
    // A rule's `next` is one state, and a law's is a choice of them.
    let seams = Seams::new(name, &RuleDocument { next: None, ..keys.clone() }, scope, patterns);
    if keys.then.is_none() && keys.next.is_none() && keys.continues.is_none() {
        patterns.pool.faults.push(missing("then", name.span));
    }
    let next = keys.next.as_ref().map(|text| Ok((text.clone(), scope.states(text)?))).transpose();
    let next = next.map_err(|fault: Box<Fault>| patterns.pool.faults.push(*fault)).ok()?;
    let Seams { uses, mark, before, after } = seams?;
    Some((
        Claim::Outcome(Box::new(Outcome {
            uses,
            scope: [keys.pairs.clone(), keys.states.clone()],
            mark,
            action: action(keys, patterns),
            next,
            continues: keys.continues,
        })),
        before,
        after,
    ))
}

/// The rules that a law names, unless a layer removed them, and those that waive it.
fn exceptions(
    parts: &Parts,
    layers: &Layers,
    name: &Text,
    law: &LawDocument,
    faults: &mut Vec<Fault>,
) -> Vec<RuleId> {
    let mut rules = Vec::new();
    for rule in &law.except {
        match parts.private.position(&parts.rules, rule) {
            Some(index) => rules.push(index),
            None if parts.private.position(&parts.removed_rules, rule).is_some() => {}
            None => record(faults, || parts.private.unknown("rule", &parts.rules, rule)),
        }
    }
    let waives = |it: &Text| it.value == name.value && !layers.outranks(name.span.source, it.span.source);
    rules.extend(
        (0..parts.rules.len()).filter(|&index| parts.rules[index].1.waive.iter().flatten().any(waives)),
    );
    rules.into_iter().map(RuleId::new).collect()
}

/// Where each file waives each name.
struct Waivers<'a>(BTreeMap<(&'a str, SourceId), Span>, &'a Layers);

impl<'a> Waivers<'a> {
    fn new(parts: &'a Parts, layers: &'a Layers) -> Self {
        Self(parts.waivers.iter().map(|it| ((it.value.as_str(), it.span.source), it.span)).collect(), layers)
    }

    /// Where a layer over the one that made a promise at `made` waives it.
    fn of(&self, name: &'a str, made: Span) -> Option<Span> {
        let alike = self.0.range((name, SourceId::TOP)..).take_while(|((other, _), _)| *other == name);
        alike.map(|(_, span)| *span).find(|span| self.1.outranks(span.source, made.source))
    }
}

/// The word lists of a base hold a few words for its examples. Such an example lapses where a language
/// fills the list with its own.
fn lapse(parts: &Parts, layers: &Layers, example: &Text) -> Option<Span> {
    let words = || example.value.split(|char: char| !char.is_alphanumeric());
    let is_needed =
        |entry: &Text| layers.is_base(entry.span.source) && words().any(|word| word == entry.value);
    let mut replacements = parts.replacements.iter().filter(|_| layers.is_base(example.span.source));
    replacements.find(|it| it.sort == Sort::List && it.dropped.iter().any(is_needed)).map(|it| it.name.span)
}

pub(super) fn examples(parts: &Parts, layers: &Layers) -> Vec<Example> {
    let waivers = Waivers::new(parts, layers);
    let rules = parts.rules.iter();
    let of_rules =
        rules.flat_map(|(name, rule)| rule.examples.iter().flatten().map(move |it| (Some(name), it)));
    let others = parts.examples.iter().map(|(rule, text)| (rule.as_ref(), text));
    // Those of a rule that is gone come first, since they are the likeliest to say what a layer broke.
    let (left_behind, alone): (Vec<_>, Vec<_>) = others.partition(|(rule, _)| rule.is_some());
    let each = left_behind.into_iter().chain(of_rules).chain(alone).map(|(rule, text)| {
        let waiver =
            waivers.of(&rule.unwrap_or(text).value, text.span).or_else(|| lapse(parts, layers, text));
        Example { text: text.clone(), rule: rule.cloned(), waiver }
    });
    each.collect()
}

pub(super) fn waivers(parts: &Parts) -> Vec<Text> {
    let of_rules = parts.rules.iter().flat_map(|(_, rule)| rule.waive.iter().flatten());
    parts.waivers.iter().chain(of_rules).cloned().collect()
}
