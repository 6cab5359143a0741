//! The six proofs. `partition` runs while the spec is read; the rest run here.
//!
//! All but `examples` are exhaustive searches of the automaton, never of sample texts.

mod complete;
mod examples;
mod exclusive;
pub(crate) mod partition;
mod reach;

use rustc_hash::FxHashMap;

use crate::atoms::Atoms;
use crate::automaton::{Automaton, Match};
use crate::diagram::Path;
use crate::fault::Fault;
use crate::model::{Model, StateId};
use crate::witness::Witness;

/// A leaf of one state's automaton, and a shortest way to it.
struct Cell<'a> {
    state: StateId,
    marks: Atoms,
    matches: &'a [Match],
    path: Path,
}

/// What the proofs search.
struct Prover<'a> {
    model: &'a Model,
    automaton: &'a Automaton,
    /// Those with the shortest paths come first.
    cells: Vec<Cell<'a>>,
}

impl Prover<'_> {
    fn witness(&self, cell: &Cell<'_>) -> Witness {
        self.automaton.witness(self.model, cell.state, cell.marks, &cell.path)
    }
}

pub(crate) fn prove(model: &Model, automaton: &Automaton) -> Vec<Fault> {
    let prover = Prover { model, automaton, cells: cells(model, automaton) };
    let mut faults = complete::prove(&prover);
    faults.extend(exclusive::prove(&prover));
    let is_a_function = faults.is_empty();
    faults.extend(reach::no_dead_parts(&prover));
    faults.extend(reach::live(&prover));
    // Until each seam has one rule, an example has no one result.
    faults.extend(examples::prove(&prover, is_a_function));
    faults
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
fn some_of(items: impl IntoIterator<Item = String>) -> String {
    const SHOWN: usize = 6;
    let items: Vec<String> = items.into_iter().collect();
    let shown = items[..items.len().min(SHOWN)].join(", ");
    if items.len() > SHOWN { format!("{shown} and {} more", items.len() - SHOWN) } else { shown }
}
