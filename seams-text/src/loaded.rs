//! Rules that own their tables, as a front end gets them from a name.

use std::path::Path;

use seams::{BuiltIn, Faults, Tables};

use crate::choice::Rules;
use crate::language::Language;

/// What a user has asked for by `--spec`. Clones share their tables.
#[derive(Clone, Debug)]
pub enum LoadedRules {
    /// `auto` or `auto-fine`.
    Automatic(Rules<'static>),
    /// A built-in spec or a file.
    Named(Tables),
}

impl LoadedRules {
    /// The rules of this name, or else of the file at this path.
    ///
    /// # Errors
    ///
    /// The faults of the spec.
    pub fn load(name_or_path: &Path) -> Result<Self, Faults> {
        match name_or_path.to_str().and_then(Rules::automatic) {
            Some(rules) => Ok(Self::Automatic(rules)),
            None => Tables::load(name_or_path).map(Self::Named),
        }
    }

    /// The rules.
    pub fn rules(&self) -> Rules<'_> {
        match self {
            Self::Automatic(rules) => *rules,
            Self::Named(tables) => Rules::Named(tables.splitter()),
        }
    }

    /// The tables of a spec that was named.
    pub fn tables(&self) -> Option<&Tables> {
        if let Self::Named(tables) = self { Some(tables) } else { None }
    }

    /// The language of a spec that was named, or of the one that it extends.
    pub fn language(&self) -> Option<Language> {
        self.tables()?.base().and_then(BuiltIn::code).and_then(Language::of_tag)
    }
}
