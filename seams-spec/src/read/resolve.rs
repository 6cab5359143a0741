//! Gives the names in a spec their meaning, and gathers every fault that it meets on the way.

use std::slice;

use super::definitions::definitions;
use super::fields::{missing, one_of};
use super::limits::too_many;
use super::names::Named;
use super::parts::{Overrides, Parts, RuleDocument};
use super::patterns::Patterns;
use super::pool::Pool;
use super::states::Scope;
use super::{classes, overrides, shapes, states};
use crate::fault::{Code, Fault};
use crate::layers::Layers;
use crate::model::{Action, Condition, Format, Model, Pattern, PatternId, Rule};
use crate::prove::partition;
use crate::source::{Span, Text};

const ACTIONS: [(&str, Action); 3] =
    [("continue", Action::Continue), ("split", Action::Split), ("split-before", Action::SplitBefore)];

/// The most uses of rules, a rule counting once for each state and pair that it is written for.
const MAX_USES: usize = 20_000;

pub(super) fn resolve(parts: &Parts, layers: &Layers) -> Result<Model, Vec<Fault>> {
    let mut faults = Vec::new();
    check_names(parts, &mut faults);
    let marks = required_parts(parts, &mut faults);
    let classes = classes::classes(parts, &mut faults);
    if faults.is_empty() {
        faults.extend(partition::prove(&classes));
    }
    // Literal text cannot be cut into tokens until the classes are sound.
    let Some(marks) = marks.filter(|_| faults.is_empty()) else { return Err(faults) };
    let shapes = shapes::shapes(parts, &classes, &mut faults);
    let mut patterns = Patterns::new(parts, &classes);
    let kinds = parts
        .kinds
        .iter()
        .map(|(name, _)| (name.value.clone(), patterns.named(&name.value, name.span)))
        .collect();
    let (marks, marks_by_layer) = spec_marks(marks, &mut patterns);
    let pairs = patterns.pairs.clone();
    let Some(states) = states::states(parts, &pairs, &mut faults) else { return Err(faults) };
    let rules = rules(parts, layers, &Scope::new(&states, &pairs), &mut patterns);
    let conditions = rules.iter().flat_map(Rule::conditions).chain([&marks]);
    let definitions = definitions(parts, &patterns, conditions);
    let Pool { patterns, char_sets, word_sets, phrases, faults: more, .. } = patterns.pool;
    faults.extend(more);
    if !faults.is_empty() {
        return Err(faults);
    }
    Ok(Model {
        format: parts.format,
        top: parts.top,
        layers: layers.clone(),
        classes,
        shapes,
        char_sets,
        word_sets,
        phrases,
        patterns,
        kinds,
        definitions,
        replacements: parts.replacements.clone(),
        marks,
        marks_by_layer,
        pairs,
        states,
        rules,
    })
}

fn check_names(parts: &Parts, faults: &mut Vec<Fault>) {
    fn names<T>(named: &Named<T>) -> impl Iterator<Item = &Text> {
        named.iter().map(|(name, _)| name)
    }
    let families = parts.pairs.iter().flat_map(|(_, pair)| &pair.families);
    let in_patterns = names(&parts.classes).chain(names(&parts.shapes)).chain(names(&parts.words));
    let all = in_patterns.chain(names(&parts.kinds)).chain(names(&parts.pairs)).chain(families);
    faults.extend(
        all.chain(names(&parts.states))
            .chain(names(&parts.groups))
            .chain(names(&parts.rules))
            .filter_map(malformed),
    );
}

/// Names become identifiers in generated code, so they are kept plain.
fn malformed(name: &Text) -> Option<Fault> {
    let is_plain = |char: char| char.is_ascii_alphanumeric() || "-_".contains(char);
    let starts_well = name.value.starts_with(|char: char| char.is_ascii_alphabetic());
    (!starts_well || name.value.len() > 64 || !name.value.chars().all(is_plain)).then(|| {
        let fault = Fault::new(Code::Name, "malformed name").at(name.span, "");
        fault.cure("use up to 64 ASCII letters, digits, `-` and `_`, starting with a letter")
    })
}

/// Checks for what no spec can do without, and gives the marks.
fn required_parts<'a>(parts: &'a Parts, faults: &mut Vec<Fault>) -> Option<&'a [Text]> {
    let given = |texts: &'a Option<Vec<Text>>| texts.as_deref().filter(|texts| !texts.is_empty());
    let required = [
        ("marks", &parts.marks),
        ("tokens.word", &parts.word_classes),
        ("tokens.whitespace", &parts.whitespace_classes),
    ];
    for (key, _) in required.into_iter().filter(|(_, texts)| given(texts).is_none()) {
        let fault = Fault::new(Code::Key, format!("missing key `{key}`")).at(Span::new(parts.top, 0..0), "");
        faults.push(fault.cure("add it, or start from a built-in spec with `extends = \"classic\"`"));
    }
    given(&parts.marks)
}

