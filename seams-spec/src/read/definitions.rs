//! Lists the shapes, word lists and kinds of a spec as they were written, for reports and warnings.

use std::slice;

use super::parts::Parts;
use super::patterns::Patterns;
use crate::model::{Definition, PatternId, Sort};
use crate::source::Text;

/// `roots` are the patterns of the marks and the rules.
pub(super) fn definitions(
    parts: &Parts,
    patterns: &Patterns<'_>,
    mut roots: Vec<PatternId>,
) -> Vec<Definition> {
    let mut is_reached = vec![false; patterns.patterns.len()];
    while let Some(id) = roots.pop() {
        if !std::mem::replace(&mut is_reached[id.index()], true) {
            roots.extend(patterns.patterns[id.index()].parts());
        }
    }
    let define = |sort, name: &Text, texts: &[Text]| Definition {
        sort,
        name: name.clone(),
        texts: texts.to_vec(),
        is_public: !parts.private.has(name),
        is_used: patterns.resolved(name).any(|id| is_reached[id.index()]),
    };
    let shapes = parts.shapes.iter().map(|(name, text)| define(Sort::Shape, name, slice::from_ref(text)));
    let lists = parts.words.iter().map(|(name, entries)| define(Sort::List, name, entries));
    let kinds = parts.kinds.iter().map(|(name, alternatives)| define(Sort::Kind, name, alternatives));
    shapes.chain(lists).chain(kinds).collect()
}
