//! Turns the names in a spec into Rust identifiers.

use std::collections::BTreeSet;

use quote::format_ident;
use seams_spec::model::Model;
use syn::Ident;

/// The variant of each state and each rule, indexed by its id.
pub(super) struct Identifiers {
    pub states: Vec<Ident>,
    pub rules: Vec<Ident>,
}

impl Identifiers {
    pub(super) fn new(model: &Model) -> Self {
        Self {
            states: variants(model.states.iter().map(|state| state.name.as_str())),
            rules: variants(model.rules.iter().map(|rule| rule.name.value.as_str())),
        }
    }
}

pub(super) fn of_crate(name: &str) -> Ident {
    format_ident!("{}", name.replace('-', "_"))
}

/// Where two names would give one variant, as `a-b` and `a_b` do, the later gets a number.
fn variants<'a>(names: impl Iterator<Item = &'a str>) -> Vec<Ident> {
    let mut taken = BTreeSet::from(["Self".to_owned(), "ALL".to_owned()]);
    let variant = |name| {
        let (plain, mut number) = (camel_case(name), 1);
        let mut variant = plain.clone();
        while !taken.insert(variant.clone()) {
            number += 1;
            variant = format!("{plain}{number}");
        }
        format_ident!("{variant}")
    };
    names.map(variant).collect()
}

/// A name is ASCII, and starts with a letter.
fn camel_case(name: &str) -> String {
    let words = name.split(['-', '_', '.']).filter(|word| !word.is_empty());
    words.map(|word| word[..1].to_ascii_uppercase() + &word[1..]).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn variants_are_distinct_and_never_keywords() {
        let names = ["a-b", "a_b", "aB2", "self", "ALL", "round.inside", "x--1-"];
        assert_eq!(
            super::variants(names.into_iter()),
            ["AB", "AB2", "AB22", "Self2", "ALL2", "RoundInside", "X1"]
        );
    }
}
