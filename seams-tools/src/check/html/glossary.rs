//! Says what the names in patterns mean, wherever they stand.

use std::collections::BTreeMap;

use maud::{Markup, html};

use crate::check::definitions::{Definition, WORDS, pieces};

/// How many entries of a word list are shown in passing.
const SAMPLE: usize = 12;

pub(super) struct Glossary<'a> {
    definitions: &'a [Definition<'a>],
    /// Files may each have a private name that is spelt alike.
    by_name: BTreeMap<&'a str, Vec<&'a Definition<'a>>>,
}

impl<'a> Glossary<'a> {
    pub(super) fn new(definitions: &'a [Definition<'a>]) -> Self {
        let mut by_name = BTreeMap::<_, Vec<_>>::new();
        definitions.iter().for_each(|it| by_name.entry(it.name).or_default().push(it));
        Self { definitions, by_name }
    }

    /// A pattern in which each name leads to its definition, and shows it under the pointer.
    pub(super) fn pattern(&self, pattern: &str) -> Markup {
        html! {
            code { @for piece in pieces(pattern) {
                @match self.by_name.get(piece) {
                    Some(alike) => a.name href={ "#name-" (piece) } title=(tip(alike)) { (piece) },
                    None => (piece),
                }
            } }
        }
    }

    /// The definition of each name in `patterns`.
    pub(super) fn of<'p>(&self, patterns: impl Iterator<Item = &'p str>) -> Markup {
        let used: BTreeMap<_, _> =
            patterns.flat_map(pieces).filter_map(|it| self.by_name.get_key_value(it)).collect();
        html! {
            @if !used.is_empty() {
                dl.names { @for it in used.into_values().flatten() {
                    dt { code { (it.name) } }
                    dd { @if it.sort == WORDS { (brief(it)) } @else { (self.pattern(&brief(it))) } }
                } }
            }
        }
    }

    /// Every definition, in full.
    pub(super) fn table(&self) -> Markup {
        html! {
            div.scroll { table.definitions {
                tr { @for name in ["Name", "Sort", "Means"] { th { (name) } } }
                @for it in self.definitions {
                    tr id=[std::ptr::eq(self.by_name[it.name][0], it).then(|| format!("name-{}", it.name))] {
                        th title={ (it.file) ":" (it.line) } { (it.name) }
                        td { @if it.public { "public " } (it.sort) }
                        td { @if it.sort == WORDS { (it.texts.join(", ")) } @else { (self.pattern(&brief(it))) } }
                    }
                }
            } }
        }
    }
}

fn tip(alike: &[&Definition<'_>]) -> String {
    const LONGEST: usize = 300;
    let whole = alike.iter().map(|it| brief(it)).collect::<Vec<_>>().join("\n");
    whole.char_indices().nth(LONGEST).map_or(whole.clone(), |(end, _)| format!("{}…", &whole[..end]))
}

fn brief(Definition { sort, texts, .. }: &Definition<'_>) -> String {
    match texts.len() {
        _ if *sort != WORDS => texts.join(" | "),
        0..=SAMPLE => texts.join(", "),
        all => format!("{} and {} more", texts[..SAMPLE].join(", "), all - SAMPLE),
    }
}
