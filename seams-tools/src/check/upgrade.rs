//! Tells the author of a spec of format 1 what `format = 2` would bring.

use seams_spec::{Analysis, Faults, Spec};
use serde::Serialize;

use super::faults::Place;
use crate::diff::{Diff, Glimpse};
use crate::wording::counted;

/// The most faults that are listed.
const LISTED: usize = 5;

#[derive(Debug, Serialize)]
pub(super) struct Upgrade {
    /// What would have to be mended, a line for each.
    faults: Vec<String>,
    /// Whether it would split every text as it does now, if that is known.
    same: Option<bool>,
    /// A text as it is split now, and as it would be.
    witness: Option<[String; 2]>,
}

impl Upgrade {
    pub(super) fn new(analysis: &Analysis, spec: &Spec) -> Option<Self> {
        let upgraded = analysis.as_format_2()?.into_spec();
        let (faults, same, witness) =
            match upgraded.and_then(|new| Diff::new(spec.clone(), new)).map(|it| it.glimpse()) {
                Err(faults) => (lines(&faults), None, None),
                Ok(Glimpse::Equal) => (vec![], Some(true), None),
                Ok(Glimpse::Differ(results)) => (vec![], Some(false), Some(results)),
                Ok(Glimpse::Unknown) => (vec![], None, None),
            };
        Some(Self { faults, same, witness })
    }

    /// A sentence, and the lines that stand under it.
    pub(super) fn advice(&self) -> (String, Vec<String>) {
        let (outcome, details) = match (&self.witness, self.same) {
            _ if !self.faults.is_empty() => {
                let first = self.faults.iter().take(LISTED).cloned();
                (format!("it would have {} to mend:", counted(self.faults.len(), "fault")), first.collect())
            }
            (Some([old, new]), _) => (
                "it would prove as it stands, and split some texts anew:".into(),
                vec![format!("- {old}"), format!("+ {new}")],
            ),
            (None, Some(true)) => {
                ("it would prove as it stands, and split every text as it does now.".into(), vec![])
            }
            (None, _) => {
                ("it would prove as it stands; `seams diff` shows what would change.".into(), vec![])
            }
        };
        let gains =
            "layers, overrides, lists from files, and the built-in specs of today in place of those of 0.1.0";
        (format!("`format = 2` brings {gains}.\nWith that number {outcome}"), details)
    }
}

fn lines(faults: &Faults) -> Vec<String> {
    let each = faults.list.iter().map(|fault| {
        let place = fault.labels.first().map(|&(span, _)| format!("{}: ", Place::new(&faults.sources, span)));
        format!("{}{}: {}", place.unwrap_or_default(), fault.code.word(), fault.message)
    });
    each.collect()
}
