//! Lists the built-in specs.

use std::path::Path;

use indexmap::IndexSet;
use seams_spec::built_in::{self, BuiltIn};
use seams_spec::model::{Model, Sort};
use seams_spec::{Faults, Spec};
use serde::Serialize;

use crate::wording;

/// A built-in spec.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Listing {
    /// What `--spec` and `extends` call it.
    pub name: &'static str,
    /// Its other name, from its language's ISO 639-1 code.
    pub code: Option<&'static str>,
    /// What it is for, in a line.
    pub summary: &'static str,
    /// Whether it is there only to be extended.
    pub base: bool,
    /// Its TOML.
    #[serde(skip)]
    pub text: &'static str,
}

impl Listing {
    fn of(spec: &BuiltIn) -> Self {
        Self { name: spec.name, code: spec.code, summary: spec.summary, base: spec.is_base, text: spec.text }
    }

    /// The names that a layer over it may use, with a line for each sort.
    ///
    /// # Errors
    /// If it is a base that does not prove alone.
    pub fn public_names(&self) -> Result<String, Faults> {
        let spec = Spec::parse(self.name, &format!("format = 2\nextends = '{}'", self.name))?;
        let Model { definitions, classes, pairs, states, rules, laws, .. } = &spec.model;
        let defined = |sort| {
            definitions.iter().filter(move |it| it.is_public && it.sort == sort).map(|it| &it.name.value)
        };
        let lines = [
            line("words", defined(Sort::List)),
            line("kinds", defined(Sort::Kind)),
            line("shapes", defined(Sort::Shape)),
            line("classes", classes.iter().map(|class| &class.name.value)),
            line("pairs", pairs.iter().map(|pair| &pair.name.value)),
            line("families", pairs.iter().flat_map(|pair| &pair.families)),
            line("states", states.iter().map(|state| &state.stem)),
            line("groups", states.iter().flat_map(|state| &state.groups)),
            line("rules", rules.iter().filter(|rule| rule.is_public).map(|rule| &rule.name.value)),
            line("laws", laws.iter().filter(|law| law.waiver.is_none()).map(|law| &law.name.value)),
        ];
        Ok(lines.concat())
    }
}

/// A heading and each of `names` once, or nothing if there are none.
fn line<'a>(heading: &str, names: impl Iterator<Item = &'a String>) -> String {
    let names = Vec::from_iter(names.map(String::as_str).collect::<IndexSet<_>>());
    if names.is_empty() { String::new() } else { format!("{heading:<8} {}\n", names.join(" ")) }
}

/// Every built-in spec.
pub fn all() -> Vec<Listing> {
    built_in::ALL.iter().map(Listing::of).collect()
}

/// The one with this name, code or locale.
pub fn find(name: &str) -> Option<Listing> {
    built_in::find(name).or_else(|| built_in::of_locale(name, Path::new(""))).map(Listing::of)
}

/// A line for each.
pub fn to_text(specs: &[Listing]) -> String {
    let width = specs.iter().map(|spec| spec.name.len()).max().unwrap_or(0);
    let line = |it: &Listing| format!("{:<width$}  {:<7}  {}\n", it.name, it.code.unwrap_or(""), it.summary);
    specs.iter().map(line).collect()
}

/// An object for each.
pub fn to_json(specs: &[Listing]) -> String {
    wording::json(&specs)
}