/// All the marks, and those that each file gave.
fn spec_marks(texts: &[Text], patterns: &mut Patterns<'_>) -> (Condition, Vec<Condition>) {
    let by_layer = texts.chunk_by(|a, b| a.span.source == b.span.source);
    let by_layer: Vec<_> =
        by_layer.map(|texts| Condition { text: texts[0].clone(), pattern: patterns.any_of(texts) }).collect();
    let all = patterns.pool.add(Pattern::Or(by_layer.iter().map(|marks| marks.pattern).collect()));
    let marks = mark(&texts[0], all, patterns);
    if patterns.pool.measure(marks.pattern).needs_pair {
        let fault = Fault::new(Code::Mark, "`marks` belongs to no one pair").at(marks.text.span, "");
        patterns.pool.faults.push(fault.cure("write `opener` and `closer`, which are those of every pair"));
    }
    (marks, by_layer)
}

fn mark(text: &Text, pattern: PatternId, patterns: &mut Patterns<'_>) -> Condition {
    let mark = Condition { text: text.clone(), pattern: patterns.pool.within_limits(pattern, text.span) };
    if patterns.pool.measure(mark.pattern).reach != 1 {
        let fault = Fault::new(Code::Mark, "a mark is one token").at(mark.text.span, "");
        patterns
            .pool
            .faults
            .push(fault.cure("take the last token as the mark, and put the rest in `before`"));
    }
    mark
}

fn rules(parts: &Parts, layers: &Layers, scope: &Scope<'_>, patterns: &mut Patterns<'_>) -> Vec<Rule> {
    let (mut rules, mut uses) = (Vec::new(), 0);
    let beaten = overrides::beaten(parts, layers, &mut patterns.pool.faults);
    for ((name, document), beats) in parts.rules.iter().zip(beaten) {
        let Some(rule) = rule(name, document, scope, patterns) else { continue };
        let is_shown =
            parts.format == Format::One || rule.examples.iter().all(|it| it.span.source == parts.top);
        let rule = Rule { beats, is_shown, is_public: !parts.private.has(name), ..rule };
        uses += rule.uses.len();
        if uses > MAX_USES {
            patterns.pool.faults.push(too_many(
                "rules, counting each once for a state and pair",
                MAX_USES,
                name.span,
            ));
            break;
        }
        rules.push(rule);
    }
    rules
}

fn rule(name: &Text, rule: &RuleDocument, scope: &Scope<'_>, patterns: &mut Patterns<'_>) -> Option<Rule> {
    let required = [("in", &rule.states), ("mark", &rule.mark), ("then", &rule.then)];
    patterns
        .pool
        .faults
        .extend(required.iter().filter(|(_, text)| text.is_none()).map(|(key, _)| missing(key, name.span)));
    let mut condition =
        |text: &Text| Condition { text: text.clone(), pattern: patterns.any_of(slice::from_ref(text)) };
    let (before, after) = (rule.before.as_ref().map(&mut condition), rule.after.as_ref().map(&mut condition));
    let Condition { text, pattern } = condition(rule.mark.as_ref()?);
    let mark = mark(&text, pattern, patterns);
    let needs_pair = [&mark]
        .into_iter()
        .chain(&before)
        .chain(&after)
        .any(|it| patterns.pool.measure(it.pattern).needs_pair);
    let uses = scope.uses(rule, rule.states.as_ref()?, needs_pair);
    let uses = uses.map_err(|fault| patterns.pool.faults.push(*fault)).unwrap_or_default();
    // After a fault the model is thrown away, but the uses must still count towards their limit.
    let action = rule
        .then
        .as_ref()
        .and_then(|then| one_of("action", &ACTIONS, then, &mut patterns.pool.faults))
        .unwrap_or(Action::Continue);
    Some(Rule {
        name: name.clone(),
        uses,
        mark,
        before,
        after,
        action,
        bridge: rule.bridge.unwrap_or(false),
        continues: rule.continues.unwrap_or(false),
        layer: rule.layer,
        overrides_inherited: matches!(rule.overrides, Some(Overrides::Inherited(_))),
        beats: vec![],
        is_shown: true,
        is_public: true,
        examples: rule.examples.clone().unwrap_or_default(),
    })
}
