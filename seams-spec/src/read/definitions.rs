//! Lists the parts of a spec as they were written, for reports and warnings.

use std::collections::BTreeSet;
use std::slice;

use super::parts::Parts;
use super::patterns::Patterns;
use crate::model::{Definition, PatternId, Setting, Sort};
use crate::source::Text;

/// `in_use` are the patterns of the marks and the rules, and `in_laws` those of the laws.
pub(super) fn definitions(
    parts: &Parts,
    patterns: &Patterns<'_>,
    in_use: &BTreeSet<PatternId>,
    in_laws: &BTreeSet<PatternId>,
) -> Vec<Definition> {
    let define = |sort, name: &Text, texts: &[Text]| {
        let [is_used, is_in_a_law] =
            [in_use, in_laws].map(|all| patterns.resolved(name).any(|id| all.contains(&id)));
        Definition {
            sort,
            name: name.clone(),
            texts: texts.to_vec(),
            is_public: !parts.private.has(name),
            is_idle: !is_used && !is_in_a_law && parts.offered.iter().all(|it| it.value != name.value),
            is_used,
        }
    };
    let shapes = parts.shapes.iter().map(|(name, text)| define(Sort::Shape, name, slice::from_ref(text)));
    let lists = parts.words.iter().map(|(name, entries)| define(Sort::List, name, entries));
    let kinds = parts.kinds.iter().map(|(name, alternatives)| define(Sort::Kind, name, alternatives));
    shapes.chain(lists).chain(kinds).collect()
}

pub(super) fn settings(parts: &Parts) -> Vec<Setting> {
    let setting = |sort, name: &str, values| Setting { sort, name: name.into(), values };
    let keys = |keys: &[(&str, Option<&Text>)]| -> Vec<String> {
        keys.iter().filter_map(|&(key, text)| Some(format!("{key} = {}", text?.value))).collect()
    };
    let lists = [
        ("marks", &parts.marks),
        ("tokens.word", &parts.word_classes),
        ("tokens.whitespace", &parts.whitespace_classes),
    ];
    let lists = lists.map(|(name, texts)| {
        setting("key", name, texts.iter().flatten().map(|it| it.value.clone()).collect())
    });
    let plain =
        [("class", &parts.classes), ("group", &parts.groups)].into_iter().flat_map(|(sort, named)| {
            named.iter().map(move |(name, text)| setting(sort, &name.value, vec![text.value.clone()]))
        });
    let pairs = parts.pairs.iter().map(|(name, it)| {
        let own = [("open", Some(&it.open)), ("close", Some(&it.close)), ("role", it.role.as_ref())];
        let families = it.families.iter().map(|family| ("family", Some(family)));
        setting("pair", &name.value, keys(&Vec::from_iter(own.into_iter().chain(families))))
    });
    let states = parts.states.iter().map(|(name, it)| {
        let own = [("for", &it.pairs), ("role", &it.role), ("narrator", &it.narrator)];
        setting("state", &name.value, keys(&own.map(|(key, value)| (key, value.as_ref()))))
    });
    let rules = parts.rules.iter().map(|(name, it)| {
        let own = [("for", it.pairs.as_ref()), ("in", it.states.as_ref()), ("next", it.next.as_ref())];
        setting("rule", &name.value, keys(&own))
    });
    lists.into_iter().chain(plain).chain(pairs).chain(states).chain(rules).collect()
}
