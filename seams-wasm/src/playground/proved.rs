//! A spec that can split.

use std::cell::OnceCell;

use seams::{Spec, Splitter, Tables};
use seams_spec::{Analysis, Faults};

pub(super) struct Proved {
    /// What its author wrote, unless it only stands in for that.
    pub(super) toml: Option<String>,
    pub(super) tables: Tables,
    /// A built-in spec's tables are ready, but its rules must be worked out before they can be shown.
    built_in: OnceCell<Spec>,
    fine: OnceCell<Option<Tables>>,
}

impl Proved {
    pub(super) fn new(toml: &str, analysis: Analysis) -> Result<Self, Faults> {
        Ok(Self::of(Some(toml), Tables::compile(analysis.into_spec()?)?))
    }

    /// One that was proved when this module was built.
    pub(super) fn built_in(toml: Option<&str>, name: &str) -> Result<Self, Faults> {
        Ok(Self::of(toml, Tables::load(name)?))
    }

    fn of(toml: Option<&str>, tables: Tables) -> Self {
        Self { toml: toml.map(Into::into), tables, built_in: OnceCell::new(), fine: OnceCell::new() }
    }

    pub(super) fn spec(&self) -> Result<&Spec, Faults> {
        if let Some(spec) = self.tables.spec().or(self.built_in.get()) {
            return Ok(spec);
        }
        let spec = Spec::load(self.tables.base().expect("tables with no spec are built in").name())?;
        Ok(self.built_in.get_or_init(|| spec))
    }

    pub(super) fn fine(&self) -> Option<Splitter<'_>> {
        self.fine.get_or_init(|| self.tables.fine()).as_ref().map(Tables::splitter)
    }
}
