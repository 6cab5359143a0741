//! Finds the entries that a word list of one name has in only one of two specs.

use std::collections::{BTreeMap, BTreeSet};

use seams_spec::Spec;
use seams_spec::model::{Model, Sort};
use unicode_normalization::UnicodeNormalization;

/// The entries of one list that only the old spec has, and those that only the new has.
pub(super) struct Edit<'a> {
    pub list: &'a str,
    pub only: [Vec<&'a str>; 2],
    /// Each of those, folded.
    folded: BTreeSet<String>,
}

impl Edit<'_> {
    /// Whether a word or a phrase is one of the entries, in any case and normal form.
    pub(super) fn has(&self, word: &str) -> bool {
        self.folded.contains(&fold(word))
    }

    pub(super) fn has_exactly(&self, word: &str) -> bool {
        self.only.iter().any(|entries| entries.binary_search(&word).is_ok())
    }

    pub(super) fn is_in(&self, text: &[u8]) -> bool {
        let text = String::from_utf8_lossy(text);
        self.only.iter().flatten().any(|entry| text.contains(entry))
    }
}

pub(super) fn edits(specs: [&Spec; 2]) -> Vec<Edit<'_>> {
    let [old, new] = specs.map(|spec| lists(&spec.model));
    let each = old.iter().filter_map(|(&list, old)| {
        let new = new.get(list).filter(|&new| new != old)?;
        let only =
            [old.difference(new), new.difference(old)].map(|entries| entries.copied().collect::<Vec<_>>());
        Some(Edit { list, folded: only.iter().flatten().copied().map(fold).collect(), only })
    });
    each.collect()
}

fn lists(model: &Model) -> BTreeMap<&str, BTreeSet<&str>> {
    let mut lists = BTreeMap::<_, BTreeSet<_>>::new();
    for list in model.definitions.iter().filter(|it| it.sort == Sort::List && it.is_used) {
        lists
            .entry(list.name.value.as_str())
            .or_default()
            .extend(list.texts.iter().map(|it| it.value.as_str()));
    }
    lists
}

fn fold(word: &str) -> String {
    word.to_uppercase().to_lowercase().nfc().collect()
}
