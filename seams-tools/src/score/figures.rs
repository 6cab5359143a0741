//! A score, as data.

use serde::Serialize;

use crate::excerpt::Excerpt;
use crate::origin::Origin;

/// How well a spec did.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Score {
    /// Over all of the gold.
    #[serde(flatten)]
    pub total: Figures,
    /// For each file.
    pub files: Vec<FileScore>,
    /// The errors, by the rule that made them. The largest group is first.
    pub groups: Vec<Group>,
}

/// The figures of one file.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FileScore {
    /// Its name.
    pub file: String,
    /// They.
    #[serde(flatten)]
    pub figures: Figures,
}

/// Counts of the ends of sentences inside paragraphs, and percentages. A share of nothing is 0.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Figures {
    /// The share of the spec's ends that the gold has.
    pub precision: f64,
    /// The share of the gold's ends that the spec finds.
    pub recall: f64,
    /// Their harmonic mean.
    pub f1: f64,
    /// Ends that both have.
    pub right: usize,
    /// Ends that only the spec has.
    pub extra: usize,
    /// Ends that only the gold has.
    pub missed: usize,
}

impl Figures {
    pub(super) fn new(right: usize, extra: usize, missed: usize) -> Self {
        let percent = |part: usize, rest: usize| 100.0 * part as f64 / (part + rest).max(1) as f64;
        let (precision, recall) = (percent(right, extra), percent(right, missed));
        Self { precision, recall, f1: percent(2 * right, extra + missed), right, extra, missed }
    }
}

/// A way to be wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Mistake {
    /// The spec ends a sentence, and the gold does not.
    Extra,
    /// The gold ends one, and the spec does not.
    Missed,
}

/// The errors of one sort that one rule made.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Group {
    /// The sort.
    pub mistake: Mistake,
    /// The rule. There is none for an end that is missed because no mark stands there.
    pub rule: Option<Origin>,
    /// How many seams that rule decided, rightly or not.
    pub fired: usize,
    /// The words that most often stand before these errors, each with its count, if that is above 1.
    pub words: Vec<(String, usize)>,
    /// Every one of them, under its line of the gold.
    pub errors: Vec<Excerpt>,
}
