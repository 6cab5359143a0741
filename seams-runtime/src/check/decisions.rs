//! From each start, any tokens lead to an outcome, within the reach that a stream keeps.

use super::set::{Cells, require};
use crate::layout::{MAX_REACH, NONE, Outcome};
use crate::numbers::U16s;
use crate::tables::Decisions;

pub(super) fn check(decisions: &Decisions<'_>, states: usize, rules: usize) -> Option<()> {
    let Decisions { marks, mark_count, rule_starts, effect_starts, outcomes, first_before, .. } = *decisions;
    require(marks.iter().all(|&mark| mark == NONE || mark < mark_count) && outcomes.len() <= first_before)?;
    require([rule_starts, effect_starts].iter().all(|it| it.len() == states * usize::from(mark_count)))?;
    let is_sound = |Outcome { rule, next, .. }| {
        usize::from(rule) < rules && (next == NONE || usize::from(next) < states)
    };
    require(outcomes.iter().copied().map(Outcome::from_bytes).all(is_sound))?;

    let starts = rule_starts.iter().chain(effect_starts.iter()).collect();
    let turns = read(decisions, starts, first_before)?;
    read(decisions, turns, outcomes.len()).map(drop)
}

/// Steps the cells from `lowest` on by every atom until none is left, and gives the others that are reached.
fn read(decisions: &Decisions<'_>, mut cells: Cells, lowest: usize) -> Option<Cells> {
    for _ in 0..MAX_REACH {
        let mut next = Cells::EMPTY;
        for cell in cells.iter() {
            if cell < lowest {
                next.insert(cell);
            } else {
                next.extend(row(decisions, cell)?.iter());
            }
        }
        cells = next;
    }
    require(cells.iter().all(|cell| cell < lowest))?;
    Some(cells)
}

/// The cells that a row leads to.
fn row<'t>(decisions: &Decisions<'t>, cell: usize) -> Option<U16s<'t>> {
    let (row, atoms) = (cell - decisions.outcomes.len(), decisions.marks.len());
    let columns = decisions.columns.get(decisions.rows.get(row)? * atoms..)?.get(..atoms)?;
    decisions.rows.between(row + 1, row + 2 + usize::from(columns.iter().copied().max()?))
}
