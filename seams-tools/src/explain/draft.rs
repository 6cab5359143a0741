//! Loads a spec to explain a text by, though it may fail its proof.

use std::path::Path;

use seams_spec::{Analysis, Faults, Spec};

/// A spec in which each seam has one rule, whatever else is wrong with it. It is when an example
/// fails that an explanation is most needed.
#[derive(Clone, Debug)]
pub struct Draft {
    pub(super) spec: Spec,
    faults: Faults,
}

impl Draft {
    /// A built-in spec by its name, or else a file by its path.
    ///
    /// # Errors
    /// If it is not well formed, or has a gap or an overlap.
    pub fn load(name_or_path: impl AsRef<Path>) -> Result<Self, Faults> {
        Self::new(Analysis::load(name_or_path.as_ref()))
    }

    /// The spec in `text`, which diagnostics call `name`.
    ///
    /// # Errors
    /// As [`Self::load`].
    pub fn parse(name: &str, text: &str) -> Result<Self, Faults> {
        Self::new(Analysis::parse(name, text))
    }

    fn new(analysis: Analysis) -> Result<Self, Faults> {
        Ok(Self { faults: analysis.faults.clone(), spec: analysis.into_runnable()? })
    }

    /// What keeps it from being proved, if anything does.
    pub fn faults(&self) -> Option<&Faults> {
        (!self.faults.list.is_empty()).then_some(&self.faults)
    }
}

impl From<Spec> for Draft {
    fn from(spec: Spec) -> Self {
        Self { spec, faults: Faults { sources: Vec::new(), list: Vec::new() } }
    }
}
