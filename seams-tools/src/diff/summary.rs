//! Writes a comparison for people to read.

use std::iter;

use super::outcome::{Comparison, Difference, Side};
use super::version::SIGNS;
use crate::wording::{self, counted, inert};

impl Comparison {
    /// A block for each kind of difference, and then the verdict.
    pub fn to_text(&self) -> String {
        inert(&self.kinds.iter().map(kind).chain([verdict(self)]).collect::<Vec<_>>().join("\n"))
    }

    /// Its fields as JSON.
    pub fn to_json(&self) -> String {
        wording::json(self)
    }
}

fn kind(kind: &Difference) -> String {
    let heading = match (&kind.witness, &kind.characters) {
        (Some(witness), Some(chars)) => format!("{witness}  (one of {chars})"),
        (Some(witness), None) if kind.shortest => witness.clone(),
        (Some(witness), None) => format!("{witness}  (there may be a shorter witness)"),
        (None, Some(chars)) => format!("undecided: {chars}"),
        (None, None) => {
            "undecided: these can meet with different outcomes, but no text was found that shows it".into()
        }
    };
    let sides: String =
        iter::zip(SIGNS, &kind.sides).map(|(sign, it)| format!("{sign} {}\n", side(it))).collect();
    format!("{heading}\n{sides}")
}

fn side(Side { result, decision, rule }: &Side) -> String {
    let why: Vec<String> = decision.iter().cloned().chain(rule.iter().map(ToString::to_string)).collect();
    result.iter().cloned().chain([why.join(", by ")]).collect::<Vec<_>>().join("\n    ")
}

fn verdict(comparison: &Comparison) -> String {
    let shown = comparison.kinds.iter().filter(|kind| kind.witness.is_some()).count();
    match (shown, comparison.kinds.len() - shown) {
        (0, 0) => {
            format!(
                "No difference: proved for every text, over {} of states.\n",
                counted(comparison.states, "pair")
            )
        }
        (0, open) => {
            format!(
                "Undecided: no witness was found, but {} of difference may exist.\n",
                counted(open, "kind")
            )
        }
        (_, 0) => format!("{} of difference, and proved to be all.\n", counted(shown, "kind")),
        (_, open) => format!("{} of difference, and {open} undecided.\n", counted(shown, "kind")),
    }
}
