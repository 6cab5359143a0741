//! What a check found, as data.

use seams_spec::Faults;
use serde::Serialize;

use super::definitions::Definition;
use super::faults::Fault;
use super::laws::Law;
use super::machine::Machine;
use super::matrix::Tables;
use super::overrides::Override;
use super::proofs::{self, Proof};
use super::review::Review;
use super::tally::Tally;
use super::upgrade::Upgrade;
use crate::wording::{counted, grouped};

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
    /// Each law, inherited or not, and its result.
    pub laws: Vec<Law<'a>>,
    pub(super) changes: Option<&'a Review>,
    /// What is wrong.
    pub faults: Vec<Fault<'a>>,
    #[serde(skip)]
    pub(super) diagnostics: &'a Faults,
    /// What is no fault, but is seldom meant.
    pub warnings: Vec<Fault<'a>>,
    #[serde(skip)]
    pub(super) warning_diagnostics: &'a Faults,
    #[serde(flatten)]
    pub(super) machine: Machine<'a>,
    pub(super) definitions: Vec<Definition<'a>>,
    pub(super) overrides: Option<Vec<Override<'a>>>,
    pub(super) room: Vec<Room>,
    pub(super) format_2: Option<&'a Upgrade>,
    pub(super) matrix: Option<Tables<'a>>,
    pub(super) sizes: Vec<Size>,
    /// A sentence for each fast path that had to settle for less.
    pub slowdowns: Vec<String>,
    pub(super) corpus: Option<&'a Tally>,
}

#[derive(Serialize)]
pub(super) struct Size {
    pub table: &'static str,
    pub bytes: usize,
}

#[derive(Serialize)]
pub(super) struct Room {
    pub what: &'static str,
    pub used: usize,
    pub most: usize,
}

impl Report<'_> {
    /// Whether the spec is proved, and all of any corpus was read.
    pub fn is_clean(&self) -> bool {
        self.passed && self.corpus.is_none_or(|tally| tally.unread == 0)
    }

    /// How many things are no fault, but are seldom meant or make it slow.
    pub fn warning_count(&self) -> usize {
        self.warnings.len() + self.slowdowns.len()
    }

    /// The result in a few words, to follow the spec's name.
    pub(super) fn verdict(&self) -> String {
        match self.warning_count() {
            _ if !self.passed => format!("has {}", counted(self.faults.len(), "fault")),
            0 => "is proved".into(),
            warnings => format!("is proved, with {}", counted(warnings, "warning")),
        }
    }

    /// A sentence for each thing that is known of the spec's size, and of the corpus.
    pub(super) fn facts(&self) -> Vec<String> {
        let Machine { states, rules, .. } = &self.machine;
        let bytes = self.sizes.iter().map(|size| size.bytes).sum::<usize>();
        let facts = [
            (!states.is_empty()).then(|| {
                format!("It has {} and {}.", counted(rules.len(), "rule"), counted(states.len(), "state"))
            }),
            self.passed.then(|| self.laws_kept()),
            self.passed.then(|| format!("Its tables take {}.", counted(bytes, "byte"))),
            self.tightest_room(),
            (self.passed && self.overrides.is_none())
                .then(|| "Its overrides are too intricate to list.".into()),
            self.corpus.map(Tally::summary),
        ];
        let slowdowns = self.slowdowns.iter().map(|slowdown| format!("Warning: {slowdown}."));
        facts.into_iter().flatten().chain(slowdowns).collect()
    }

    fn laws_kept(&self) -> String {
        let names =
            |result| Vec::from_iter(self.laws.iter().filter(|it| it.result == result).map(|it| it.name));
        let others = [("waived", "waives"), ("not-run", "cannot be held to")].map(|(result, verb)| {
            let names = names(result);
            if names.is_empty() { String::new() } else { format!(", and {verb} {}", names.join(", ")) }
        });
        format!("It keeps {}{}.", counted(names("proved").len(), "law"), others.concat())
    }

    fn tightest_room(&self) -> Option<String> {
        let Room { what, used, most } = self.room.iter().max_by_key(|room| 1000 * room.used / room.most)?;
        let [left, used, most] = [most.saturating_sub(*used), *used, *most].map(grouped);
        Some(format!("The nearest limit is on {what}: it has {used} of {most}, which leaves {left}."))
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
