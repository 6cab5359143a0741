//! Lays out the proved automata as dense rows that all states share.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use seams_runtime::layout1::{self, NONE, Outcome};
use seams_spec::Spec;
use seams_spec::atoms::{Atom, Atoms};
use seams_spec::diagram::{Diagram, Node, NodeId};
use seams_spec::model::{Side, StateId};

use crate::compiled::TooLarge;
use crate::intern::merge_columns;

/// The automata of a spec, minimised again for leaves that tell less apart than matches do.
pub(crate) struct Reduced<Leaf> {
    pub diagram: Diagram<Leaf>,
    pub marks: Vec<Atom>,
    /// For each state, the start of each mark.
    pub starts: Vec<Vec<NodeId>>,
}

impl<Leaf: Clone + Eq + Hash> Reduced<Leaf> {
    pub(crate) fn new(spec: &Spec, leaf: fn(Outcome) -> Leaf) -> Self {
        let marks: Vec<Atom> = spec.automaton.marks.iter().collect();
        let mut diagram = Diagram::default();
        let starts = spec.model.state_ids().map(|state| {
            let mut copier =
                Copier { spec, state, leaf, diagram: &mut diagram, copies: FxHashMap::default() };
            let starts = &spec.automaton.starts[state.index()];
            let starts = marks.iter().filter_map(|&mark| starts.iter().find(|(marks, _)| marks.has(mark)));
            starts.map(|&(_, start)| copier.copy(start)).collect()
        });
        Self { starts: starts.collect(), diagram, marks }
    }
}

struct Copier<'a, Leaf> {
    spec: &'a Spec,
    state: StateId,
    leaf: fn(Outcome) -> Leaf,
    diagram: &'a mut Diagram<Leaf>,
    copies: FxHashMap<NodeId, NodeId>,
}

impl<Leaf: Clone + Eq + Hash> Copier<'_, Leaf> {
    fn copy(&mut self, node: NodeId) -> NodeId {
        if let Some(&copy) = self.copies.get(&node) {
            return copy;
        }
        let copy = match &self.spec.automaton.diagram[node] {
            Node::Leaf(matches) => {
                // The proof found exactly one match at each leaf.
                let (rule, next) =
                    (matches[0].rule.index(), matches[0].in_state(&self.spec.model, self.state).next);
                let next = if next == self.state { NONE } else { next.index() as u8 };
                self.diagram.leaf((self.leaf)(Outcome {
                    rule: rule as u16,
                    action: self.spec.model.rules[rule].action,
                    next,
                }))
            }
            Node::Read(side, edges) => {
                let edges = edges.iter().map(|&(atoms, next)| (atoms, self.copy(next))).collect();
                self.diagram.read(*side, edges)
            }
        };
        self.copies.insert(node, copy);
        copy
    }
}

#[derive(Hash)]
pub(crate) struct Decisions {
    marks: Vec<u8>,
    mark_count: u8,
    starts: Vec<u16>,
    before: Rows,
    after: Rows,
    outcomes: Vec<Outcome>,
}

impl Decisions {
    pub(crate) fn new(spec: &Spec) -> Result<Self, TooLarge> {
        let Reduced { diagram, marks, starts } = Reduced::new(spec, |outcome| outcome);
        let cells = cell_numbers(diagram.nodes())?;
        let outcome =
            |node: &Node<Outcome>| if let Node::Leaf(outcome) = node { Some(*outcome) } else { None };
        let outcomes: Vec<Outcome> = diagram.nodes().iter().filter_map(outcome).collect();
        let atoms = spec.automaton.alphabet.examples.len();
        let after = dense_rows(&diagram, Side::After, &cells, atoms);
        let before = dense_rows(&diagram, Side::Before, &cells, atoms);
        Ok(Self {
            marks: (0..atoms)
                .map(|atom| marks.binary_search(&(atom as Atom)).map_or(NONE, |mark| mark as u8))
                .collect(),
            mark_count: marks.len() as u8,
            starts: starts.iter().flatten().map(|start| cells[start.index()]).collect(),
            before: Rows::new(outcomes.len() + after.len(), &before, atoms),
            after: Rows::new(outcomes.len(), &after, atoms),
            outcomes,
        })
    }

    pub(crate) fn view(&self) -> layout1::Decisions<'_> {
        layout1::Decisions {
            marks: &self.marks,
            mark_count: self.mark_count,
            starts: &self.starts,
            before: self.before.view(),
            after: self.after.view(),
            outcomes: &self.outcomes,
        }
    }
}

/// Numbers outcomes first, then rows that read rightwards, then those that read leftwards.
fn cell_numbers(nodes: &[Node<Outcome>]) -> Result<Vec<u16>, TooLarge> {
    let count =
        u16::try_from(nodes.len()).map_err(|_| TooLarge("the automata may have at most 65,535 rows"))?;
    let mut order: Vec<usize> = (0..nodes.len()).collect();
    order.sort_by_key(|&node| match nodes[node] {
        Node::Leaf(_) => 0,
        Node::Read(Side::After, _) => 1,
        Node::Read(Side::Before, _) => 2,
    });
    let mut cells = vec![0; nodes.len()];
    (0..count).zip(order).for_each(|(cell, node)| cells[node] = cell);
    Ok(cells)
}

fn dense_rows(diagram: &Diagram<Outcome>, side: Side, cells: &[u16], atoms: usize) -> Vec<Vec<u16>> {
    let dense = |edges: &[(Atoms, NodeId)]| {
        // An atom that cannot occur may lead anywhere.
        let mut row = vec![cells[edges[0].1.index()]; atoms];
        for &(atoms, next) in &edges[1..] {
            atoms.iter().for_each(|atom| row[usize::from(atom)] = cells[next.index()]);
        }
        row
    };
    let rows = diagram.nodes().iter().filter_map(|node| match node {
        Node::Read(read, edges) if *read == side => Some(dense(edges)),
        _ => None,
    });
    rows.collect()
}

#[derive(Hash)]
struct Rows {
    first: u16,
    columns: Vec<u8>,
    width: u16,
    cells: Vec<u16>,
}

impl Rows {
    fn new(first: usize, rows: &[Vec<u16>], atoms: usize) -> Self {
        let (columns, rows) = merge_columns(rows, atoms);
        let (columns, width) =
            (columns.iter().map(|&column| column as u8).collect(), rows.first().map_or(0, Vec::len));
        Self { first: first as u16, columns, width: width as u16, cells: rows.concat() }
    }

    fn view(&self) -> layout1::Rows<'_> {
        layout1::Rows { first: self.first, columns: &self.columns, width: self.width, cells: &self.cells }
    }
}
