//! Lists the built-in specs.

use seams_spec::built_in::{self, BuiltIn};
use seams_spec::model::Sort;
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

    /// The names that a layer over it may use, under `words`, `kinds` and `shapes`.
    ///
    /// # Errors
    /// If it is a base that does not prove alone.
    pub fn public_names(&self) -> Result<String, Faults> {
        let spec = Spec::parse(self.name, &format!("format = 2\nextends = '{}'", self.name))?;
        let line = |(heading, sort)| {
            let public = spec.model.definitions.iter().filter(|it| it.is_public && it.sort == sort);
            format!(
                "{heading:<7} {}\n",
                public.map(|it| it.name.value.as_str()).collect::<Vec<_>>().join(" ")
            )
        };
        Ok([("words", Sort::List), ("kinds", Sort::Kind), ("shapes", Sort::Shape)].map(line).concat())
    }
}

/// Every built-in spec.
pub fn all() -> Vec<Listing> {
    built_in::ALL.iter().map(Listing::of).collect()
}

/// The one with this name or code.
pub fn find(name: &str) -> Option<Listing> {
    built_in::find(name).map(Listing::of)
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
