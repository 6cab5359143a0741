//! Gives the names in a spec their meaning, and gathers every fault that it meets on the way.

use std::slice;

use super::document::{Named, Parts, RuleDocument};
use super::fields::missing;
use super::patterns::Patterns;
use super::{classes, states};
use crate::fault::{Code, Fault};
use crate::model::{Action, Condition, Model, Rule, State};
use crate::prove::partition;
use crate::source::{SourceId, Span, Text};

const ACTIONS: [(&str, Action); 3] =
    [("continue", Action::Continue), ("split", Action::Split), ("split-before", Action::SplitBefore)];

/// States and pairs are numbered in a byte.
const MAX_STATES: usize = 250;

pub(crate) fn resolve(parts: &Parts) -> Result<Model, Vec<Fault>> {
    let mut faults = Vec::new();
    check_names(parts, &mut faults);
    let marks = required_parts(parts, &mut faults);
    let classes = classes::classes(parts, &mut faults);
    if faults.is_empty() {
        faults.extend(partition::prove(&classes));
    }
    // Literal text cannot be cut into tokens until the classes are sound.
    let Some(marks) = marks.filter(|_| faults.is_empty()) else { return Err(faults) };
    let shapes = classes::shapes(parts, &classes, &mut faults);
    let mut patterns = Patterns::new(parts, &classes);
    let kinds = parts
        .kinds
        .iter()
        .map(|(name, _)| (name.value.clone(), patterns.named(&name.value, name.span)))
        .collect();
    let marks = spec_marks(marks, &mut patterns);
    let states = states::states(parts, &patterns.pairs, &mut faults);
    if states.len() > MAX_STATES {
        return Err(vec![too_many("states, counting each pair's", MAX_STATES, parts.states[0].0.span)]);
    }
    let rules = parts.rules.iter().filter_map(|(name, it)| rule(name, it, &states, &mut patterns)).collect();
    let Patterns { patterns, char_sets, word_sets, pairs, faults: more, .. } = patterns;
    faults.extend(more);
    let model = Model { classes, shapes, char_sets, word_sets, patterns, kinds, marks, pairs, states, rules };
    if faults.is_empty() { Ok(model) } else { Err(faults) }
}

fn check_names(parts: &Parts, faults: &mut Vec<Fault>) {
    fn check<T>(what: &str, most: usize, named: &Named<T>, faults: &mut Vec<Fault>) {
        faults.extend(named.get(most).map(|(name, _)| too_many(what, most, name.span)));
        faults.extend(named.iter().take(most).filter_map(|(name, _)| malformed(name)));
    }
    check("classes", 32, &parts.classes, faults);
    check("shapes", 64, &parts.shapes, faults);
    check("word lists", 1000, &parts.words, faults);
    check("kinds", 1000, &parts.kinds, faults);
    check("pairs", 100, &parts.pairs, faults);
    check("states", MAX_STATES, &parts.states, faults);
    check("groups", 100, &parts.groups, faults);
    check("rules", 1000, &parts.rules, faults);
    faults.extend(parts.pairs.iter().flat_map(|(_, pair)| &pair.families).filter_map(malformed));
}

fn too_many(what: &str, most: usize, span: Span) -> Fault {
    Fault::new(Code::Limit, format!("a spec may have at most {most} {what}")).at(span, "")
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
        let fault =
            Fault::new(Code::Key, format!("missing key `{key}`")).at(Span::new(SourceId::new(0), 0..0), "");
        faults.push(fault.cure("add it, or start from a built-in spec with `extends = \"classic\"`"));
    }
    given(&parts.marks)
}

fn spec_marks(texts: &[Text], patterns: &mut Patterns<'_>) -> Condition {
    let marks = mark(texts, patterns);
    if patterns.measure(marks.pattern).needs_pair {
        let fault = Fault::new(Code::Mark, "`marks` belongs to no one pair").at(marks.text.span, "");
        patterns.faults.push(fault.cure("write `opener` and `closer`, which are those of every pair"));
    }
    marks
}

fn mark(texts: &[Text], patterns: &mut Patterns<'_>) -> Condition {
    let mark = Condition { text: texts[0].clone(), pattern: patterns.any_of(texts) };
    if patterns.measure(mark.pattern).reach != 1 {
        let fault = Fault::new(Code::Mark, "a mark is one token").at(mark.text.span, "");
        patterns.faults.push(fault.cure("take the last token as the mark, and put the rest in `before`"));
    }
    mark
}

fn rule(name: &Text, rule: &RuleDocument, states: &[State], patterns: &mut Patterns<'_>) -> Option<Rule> {
    let required = [("in", &rule.states), ("mark", &rule.mark), ("then", &rule.then)];
    patterns
        .faults
        .extend(required.iter().filter(|(_, text)| text.is_none()).map(|(key, _)| missing(key, name.span)));
    let mut condition =
        |text: &Text| Condition { text: text.clone(), pattern: patterns.any_of(slice::from_ref(text)) };
    let (before, after) = (rule.before.as_ref().map(&mut condition), rule.after.as_ref().map(&mut condition));
    let mark = mark(slice::from_ref(rule.mark.as_ref()?), patterns);
    let needs_pair =
        [&mark].into_iter().chain(&before).chain(&after).any(|it| patterns.measure(it.pattern).needs_pair);
    let uses = states::uses(rule, rule.states.as_ref()?, needs_pair, states, &patterns.pairs);
    let uses = uses.map_err(|fault| patterns.faults.push(*fault));
    let action = action(rule.then.as_ref()?, &mut patterns.faults)?;
    let (bridge, examples) = (rule.bridge.unwrap_or(false), rule.examples.clone().unwrap_or_default());
    Some(Rule { name: name.clone(), uses: uses.ok()?, mark, before, after, action, bridge, examples })
}

fn action(then: &Text, faults: &mut Vec<Fault>) -> Option<Action> {
    let found = ACTIONS.iter().find(|(word, _)| *word == then.value);
    if found.is_none() {
        faults.push(Fault::unknown("action", &then.value, ACTIONS.map(|(word, _)| word)).at(then.span, ""));
    }
    found.map(|&(_, action)| action)
}
