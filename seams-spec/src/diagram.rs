//! Acyclic automata over atoms, kept minimal as they are built.
//!
//! Equal nodes are stored once, and a node that would lead to the same place on every atom is
//! left out if nothing later needs its token to have been passed. Edges are sets of atoms, which
//! keeps the work small enough for an unoptimised build script.

use std::hash::Hash;
use std::ops::Index;

use rustc_hash::{FxHashMap, FxHashSet};
use seams_runtime::layout::atom::EDGE;

use crate::atoms::{Atom, Atoms};
use crate::id::id;
use crate::model::Side;

id! {
    /// A node of a [`Diagram`]. It is greater than those that it leads to.
    NodeId;
}

/// A state of an automaton.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Node<Leaf> {
    /// The answer is known.
    Leaf(Leaf),
    /// Read the next token on a side. An atom that is on no edge cannot occur there.
    Read(Side, Vec<(Atoms, NodeId)>),
}

/// The tokens read on the way to a node: the nearest to the mark first, on each side.
pub type Path = Vec<(Side, Atoms)>;

/// Automata that share their nodes.
#[derive(Clone, Debug)]
pub struct Diagram<Leaf> {
    nodes: Vec<Node<Leaf>>,
    ids: FxHashMap<Node<Leaf>, NodeId>,
}

impl<Leaf> Default for Diagram<Leaf> {
    fn default() -> Self {
        Self { nodes: Vec::new(), ids: FxHashMap::default() }
    }
}

impl<Leaf: Clone + Eq + Hash> Diagram<Leaf> {
    /// The node for an answer.
    pub fn leaf(&mut self, leaf: Leaf) -> NodeId {
        self.intern(Node::Leaf(leaf))
    }

    /// The node that reads a token and follows `edges`, whose atoms must not overlap.
    pub fn read(&mut self, side: Side, mut edges: Vec<(Atoms, NodeId)>) -> NodeId {
        edges.retain(|(atoms, _)| !atoms.is_empty());
        edges.sort_by_key(|&(_, next)| next);
        edges.dedup_by(|(atoms, next), (kept, kept_next)| {
            let same = next == kept_next;
            *kept = if same { *kept | *atoms } else { *kept };
            same
        });
        match edges[..] {
            [(_, only)] if !matches!(self[only], Node::Read(next_side, _) if next_side == side) => only,
            _ => self.intern(Node::Read(side, edges)),
        }
    }

    /// The same automata under the same ids, with each edge's atoms as `map` gives them.
    pub(crate) fn over(&self, mut map: impl FnMut(Atoms) -> Atoms) -> Self {
        let mut mapped = Self::default();
        for mut node in self.nodes.iter().cloned() {
            if let Node::Read(_, edges) = &mut node {
                edges.iter_mut().for_each(|(atoms, _)| *atoms = map(*atoms));
            }
            mapped.intern(node);
        }
        mapped
    }

    fn intern(&mut self, node: Node<Leaf>) -> NodeId {
        if let Some(&id) = self.ids.get(&node) {
            return id;
        }
        let id = NodeId::new(self.nodes.len());
        self.nodes.push(node.clone());
        self.ids.insert(node, id);
        id
    }
}

impl<Leaf> Diagram<Leaf> {
    /// Every node, each after those that it leads to.
    pub fn nodes(&self) -> &[Node<Leaf>] {
        &self.nodes
    }

    /// The side on which a node reads, unless it is a leaf.
    pub(crate) fn side(&self, node: NodeId) -> Option<Side> {
        if let Node::Read(side, _) = self[node] { Some(side) } else { None }
    }

    /// Where `node` goes on each part of `atoms`, read on `side`. It stays if it does not read there.
    pub(crate) fn step(
        &self,
        node: NodeId,
        side: Side,
        atoms: Atoms,
    ) -> impl Iterator<Item = (Atoms, NodeId)> {
        let (edges, stay) = match &self[node] {
            Node::Read(own, edges) if *own == side => (&edges[..], None),
            _ => (&[][..], Some((atoms, node))),
        };
        let meeting = edges.iter().filter(move |(own, _)| own.meets(atoms));
        meeting.map(move |&(own, next)| (own & atoms, next)).chain(stay)
    }

    /// Each leaf that `root` can lead to, with a shortest path there, shortest first.
    pub fn leaves(&self, root: NodeId) -> Vec<(&Leaf, Path)> {
        self.leaves_by_id(root).map(|(_, leaf, path)| (leaf, path)).collect()
    }

    pub(crate) fn leaves_by_id(&self, root: NodeId) -> impl Iterator<Item = (NodeId, &Leaf, Path)> {
        let visits = self.search(root);
        (0..visits.len()).filter_map(move |index| {
            let Node::Leaf(leaf) = &self[visits[index].node] else { return None };
            let steps = std::iter::successors(visits[index].from, |&(earlier, _)| visits[earlier].from);
            let mut path: Path = steps.map(|(_, step)| step).collect();
            path.reverse();
            Some((visits[index].node, leaf, path))
        })
    }

    /// The number of edges that `root` leads to, and the weights of its leaves.
    pub(crate) fn weight(&self, root: NodeId, of_leaf: impl Fn(&Leaf) -> usize) -> usize {
        let weight = |visit: &Visit| match &self[visit.node] {
            Node::Leaf(leaf) => of_leaf(leaf),
            Node::Read(_, edges) => edges.len(),
        };
        self.search(root).iter().map(weight).sum()
    }

    /// The leaf that `node` leads to, where `next` gives each token on a side until the text ends.
    pub fn follow(&self, mut node: NodeId, mut next: impl FnMut(Side) -> Option<Atom>) -> NodeId {
        while let Node::Read(side, edges) = &self[node] {
            let atom = next(*side).unwrap_or(EDGE);
            node = edges.iter().find(|(atoms, _)| atoms.has(atom)).expect("real tokens are well formed").1;
        }
        node
    }

    /// Breadth first, so that the way to each node is a shortest one.
    fn search(&self, root: NodeId) -> Vec<Visit> {
        let (mut visits, mut seen) = (vec![Visit { node: root, from: None }], FxHashSet::default());
        let mut index = 0;
        while let Some(visit) = visits.get(index) {
            if let Node::Read(side, edges) = &self[visit.node] {
                let unseen = edges.iter().filter(|&&(_, next)| seen.insert(next));
                visits
                    .extend(unseen.map(|&(atoms, node)| Visit { node, from: Some((index, (*side, atoms))) }));
            }
            index += 1;
        }
        visits
    }
}

/// A node, with the earlier visit and the step that led to it.
struct Visit {
    node: NodeId,
    from: Option<(usize, (Side, Atoms))>,
}

impl<Leaf> Index<NodeId> for Diagram<Leaf> {
    type Output = Node<Leaf>;

    fn index(&self, id: NodeId) -> &Node<Leaf> {
        &self.nodes[id.index()]
    }
}

/// Bounds the work of compiling, since a spec can ask for exponentially much.
#[derive(Clone, Debug)]
pub struct Budget(usize);

/// The budget has run out.
#[derive(Clone, Copy, Debug)]
pub struct Exploded;

impl Budget {
    /// Some twenty times what the largest built-in spec needs.
    pub const FULL: Self = Self(1_500_000);

    /// Some twenty times what the laws of the largest built-in spec need.
    pub const FOR_LAWS: Self = Self(10_000_000);

    /// Takes `work` from what is left.
    pub fn spend(&mut self, work: usize) -> Result<(), Exploded> {
        self.0 = self.0.checked_sub(work).ok_or(Exploded)?;
        Ok(())
    }
}
