//! Compiles a pattern into an automaton that says whether one side of a mark matches it.

use rustc_hash::FxHashMap;

use crate::alphabet::Alphabet;
use crate::atoms::Atoms;
use crate::diagram::{Budget, Diagram, Exploded, Node, NodeId};
use crate::model::{Model, PairId, Pattern, PatternId, Side};

pub(crate) const NO: NodeId = NodeId::new(0);
pub(crate) const YES: NodeId = NodeId::new(1);

type Compiled = Result<NodeId, Exploded>;

/// Which way a pattern is read, and for which pair.
type View = (Side, Option<PairId>);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Operator {
    And,
    Or,
    AndNot,
}

pub(crate) struct Conditions<'a> {
    model: &'a Model,
    alphabet: &'a Alphabet,
    pub diagram: Diagram<bool>,
    pub budget: Budget,
    /// Whether each pattern speaks of `open` or `close`. The others compile once for all pairs.
    needs_pair: Vec<bool>,
    compiled: FxHashMap<(PatternId, View, NodeId), NodeId>,
    combined: FxHashMap<(Operator, NodeId, NodeId), NodeId>,
}

impl<'a> Conditions<'a> {
    pub(crate) fn new(model: &'a Model, alphabet: &'a Alphabet) -> Self {
        let mut diagram = Diagram::default();
        assert_eq!([diagram.leaf(false), diagram.leaf(true)], [NO, YES]);
        let mut needs_pair: Vec<bool> = Vec::new();
        for pattern in &model.patterns {
            let inherited = pattern.parts().iter().any(|part| needs_pair[part.index()]);
            needs_pair.push(inherited || matches!(pattern, Pattern::Open | Pattern::Close));
        }
        let (compiled, combined) = Default::default();
        Self { model, alphabet, diagram, budget: Budget::FULL, needs_pair, compiled, combined }
    }

    pub(crate) fn condition(&mut self, pattern: PatternId, side: Side, pair: Option<PairId>) -> Compiled {
        self.followed_by(pattern, (side, pair), YES)
    }

    pub(crate) fn needs_pair(&self, pattern: PatternId) -> bool {
        self.needs_pair[pattern.index()]
    }

    /// The atoms that a pattern of one token matches.
    pub(crate) fn atoms(&mut self, pattern: PatternId, pair: Option<PairId>) -> Result<Atoms, Exploded> {
        let node = self.condition(pattern, Side::After, pair)?;
        Ok(self.edges(node).iter().find(|&&(_, next)| next == YES).map_or(Atoms::NONE, |&(atoms, _)| atoms))
    }

    /// Matches `pattern`, and then `rest` from where that ends.
    fn followed_by(&mut self, pattern: PatternId, (side, pair): View, rest: NodeId) -> Compiled {
        let view = (side, pair.filter(|_| self.needs_pair[pattern.index()]));
        self.budget.spend(1)?;
        if let Some(&node) = self.compiled.get(&(pattern, view, rest)) {
            return Ok(node);
        }
        let node = self.compile(&self.model.patterns[pattern.index()], view, rest)?;
        self.compiled.insert((pattern, view, rest), node);
        Ok(node)
    }

    fn compile(&mut self, pattern: &Pattern, view: View, rest: NodeId) -> Compiled {
        let (side, pair) = view;
        match *pattern {
            Pattern::Token(_) | Pattern::Open | Pattern::Close => {
                let atoms =
                    self.model.test(pattern, pair).map_or(Atoms::NONE, |test| self.alphabet.passing(test));
                Ok(self.token(side, atoms, rest))
            }
            // The part furthest from the mark is compiled first, as it is what the others lead to.
            Pattern::Sequence(ref parts) => {
                let step = |rest, &part| self.followed_by(part, view, rest);
                if side == Side::Before {
                    parts.iter().try_fold(rest, step)
                } else {
                    parts.iter().try_rfold(rest, step)
                }
            }
            Pattern::Or(ref parts) => parts.iter().try_fold(NO, |so_far, &part| {
                let part = self.followed_by(part, view, rest)?;
                self.combine(Operator::Or, so_far, part)
            }),
            Pattern::And(first, second) => {
                let (first, second) =
                    (self.followed_by(first, view, rest)?, self.followed_by(second, view, YES)?);
                self.combine(Operator::And, first, second)
            }
            Pattern::Not(part) => {
                let (any, part) =
                    (self.token(side, self.alphabet.all(), rest), self.followed_by(part, view, YES)?);
                self.combine(Operator::AndNot, any, part)
            }
        }
    }

    fn token(&mut self, side: Side, atoms: Atoms, rest: NodeId) -> NodeId {
        self.diagram.read(side, vec![(atoms, rest), (self.alphabet.all() - atoms, NO)])
    }

    /// The product of two conditions on the same side.
    fn combine(&mut self, operator: Operator, a: NodeId, b: NodeId) -> Compiled {
        use Operator::{And, AndNot, Or};
        let side = match (operator, a, b) {
            (And, NO, _) | (And, _, NO) | (AndNot, NO, _) | (AndNot, _, YES) => return Ok(NO),
            (Or, YES, _) | (Or, _, YES) => return Ok(YES),
            (And, YES, other) | (And, other, YES) | (Or, NO, other) | (Or | AndNot, other, NO) => {
                return Ok(other);
            }
            _ => match self.diagram[b] {
                Node::Read(side, _) => side,
                Node::Leaf(_) => unreachable!("each operator settles both leaves on its right"),
            },
        };
        if let Some(&node) = self.combined.get(&(operator, a, b)) {
            return Ok(node);
        }
        let (mut edges, b_edges) = (Vec::new(), self.edges(b));
        for (a_atoms, a_next) in self.edges(a) {
            self.budget.spend(b_edges.len() / 32)?;
            for &(b_atoms, b_next) in b_edges.iter().filter(|(atoms, _)| atoms.meets(a_atoms)) {
                self.budget.spend(1)?;
                edges.push((a_atoms & b_atoms, self.combine(operator, a_next, b_next)?));
            }
        }
        let node = self.diagram.read(side, edges);
        self.combined.insert((operator, a, b), node);
        Ok(node)
    }

    /// A leaf stays what it is on any atom.
    pub(crate) fn edges(&self, node: NodeId) -> Vec<(Atoms, NodeId)> {
        match &self.diagram[node] {
            Node::Leaf(_) => vec![(self.alphabet.all(), node)],
            Node::Read(_, edges) => edges.clone(),
        }
    }
}
