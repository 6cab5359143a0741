//! Writes a comparison for people to read.

use std::iter;

use super::outcome::{Comparison, Difference, ListChange, Side};
use super::version::SIGNS;
use crate::wording::{self, counted, grouped, inert, spell};

/// The most entries that are named in one line.
const NAMED: usize = 20;

impl Comparison {
    /// A block for each list and each kind of difference, and then the verdict.
    pub fn to_text(&self) -> String {
        let blocks = self.lists.iter().map(list).chain(self.kinds.iter().map(kind));
        inert(&blocks.chain([self.verdict() + "\n"]).collect::<Vec<_>>().join("\n"))
    }

    /// How many kinds of difference there are, and whether that is proved.
    pub(crate) fn verdict(&self) -> String {
        let Self { lists, kinds, states, .. } = self;
        let shown = kinds.iter().filter(|kind| kind.witness.is_some()).count();
        let counted_kinds = |number| counted(number, if lists.is_empty() { "kind" } else { "other kind" });
        match (shown, kinds.len() - shown) {
            (0, 0) if lists.is_empty() => {
                format!("No difference: proved for every text, over {} of states.", counted(states, "pair"))
            }
            (0, 0) => "No other difference: proved for every text that has none of those entries.".into(),
            (0, open) => {
                format!(
                    "Undecided: no witness was found, but {} of difference may exist.",
                    counted_kinds(open)
                )
            }
            (_, 0) => format!("{} of difference, and proved to be all.", counted_kinds(shown)),
            (_, open) => format!("{} of difference, and {open} undecided.", counted_kinds(shown)),
        }
    }

    /// Its fields as JSON.
    pub fn to_json(&self) -> String {
        wording::json(self)
    }
}

fn list(ListChange { list, added, removed, example }: &ListChange) -> String {
    let line = |entries: &[String], verb: &str| {
        let mut named: Vec<String> =
            entries.iter().take(NAMED).map(|entry| spell(entry.as_bytes())).collect();
        named.extend((entries.len() > NAMED).then(|| "…".into()));
        match entries.len() {
            0 => String::new(),
            1 => format!("1 entry was {verb} `{list}`: {}\n", named[0]),
            many => format!("{} entries were {verb} `{list}`: {}\n", grouped(many), named.join(", ")),
        }
    };
    [line(added, "added to"), line(removed, "taken from"), example.as_ref().map(kind).unwrap_or_default()]
        .concat()
}

fn kind(kind: &Difference) -> String {
    let heading = match (&kind.witness, &kind.tokens) {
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
