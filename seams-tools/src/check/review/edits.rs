//! Compares what two specs say, part by part, with all that they inherit.

use std::collections::BTreeSet;

use indexmap::{IndexMap, IndexSet};
use seams_spec::model::{Model, Rule, Sort};
use serde::Serialize;

use crate::check::laws;
use crate::wording;

/// A part that only one of the specs has, or that they have differently.
#[derive(Debug, Serialize)]
pub(in crate::check) struct Edit {
    /// What it is, such as `word list` or `rule`.
    pub sort: &'static str,
    pub name: String,
    /// `added`, `removed` or `changed`.
    pub how: &'static str,
    /// The entries, patterns or keys that only the new spec has.
    pub added: Vec<String>,
    pub removed: Vec<String>,
}

/// A promise that the new spec is let off, and the old one was not.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(in crate::check) struct Waiver {
    /// `law` or `examples`.
    pub sort: &'static str,
    pub name: String,
    /// The one rule that may break it, unless it is waived as a whole.
    pub rule: Option<String>,
}

/// What each part is made of, by its sort and its name.
type Parts = IndexMap<(&'static str, String), IndexSet<String>>;

pub(super) fn edits(models: [&Model; 2]) -> Vec<Edit> {
    let ([old, new], none) = (models.map(parts), IndexSet::new());
    let keys = new.keys().chain(old.keys().filter(|key| !new.contains_key(*key)));
    let each = keys.filter_map(|key| {
        let how = match (old.get(key), new.get(key)) {
            (None, _) => "added",
            (_, None) => "removed",
            (old, new) => (old != new).then_some("changed")?,
        };
        let [old, new] = [&old, &new].map(|parts| parts.get(key).unwrap_or(&none));
        let [added, removed] = [new.difference(old), old.difference(new)].map(|it| it.cloned().collect());
        Some(Edit { sort: key.0, name: key.1.clone(), how, added, removed })
    });
    each.collect()
}

fn parts(model: &Model) -> Parts {
    let mut parts = Parts::new();
    let mut add =
        |sort, name: &str, items: Vec<String>| parts.entry((sort, name.into())).or_default().extend(items);
    for it in &model.definitions {
        let sort = match it.sort {
            Sort::List => "word list",
            Sort::Kind => "kind",
            Sort::Shape => "shape",
        };
        add(sort, &it.name.value, it.texts.iter().map(|text| text.value.clone()).collect());
    }
    model.rules.iter().for_each(|rule| add("rule", &rule.name.value, keys(rule)));
    model.laws.iter().for_each(|law| add("law", &law.name.value, laws::keys(law)));
    let alone = model.examples.iter().filter(|it| it.rule.is_none());
    add("key", "examples", alone.map(|it| it.text.value.clone()).collect());
    model.settings.iter().for_each(|it| add(it.sort, &it.name, it.values.clone()));
    parts
}

/// Its example comes first, since that says the most. Its states are among the settings.
fn keys(rule: &Rule) -> Vec<String> {
    let conditions =
        [("before", rule.before.as_ref()), ("mark", Some(&rule.mark)), ("after", rule.after.as_ref())];
    let keys = (rule.examples.iter().map(|it| ("example", it.value.as_str())))
        .chain(conditions.into_iter().filter_map(|(key, it)| Some((key, it?.text.value.as_str()))))
        .chain([("then", wording::action(rule.action))])
        .chain(
            [("bridge", rule.bridge), ("continues", rule.continues)]
                .into_iter()
                .filter(|it| it.1)
                .map(|it| (it.0, "true")),
        );
    keys.map(|(key, value)| format!("{key} = {value}")).collect()
}

pub(super) fn waivers(models: [&Model; 2]) -> Vec<Waiver> {
    let [old, mut new] = models.map(|model| {
        let waiver = |sort, name: &str, rule: Option<&str>| Waiver {
            sort,
            name: name.into(),
            rule: rule.map(Into::into),
        };
        let mut all = BTreeSet::new();
        for law in &model.laws {
            all.extend(law.waiver.map(|_| waiver("law", &law.name.value, None)));
            all.extend(laws::exceptions(model, law).map(|rule| waiver("law", &law.name.value, Some(rule))));
        }
        let examples = model.examples.iter().filter(|it| it.waiver.is_some());
        all.extend(examples.map(|it| waiver("examples", it.name(), None)));
        all
    });
    new.retain(|waiver| !old.contains(waiver));
    new.into_iter().rev().collect()
}
