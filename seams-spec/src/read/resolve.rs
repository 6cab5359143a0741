//! Gives the names in a spec their meaning, and gathers every fault that it meets on the way.

use super::definitions::{definitions, settings};
use super::names::Named;
use super::parts::Parts;
use super::patterns::Patterns;
use super::pool::Pool;
use super::states::Scope;
use super::{classes, laws, rules, shapes, states};
use crate::fault::{Code, Fault};
use crate::layers::Layers;
use crate::model::{Condition, Law, Model, Pattern, Rule, reached};
use crate::prove::partition;
use crate::source::{Span, Text};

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
    let (marks, marks_by_layer) = spec_marks(marks, &mut patterns);
    let pairs = patterns.pairs.clone();
    let Some(states) = states::states(parts, &pairs, &mut faults) else { return Err(faults) };
    let scope = Scope::new(&states, &pairs);
    let rules = rules::rules(parts, layers, &scope, &mut patterns);
    let in_use = reached(&patterns.pool.patterns, rules.iter().flat_map(Rule::conditions).chain([&marks]));
    let laws = laws::laws(parts, layers, &scope, &mut patterns, &in_use);
    let in_laws = reached(&patterns.pool.patterns, laws.iter().flat_map(Law::conditions));
    let kinds =
        parts.kinds.iter().map(|(name, _)| (name.value.clone(), patterns.named(&name.value, name.span)));
    let kinds = kinds.collect();
    let definitions = definitions(parts, &patterns, &in_use, &in_laws);
    let Pool { patterns, char_sets, word_sets, phrases, mut written, faults: more, .. } = patterns.pool;
    written.retain(|it| it.span.source == parts.top || !layers.is_built_in(it.span.source));
    faults.extend(more);
    if !faults.is_empty() {
        return Err(faults);
    }
    Ok(Model {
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
        settings: settings(parts),
        replacements: parts.replacements.clone(),
        marks,
        marks_by_layer,
        pairs,
        states,
        rules,
        has_lasting_states: parts.has_lasting_states,
        laws,
        refined: Default::default(),
        examples: laws::examples(parts, layers),
        waivers: laws::waivers(parts),
        removals: parts.removals.clone(),
        written,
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
            .chain(names(&parts.laws))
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
    let marks = patterns.one_token("a mark", Condition { text: texts[0].clone(), pattern: all });
    if patterns.pool.measure(marks.pattern).needs_pair {
        let fault = Fault::new(Code::Mark, "`marks` belongs to no one pair").at(marks.text.span, "");
        patterns.pool.faults.push(fault.cure("write `opener` and `closer`, which are those of every pair"));
    }
    (marks, by_layer)
}
