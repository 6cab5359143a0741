//! The leaves of the automaton, which the proofs search.

use rustc_hash::FxHashMap;

use crate::atoms::Atoms;
use crate::automaton::Automaton;
use crate::diagram::Path;
use crate::model::{Match, Model, StateId};
use crate::witness::Witness;

/// A leaf of one state's automaton, and a shortest way to it.
pub(super) struct Cell<'a> {
    pub state: StateId,
    pub marks: Atoms,
    pub matches: &'a [Match],
    pub path: Path,
}

/// What the proofs search.
pub(super) struct Prover<'a> {
    pub model: &'a Model,
    pub automaton: &'a Automaton,
    /// Those with the shortest paths come first.
    pub cells: Vec<Cell<'a>>,
}

impl<'a> Prover<'a> {
    pub(super) fn new(model: &'a Model, automaton: &'a Automaton) -> Self {
        Self { model, automaton, cells: cells(model, automaton) }
    }

    pub(super) fn witness(&self, cell: &Cell<'_>) -> Witness {
        self.automaton.witness(self.model, cell.state, cell.marks, &cell.path)
    }
}

fn cells<'a>(model: &Model, automaton: &'a Automaton) -> Vec<Cell<'a>> {
    let (mut cells, mut searched) = (Vec::new(), FxHashMap::default());
    for (state, starts) in model.state_ids().zip(&automaton.starts) {
        for &(marks, start) in starts {
            let leaves = searched.entry(start).or_insert_with(|| automaton.diagram.leaves(start));
            cells.extend(leaves.iter().map(|(matches, path)| Cell {
                state,
                marks,
                matches,
                path: path.clone(),
            }));
        }
    }
    cells.sort_by_key(|cell| cell.path.len());
    cells
}

/// A few `items` in a row, and how many more there are.
pub(crate) fn some_of(items: impl IntoIterator<Item = String>) -> String {
    const SHOWN: usize = 6;
    let items: Vec<String> = items.into_iter().collect();
    let shown = items[..items.len().min(SHOWN)].join(", ");
    if items.len() > SHOWN { format!("{shown} and {} more", items.len() - SHOWN) } else { shown }
}
