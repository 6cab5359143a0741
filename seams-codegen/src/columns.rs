//! Chooses how each row of the decisions divides the atoms into columns.
//!
//! A choice costs a byte for each atom, and most serve only a few rows. So a row takes a finer
//! choice that is there already, whenever its extra cells cost less than a choice of its own.

use std::cmp::Reverse;

use seams_spec::atoms::Atoms;
use seams_spec::diagram::Node;

use crate::intern::Interner;

/// How many choices to try for each division, so that the work stays linear.
const MAX_TRIES: usize = 256;

pub(crate) struct Choices {
    /// The atoms of each column, for each choice.
    choices: Vec<Vec<Atoms>>,
    by_node: Vec<usize>,
    atom_count: usize,
}

impl Choices {
    pub(crate) fn new<Leaf>(nodes: &[Node<Leaf>], all: Atoms) -> Self {
        let (mut divisions, atom_count) = (Interner::default(), all.iter().count());
        let by_node: Vec<usize> = nodes.iter().map(|node| divisions.number(division(node, all))).collect();
        let mut rows = vec![0; divisions.items.len()];
        by_node.iter().for_each(|&division| rows[division] += 1);
        let mut finest_first: Vec<_> = divisions.items.into_iter().enumerate().collect();
        finest_first.sort_by_key(|(_, division)| Reverse(division.len()));

        let (mut choices, mut chosen) = (Vec::<Vec<Atoms>>::new(), vec![0; rows.len()]);
        for (number, division) in finest_first.into_iter().filter(|(_, division)| !division.is_empty()) {
            let is_cheaper = |finer: &[Atoms]| 2 * rows[number] * (finer.len() - division.len()) < atom_count;
            let tries = (0..choices.len()).rev().take(MAX_TRIES);
            let finer =
                tries.take_while(|&it| is_cheaper(&choices[it])).find(|&it| refines(&choices[it], &division));
            chosen[number] = finer.unwrap_or(choices.len());
            choices.extend(finer.is_none().then_some(division));
        }
        Self { choices, by_node: by_node.into_iter().map(|division| chosen[division]).collect(), atom_count }
    }

    /// The number and the columns of the choice for a node that reads.
    pub(crate) fn of(&self, node: usize) -> (usize, &[Atoms]) {
        (self.by_node[node], &self.choices[self.by_node[node]])
    }

    /// For each choice, the column of each atom.
    pub(crate) fn table(&self) -> Vec<u8> {
        let mut table = vec![0; self.choices.len() * self.atom_count];
        for (choice, columns) in self.choices.iter().zip(table.chunks_mut(self.atom_count)) {
            for (atoms, column) in choice.iter().zip(0..=u8::MAX) {
                atoms.iter().for_each(|atom| columns[usize::from(atom)] = column);
            }
        }
        table
    }
}

/// The atoms of each edge, in an order that does not depend on where they lead.
fn division<Leaf>(node: &Node<Leaf>, all: Atoms) -> Vec<Atoms> {
    let Node::Read(_, edges) = node else { return Vec::new() };
    let mut division: Vec<Atoms> = edges.iter().map(|&(atoms, _)| atoms).collect();
    division.sort_unstable();
    // Atoms that cannot occur here may occur in another row with the same choice.
    division[0] = division[1..].iter().fold(all, |rest, &atoms| rest - atoms);
    division
}

/// Whether no column of `finer` lies across two of `coarser`.
fn refines(finer: &[Atoms], coarser: &[Atoms]) -> bool {
    finer.iter().all(|&column| coarser.iter().filter(|other| other.meets(column)).nth(1).is_none())
}
