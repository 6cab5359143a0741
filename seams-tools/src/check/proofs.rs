//! Says which proofs held, from how far the analysis got and the faults that it found.

use seams_spec::Analysis;
use seams_spec::fault::Code;
use serde::Serialize;

/// One claim about a spec, and whether it holds.
#[derive(Debug, Serialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it")]
pub struct Proof {
    pub name: &'static str,
    pub claim: &'static str,
    pub result: Verdict,
}

/// What came of a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// The claim holds.
    Proved,
    /// A fault refutes it.
    Failed,
    /// An earlier fault kept it from running.
    NotRun,
}

impl Verdict {
    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Proved => "proved",
            Self::Failed => "FAILED",
            Self::NotRun => "not run",
        }
    }
}

/// The name of the proof that a fault of this sort refutes.
pub(super) fn refuted_by(code: Code) -> &'static str {
    match code {
        Code::Partition => "partition",
        Code::Gap => "complete",
        Code::Overlap => "exclusive",
        Code::DeadRule | Code::DeadState => "no-dead-parts",
        Code::Stuck => "live",
        Code::Example => "examples",
        Code::Law => "laws",
        _ => "well-formed",
    }
}

pub(super) fn of(analysis: &Analysis) -> Vec<Proof> {
    let failed = |name| analysis.faults.list.iter().any(|fault| refuted_by(fault.code) == name);
    let (resolved, searched) = (analysis.model.is_some(), analysis.automaton.is_some());
    let is_runnable = analysis.is_runnable();
    let proofs = [
        ("well-formed", "The spec can be read, its names are known, and it is within the limits.", searched),
        ("partition", "Each character is in exactly one class.", resolved),
        ("complete", "In each state, each mark in each context matches a rule.", searched),
        ("exclusive", "None matches two.", searched),
        ("no-dead-parts", "Each rule can fire, and each state can be reached.", searched),
        ("live", "A paragraph break ends dialog, unless a rule bridges it.", searched),
        (
            "examples",
            "Each rule has an example, and each example splits as it says, inherited or not.",
            is_runnable,
        ),
        ("laws", "Each law holds for every text, unless it is waived.", is_runnable),
    ];
    let result = |name, ran| match (failed(name), ran) {
        (true, _) => Verdict::Failed,
        (false, true) => Verdict::Proved,
        (false, false) => Verdict::NotRun,
    };
    proofs.map(|(name, claim, ran)| Proof { name, claim, result: result(name, ran) }).into()
}

/// Whether the automaton was built.
pub(super) fn searched(proofs: &[Proof]) -> bool {
    proofs.iter().any(|proof| proof.name == refuted_by(Code::Gap) && proof.result != Verdict::NotRun)
}
