//! Lays out the proved automata as dense rows that all states share.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use seams_runtime::layout::{NONE, Outcome, Section};
use seams_spec::Spec;
use seams_spec::diagram::{Diagram, Node, NodeId};
use seams_spec::model::{Side, StateId};

use crate::columns::Choices;
use crate::limit::TooLarge;
use crate::sections::Sections;

/// For each state, the start of each mark.
pub(crate) type Starts = Vec<Vec<NodeId>>;

/// Copies the automata of a spec, minimising them again for leaves that tell less apart.
pub(crate) fn reduce<Leaf: Clone + Eq + Hash>(
    spec: &Spec,
    diagram: &mut Diagram<Leaf>,
    leaf: fn(Outcome) -> Leaf,
) -> Starts {
    let starts = spec.model.state_ids().map(|state| {
        let mut copier = Copier { spec, state, leaf, diagram, copies: FxHashMap::default() };
        let starts = &spec.automaton.starts[state.index()];
        let starts =
            spec.automaton.marks.iter().filter_map(|mark| starts.iter().find(|(marks, _)| marks.has(mark)));
        starts.map(|&(_, start)| copier.copy(start)).collect()
    });
    starts.collect()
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

pub(crate) struct Decisions {
    pub marks: Vec<u8>,
    pub mark_count: u8,
    pub rule_starts: Vec<u16>,
    pub effect_starts: Vec<u16>,
    pub outcomes: Vec<Outcome>,
    pub first_before: u16,
    pub rows: Vec<u16>,
    pub columns: Vec<u8>,
}

impl Decisions {
    pub(crate) fn new(spec: &Spec) -> Result<Self, TooLarge> {
        let mut diagram = Diagram::default();
        let rule_starts = reduce(spec, &mut diagram, |outcome| outcome);
        let effect_starts = reduce(spec, &mut diagram, |outcome| Outcome { rule: 0, ..outcome });
        let (marks, atoms) = (spec.automaton.marks.iter().collect::<Vec<_>>(), spec.automaton.alphabet.all());
        let choices = Choices::new(diagram.nodes(), atoms);
        let order = Order::new(diagram.nodes(), &choices)?;
        let cells =
            |starts: Starts| starts.iter().flatten().map(|start| order.cells[start.index()]).collect();
        let (mut outcomes, mut rows) = (Vec::new(), Vec::new());
        for &node in &order.nodes {
            match &diagram.nodes()[node] {
                Node::Leaf(outcome) => outcomes.push(*outcome),
                Node::Read(_, edges) => {
                    let (number, columns) = choices.of(node);
                    let edge =
                        |&column| edges.iter().find(|(atoms, _)| atoms.meets(column)).unwrap_or(&edges[0]);
                    rows.push(number as u16);
                    rows.extend(columns.iter().map(|column| order.cells[edge(column).1.index()]));
                }
            }
        }
        Ok(Self {
            marks: atoms
                .iter()
                .map(|atom| marks.binary_search(&atom).map_or(NONE, |mark| mark as u8))
                .collect(),
            mark_count: marks.len() as u8,
            rule_starts: cells(rule_starts),
            effect_starts: cells(effect_starts),
            outcomes,
            first_before: order.first_before,
            rows,
            columns: choices.table(),
        })
    }

    pub(crate) fn write(&self, sections: &mut Sections) {
        let outcomes: Vec<u8> = self.outcomes.iter().flat_map(|outcome| outcome.to_bytes()).collect();
        sections
            .put(Section::Marks, &self.marks)
            .put(Section::MarkCount, &[self.mark_count])
            .put(Section::RuleStarts, &self.rule_starts)
            .put(Section::EffectStarts, &self.effect_starts)
            .put(Section::Outcomes, &outcomes)
            .put(Section::FirstBefore, &[self.first_before])
            .put(Section::Rows, &self.rows)
            .put(Section::Columns, &self.columns);
    }
}

/// Outcomes come first, then rows that read rightwards, then those that read leftwards.
struct Order {
    nodes: Vec<usize>,
    /// The cell that stands for each node.
    cells: Vec<u16>,
    first_before: u16,
}

impl Order {
    fn new(nodes: &[Node<Outcome>], choices: &Choices) -> Result<Self, TooLarge> {
        let rank_and_size = |node: usize| match &nodes[node] {
            Node::Leaf(_) => (0, 1),
            Node::Read(Side::After, _) => (1, 1 + choices.of(node).1.len() as u16),
            Node::Read(Side::Before, _) => (2, 1 + choices.of(node).1.len() as u16),
        };
        let mut order =
            Self { nodes: (0..nodes.len()).collect(), cells: vec![0; nodes.len()], first_before: 0 };
        order.nodes.sort_by_key(|&node| rank_and_size(node).0);
        let mut next = 0_u16;
        for &node in &order.nodes {
            let (rank, size) = rank_and_size(node);
            order.cells[node] = next;
            next = next.checked_add(size).ok_or(TooLarge("the automata may have at most 65,535 cells"))?;
            order.first_before = if rank < 2 { next } else { order.first_before };
        }
        Ok(order)
    }
}
