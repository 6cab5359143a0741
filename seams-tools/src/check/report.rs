//! What a check found, as data.

use seams_spec::Faults;
use serde::Serialize;

use super::faults::Fault;
use super::machine::Machine;
use super::matrix::Tables;
use super::proofs::{self, Proof};
use super::tally::Tally;
use crate::wording::counted;

/// It goes up only if a field of the JSON is taken away or changes its meaning.
pub(super) const JSON_FORMAT: u32 = 1;

/// All that is known of a spec. The states, the rules and the matrix are in what it serializes.
#[derive(Serialize)]
pub struct Report<'a> {
    pub(super) format: u32,
    /// The spec, as it was named.
    pub spec: &'a str,
    /// Whether it has no fault.
    pub passed: bool,
    /// Each proof, and its result.
    pub proofs: Vec<Proof>,
    /// What is wrong.
    pub faults: Vec<Fault<'a>>,
    #[serde(skip)]
    pub(super) diagnostics: &'a Faults,
    #[serde(flatten)]
    pub(super) machine: Machine<'a>,
    pub(super) matrix: Option<Tables<'a>>,
    pub(super) sizes: Vec<Size>,
    pub(super) corpus: Option<&'a Tally>,
}

#[derive(Serialize)]
pub(super) struct Size {
    pub table: &'static str,
    pub bytes: usize,
}

impl Report<'_> {
    /// Whether the spec is proved, and all of any corpus was read.
    pub fn is_clean(&self) -> bool {
        self.passed && self.corpus.is_none_or(|tally| tally.unread == 0)
    }

    /// The result in a few words, to follow the spec's name.
    pub(super) fn verdict(&self) -> String {
        if self.passed { "is proved".into() } else { format!("has {}", counted(self.faults.len(), "fault")) }
    }

    /// A sentence for each thing that is known of the spec's size, and of the corpus.
    pub(super) fn facts(&self) -> Vec<String> {
        let Machine { states, rules, .. } = &self.machine;
        let bytes = self.sizes.iter().map(|size| size.bytes).sum::<usize>();
        let facts = [
            (!states.is_empty()).then(|| {
                format!("It has {} and {}.", counted(rules.len(), "rule"), counted(states.len(), "state"))
            }),
            self.passed.then(|| format!("Its tables take {}.", counted(bytes, "byte"))),
            self.corpus.map(Tally::summary),
        ];
        facts.into_iter().flatten().collect()
    }

    /// What to say in place of a matrix that is not there.
    pub(super) fn why_no_matrix(&self) -> &'static str {
        if proofs::searched(&self.proofs) {
            "The rules tell too many contexts apart for a matrix to be drawn."
        } else {
            "There is no matrix until the spec is well formed."
        }
    }
}
