//! The report of `seams check`: gathered once as data, then written in one of its formats.
//!
//! The data is the JSON format too, so the names of its fields are kept for ever.

mod corpus;
mod faults;
mod html;
mod machine;
mod markdown;
mod matrix;
mod proofs;
mod sarif;
mod text;

use std::path::Path;

use seams_codegen::Compiled;
use seams_spec::{Analysis, Faults};
use seams_tools::matrix::Matrix;
use serde::Serialize;

pub(crate) use self::corpus::Corpus;
use self::corpus::Tally;
use self::faults::Fault;
use self::machine::Machine;
use self::matrix::Tables;
use self::proofs::Proof;
use crate::wording::counted;

/// It goes up only if a field of the JSON is taken away or changes its meaning.
const JSON_FORMAT: u32 = 1;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(crate) enum Format {
    /// Each proof and its result
    Text,
    /// Everything, for programs
    Json,
    /// The proofs, a state diagram and the matrix, for a job summary
    Markdown,
    /// The faults, for code scanning
    Sarif,
    /// One page with the matrix, its heat and its holes
    Html,
}

impl Format {
    pub(crate) fn write(self, report: &Report<'_>) -> String {
        match self {
            Self::Text => text::write(report),
            Self::Json => json(report),
            Self::Markdown => markdown::write(report),
            Self::Sarif => json(&sarif::log(report)),
            Self::Html => html::write(report),
        }
    }
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("a report has only strings for keys") + "\n"
}

/// All that is known of a spec.
#[derive(Serialize)]
pub(crate) struct Report<'a> {
    format: u32,
    spec: String,
    passed: bool,
    proofs: Vec<Proof>,
    faults: Vec<Fault<'a>>,
    #[serde(skip)]
    diagnostics: &'a Faults,
    #[serde(flatten)]
    machine: Machine<'a>,
    matrix: Option<Tables<'a>>,
    sizes: Vec<Size>,
    corpus: Option<Tally>,
}

#[derive(Serialize)]
struct Size {
    table: &'static str,
    bytes: usize,
}

impl<'a> Report<'a> {
    /// `compiled` is there if the spec has no fault. Only then can a corpus be counted.
    pub(crate) fn new(
        spec: &Path,
        analysis: &'a Analysis,
        compiled: Option<&Compiled>,
        corpus: Option<Corpus<'_>>,
        format: Format,
    ) -> Self {
        let searched = analysis.model.as_ref().zip(analysis.automaton.as_ref());
        let to_lay_out = searched.filter(|_| format != Format::Text);
        let mut matrix = to_lay_out.and_then(|(model, automaton)| Matrix::new(model, automaton));
        let tally = corpus.zip(compiled).zip(searched).map(|((corpus, compiled), (model, automaton))| {
            corpus.count(compiled.splitter(), model.rules.len(), matrix.as_mut().zip(Some(automaton)))
        });
        let tables = matrix
            .zip(searched)
            .map(|(matrix, (model, automaton))| Tables::new(model, automaton, &matrix, tally.is_some()));
        let sizes = compiled.into_iter().flat_map(Compiled::sizes);
        Self {
            format: JSON_FORMAT,
            spec: crate::report::name(spec),
            passed: compiled.is_some(),
            proofs: proofs::of(analysis),
            faults: faults::of(&analysis.faults),
            diagnostics: &analysis.faults,
            machine: Machine::new(analysis, tally.as_ref()),
            matrix: tables,
            sizes: sizes.map(|(table, bytes)| Size { table, bytes }).collect(),
            corpus: tally,
        }
    }

    /// Whether the spec is proved, and all of any corpus was read.
    pub(crate) fn is_clean(&self) -> bool {
        self.passed && self.corpus.as_ref().is_none_or(|tally| tally.unread == 0)
    }

    /// The result in a few words, to follow the spec's name.
    fn verdict(&self) -> String {
        if self.passed { "is proved".into() } else { format!("has {}", counted(self.faults.len(), "fault")) }
    }

    /// A sentence for each thing that is known of the spec's size, and of the corpus.
    fn facts(&self) -> Vec<String> {
        let Machine { states, rules, .. } = &self.machine;
        let bytes = self.sizes.iter().map(|size| size.bytes).sum::<usize>();
        let facts = [
            (!states.is_empty()).then(|| {
                format!("It has {} and {}.", counted(rules.len(), "rule"), counted(states.len(), "state"))
            }),
            self.passed.then(|| format!("Its tables take {}.", counted(bytes, "byte"))),
            self.corpus.as_ref().map(Tally::summary),
        ];
        facts.into_iter().flatten().collect()
    }

    /// What to say in place of a matrix that is not there.
    fn why_no_matrix(&self) -> &'static str {
        if proofs::searched(&self.proofs) {
            "The rules tell too many contexts apart for a matrix to be drawn."
        } else {
            "There is no matrix until the spec is well formed."
        }
    }
}
