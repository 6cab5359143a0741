//! The two automata of a glance and the table that joins them, before they are laid out.

use super::dfa::Dfa;
use super::odds::{Chance, Odds};
use crate::intern::{Interner, merge_columns};

pub(super) struct Digest {
    pub before: Dfa,
    pub after: Dfa,
    /// The row of verdicts for each result of `before`, and within that for each of `after`.
    pub matrix: Vec<Vec<u16>>,
}

impl Digest {
    /// Merges the results that get the same verdicts, and minimises the automata again.
    pub(super) fn new(before: &Dfa, after: &Dfa, matrix: &[Vec<u16>]) -> Self {
        let (rights, matrix) = merge_columns(matrix, matrix[0].len());
        let mut rows = Interner::default();
        let lefts: Vec<usize> = matrix.into_iter().map(|row| rows.number(row)).collect();
        Self { before: before.merged(&lefts), after: after.merged(&rights), matrix: rows.items }
    }

    /// Stops reading wherever the chance of getting there is below the `least` for that side. Also gives,
    /// for each side, the chance of being stopped so.
    pub(super) fn pruned(&self, odds: &Odds, least: [Chance; 2]) -> (Self, [Chance; 2]) {
        let prune = |dfa: &Dfa, seen, least| {
            let chances = dfa.chances(&odds.of_bytes, seen, least);
            (
                dfa.keeping(|node| chances[node] >= least),
                chances.iter().filter(|&&chance| chance < least).sum(),
            )
        };
        let ((before, lefts), lost_before) = prune(&self.before, &odds.last_letters[..], least[0]);
        let ((after, rights), lost_after) = prune(&self.after, &[], least[1]);
        let row = |left: usize| rights.iter().map(|&right| self.matrix[left][right]).collect();
        (
            Self::new(&before, &after, &lefts.into_iter().map(row).collect::<Vec<_>>()),
            [lost_before, lost_after],
        )
    }
}
