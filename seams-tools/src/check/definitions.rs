//! The kinds, shapes and word lists of a spec, and where a pattern names them.

use seams_spec::Analysis;
use seams_spec::model::Sort;
use seams_spec::witness::show;
use serde::Serialize;

use super::faults::Place;
use crate::wording::spell;

#[derive(Serialize)]
pub(super) struct Definition<'a> {
    pub name: &'a str,
    pub sort: &'static str,
    pub file: &'a str,
    pub line: usize,
    pub public: bool,
    /// The entries of a list, the alternatives of a kind, or the pattern of a shape.
    pub texts: Vec<String>,
}

pub(super) const WORDS: &str = "words";

pub(super) fn of(analysis: &Analysis) -> Vec<Definition<'_>> {
    let each = analysis.model.iter().flat_map(|model| &model.definitions).map(|it| {
        let Place { file, line, .. } = Place::new(&analysis.faults.sources, it.name.span);
        let (sort, words): (_, fn(&str) -> String) = match it.sort {
            Sort::Kind => ("kind", show),
            Sort::Shape => ("shape", show),
            Sort::List => (WORDS, |entry| spell(entry.as_bytes())),
        };
        let texts = it.texts.iter().map(|text| words(&text.value)).collect();
        Definition { name: &it.name.value, sort, file, line, public: it.is_public, texts }
    });
    each.collect()
}

/// Cuts a pattern into its names, its quoted texts, its sets, and single characters.
pub(super) fn pieces(mut pattern: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let length = match pattern.chars().next()? {
            quote @ ('\'' | '"') => pattern[1..].find(quote).map(|end| end + 2),
            '[' => set_length(pattern),
            'a'..='z' | 'A'..='Z' => {
                pattern.find(|it: char| !it.is_ascii_alphanumeric() && !"-_".contains(it))
            }
            other => Some(other.len_utf8()),
        };
        let piece;
        (piece, pattern) = pattern.split_at(length.unwrap_or(pattern.len()));
        Some(piece)
    })
}

fn set_length(pattern: &str) -> Option<usize> {
    let (mut depth, mut chars) = (0, pattern.char_indices());
    while let Some((at, char)) = chars.next() {
        match char {
            '\\' => drop(chars.next()),
            '[' => depth += 1,
            ']' if depth == 1 => return Some(at + 1),
            ']' => depth -= 1,
            _ => {}
        }
    }
    None
}
