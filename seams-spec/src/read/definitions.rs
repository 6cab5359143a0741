//! Lists the shapes, word lists and kinds of a spec as they were written, for reports and warnings.

use std::slice;

use super::parts::Parts;
use super::patterns::Patterns;
use crate::model::{Condition, Definition, Sort, reached};
use crate::source::Text;

/// `conditions` are the marks and those of the rules.
pub(super) fn definitions<'a>(
    parts: &Parts,
    patterns: &Patterns<'_>,
    conditions: impl Iterator<Item = &'a Condition>,
) -> Vec<Definition> {
    let in_use = reached(&patterns.pool.patterns, conditions);
    let define = |sort, name: &Text, texts: &[Text]| Definition {
        sort,
        name: name.clone(),
        texts: texts.to_vec(),
        is_public: !parts.private.has(name),
        is_offered: parts.offered.iter().any(|it| it.value == name.value),
        is_used: patterns.resolved(name).any(|id| in_use.contains(&id)),
    };
    let shapes = parts.shapes.iter().map(|(name, text)| define(Sort::Shape, name, slice::from_ref(text)));
    let lists = parts.words.iter().map(|(name, entries)| define(Sort::List, name, entries));
    let kinds = parts.kinds.iter().map(|(name, alternatives)| define(Sort::Kind, name, alternatives));
    shapes.chain(lists).chain(kinds).collect()
}
