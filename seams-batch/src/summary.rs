//! What a run has to say at its end.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use seams::BuiltIn;
use seams_text::shown_path;

use crate::files::PassedOver;

/// What a run has done, and chosen.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Summary {
    /// How many rows it has written, or would have.
    pub rows: u64,
    /// How many files gave no rows, or not all.
    pub failures: u64,
    /// What it has left out of folders.
    pub passed_over: PassedOver,
    /// For each spec other than English's that was chosen: the first file, and how many there are.
    specs: BTreeMap<&'static str, (PathBuf, u64)>,
}

impl Summary {
    /// Notes the specs that were chosen for a file, or for its records.
    pub fn add_specs(&mut self, path: &Path, specs: impl IntoIterator<Item = BuiltIn>) {
        for spec in specs.into_iter().filter(|spec| !spec.name().starts_with("english")) {
            self.specs.entry(spec.name()).or_insert_with(|| (path.to_owned(), 0)).1 += 1;
        }
    }

    /// A line on what was left out, and one on the languages, where there is anything to say.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        self.passed_over.note().into_iter().chain(self.languages())
    }

    fn languages(&self) -> Option<String> {
        let (first, _) = self.specs.values().next()?;
        if self.specs.values().all(|(path, count)| path == first && *count == 1) {
            let names = Vec::from_iter(self.specs.keys().copied()).join(", ");
            return Some(format!("{}: split as {names}", shown_path(first)));
        }
        let files = |count| if count == 1 { "1 file".to_owned() } else { format!("{count} files") };
        let counts = self.specs.iter().map(|(name, &(_, count))| format!("{} as {name}", files(count)));
        Some(format!("split {}", Vec::from_iter(counts).join(", ")))
    }
}
