//! Finds the author's own lines behind a broken promise.

use crate::fault::Fault;
use crate::model::{Model, Rule, RuleId, Sort};
use crate::source::{Span, Text};
use crate::wording::toml_string;

const MOST_LABELS: usize = 3;

pub(super) type Label = (Span, String);

/// Puts `suspects` and the `promise` on a fault, with a line of the author's first.
pub(super) fn place(model: &Model, fault: Fault, promise: Label, mut suspects: Vec<Label>) -> Fault {
    suspects.dedup_by_key(|(span, _)| *span);
    suspects.truncate(MOST_LABELS);
    suspects.insert(if model.is_own(promise.0) { 0 } else { suspects.len() }, promise);
    Fault { labels: suspects, ..fault }
}

/// The author's rules among those that decided `text` amiss, or else the changes that may have led there.
pub(super) fn suspects(model: &Model, deciders: &[RuleId], text: &[u8]) -> Vec<Label> {
    let rules =
        deciders.iter().map(|rule| &model.rules[rule.index()]).filter(|it| model.is_own(it.name.span));
    let own: Vec<Label> = rules.map(|rule| (rule.name.span, "this decides it".into())).collect();
    if own.is_empty() { changes(model, &String::from_utf8_lossy(text)) } else { own }
}

/// What the author's files do to the parts that they inherit, the likeliest causes first.
fn changes(model: &Model, text: &str) -> Vec<Label> {
    let is_own = |it: &&Text| model.is_own(it.span);
    let additions = |sort| {
        let inherited = model.definitions.iter().filter(move |it| it.sort == sort && it.is_used);
        inherited.filter(|it| !model.is_own(it.name.span)).flat_map(|it| &it.texts).filter(is_own)
    };
    let words: Vec<String> = text.split(|it: char| !it.is_alphanumeric()).map(str::to_lowercase).collect();
    let entries = additions(Sort::List).filter(|entry| words.contains(&entry.value.to_lowercase()));
    let is_amended = |rule: &&Rule| rule.layer != rule.name.span.source;
    let has_bases = model.layers.has_bases(model.top);
    let groups: [(Vec<&Text>, &str); 6] = [
        (entries.collect(), "this entry is in the text"),
        (model.removals.iter().collect(), "this is taken out"),
        (model.replacements.iter().map(|it| &it.name).collect(), "this replaces what was inherited"),
        (model.rules.iter().filter(is_amended).map(|rule| &rule.name).collect(), "this rule is changed"),
        (additions(Sort::Kind).collect(), "this widens an inherited kind"),
        (has_bases.then_some(&model.marks.text).into_iter().collect(), "these replace the inherited marks"),
    ];
    let labels = groups.into_iter().flat_map(|(texts, label)| {
        texts.into_iter().filter(is_own).map(move |text| (text.span, label.into()))
    });
    labels.collect()
}

/// How to end an inherited promise.
pub(super) fn waiver(name: &str) -> String {
    format!("`waive = [{}]`", toml_string(name))
}
