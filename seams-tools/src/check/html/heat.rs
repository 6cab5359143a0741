//! The colour of a count.

use crate::check::report::Report;

/// Shades counts by their logarithm, since a few rules decide most seams.
#[derive(Clone, Copy)]
pub(super) struct Heat {
    /// The count of the hottest rule, if there is a corpus.
    pub most: Option<u64>,
}

impl Heat {
    pub(super) fn new(report: &Report<'_>) -> Self {
        Self { most: report.corpus.and_then(|tally| tally.fired.iter().copied().max()) }
    }

    pub(super) fn style(self, fired: Option<u64>) -> Option<String> {
        let fired = fired.filter(|&fired| fired > 0)?;
        let share = ((fired as f64).ln_1p() / (self.most? as f64).ln_1p()).min(1.0);
        Some(format!("--heat:{share:.2}"))
    }
}
