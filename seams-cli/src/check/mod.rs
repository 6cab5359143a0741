//! The report of `seams check`: gathered once as data, then written in one of its formats.

mod faults;
mod proofs;
mod text;

use std::path::Path;

use seams_codegen::Compiled;
use seams_spec::Analysis;

use self::faults::Fault;
use self::proofs::Proof;

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Format {
    /// Each proof and its result
    Text,
}

impl Format {
    pub(crate) fn write(self, report: &Report<'_>) -> String {
        match self {
            Self::Text => text::write(report),
        }
    }
}

/// All that is known of a spec.
pub(crate) struct Report<'a> {
    spec: String,
    passed: bool,
    proofs: Vec<Proof>,
    faults: Vec<Fault<'a>>,
    sizes: Vec<(&'static str, usize)>,
}

impl<'a> Report<'a> {
    pub(crate) fn new(spec: &Path, analysis: &'a Analysis, compiled: Option<&Compiled>) -> Self {
        Self {
            spec: crate::report::name(spec),
            passed: compiled.is_some(),
            proofs: proofs::of(analysis),
            faults: faults::of(&analysis.faults),
            sizes: compiled.into_iter().flat_map(Compiled::sizes).collect(),
        }
    }
}
