//! Explores the product of several specs' automata, from the states in which a text starts.
//!
//! Each seam is taken alone, in every context. So the survey holds all that a text can do, and
//! perhaps more: a goal that it lacks is proved to be out of reach.

use std::collections::BTreeMap;
use std::iter;
use std::rc::Rc;

use crate::diagram::{Node, NodeId};
use crate::model::{Model, RuleId, Side, StateId};
use crate::spec::Spec;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::contexts::{ANY, ContextId, Contexts, Edges};
use super::letters::{Dispute, JointAlphabet, Letters};
use super::limit::TooLarge;
use super::surroundings::{Cut, Reading, Surroundings};

/// Bounds time and memory. It counts the edges of contexts.
const MAX_WORK: usize = 30_000_000;

/// The rule of each spec at one seam, or `None` where the mark is not one of that spec's.
pub type Rules = Vec<Option<RuleId>>;

/// A seam as every spec meets it. Each list is in the order of the specs.
#[derive(Debug)]
pub struct Meeting<'a> {
    /// The states before it.
    pub states: &'a [StateId],
    /// The rules that decide it.
    pub rules: &'a [Option<RuleId>],
    /// The states after it.
    pub next: &'a [StateId],
    /// What is next to it.
    pub surroundings: Surroundings,
}

impl Meeting<'_> {
    /// The cut that one of the specs, which is `model`, makes there.
    pub fn cut(&self, spec: usize, model: &Model) -> Option<Cut> {
        self.surroundings.cut(model.rules[self.rules[spec]?.index()].action)
    }
}

/// What a [`Meeting`] is to a search.
#[derive(Clone, Copy, Debug)]
pub struct Judgement {
    /// A text is wanted for its rules.
    pub is_goal: bool,
    /// A text may pass through it on the way to a goal.
    pub is_passable: bool,
}

/// A token, in a joint state and some contexts. Joint states are numbered from the start, 0.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub state: usize,
    pub context: ContextId,
}

/// A state of every spec at once.
#[derive(Default)]
pub(super) struct JointState {
    /// The fewest seams that lead to it.
    pub distance: usize,
    /// The tokens after which the specs are in it. Those in the nearest states come first.
    pub ways_in: Vec<Place>,
}

/// All that some specs can do together.
pub struct Survey {
    pub(super) joint: JointAlphabet,
    pub(super) contexts: Contexts,
    pub(super) states: Vec<JointState>,
    pub(super) goals: BTreeMap<Rules, Vec<Place>>,
}

impl Survey {
    /// Surveys the texts that have no disputed character, and no word that `is_left_out`.
    pub fn new(
        specs: &[&Spec],
        is_left_out: &dyn Fn(&str) -> bool,
        judge: &dyn Fn(&Meeting<'_>) -> Judgement,
    ) -> Result<Self, TooLarge> {
        let joint = JointAlphabet::new(specs, is_left_out)?;
        let mut product = Product::new(specs, &joint, judge);
        let (mut states, mut goals) = (vec![JointState::default()], BTreeMap::<_, Vec<_>>::new());
        let mut state = 0;
        while state < states.len() {
            let ends = product.explore(state)?;
            let distance = states[state].distance + 1;
            states.resize_with(product.states.len(), || JointState { distance, ways_in: Vec::new() });
            for &(end, context) in ends.iter() {
                let places = match end {
                    End::State(next) => &mut states[next].ways_in,
                    End::Goal(goal) => goals.entry(product.goals[goal].clone()).or_default(),
                };
                places.push(Place { state, context });
            }
            state += 1;
        }
        Ok(Self { contexts: product.contexts, joint, states, goals })
    }

    /// The rules at each goal that a text may be able to reach.
    pub fn goals(&self) -> impl Iterator<Item = &Rules> {
        self.goals.keys()
    }

    /// How many joint states were explored.
    pub fn state_count(&self) -> usize {
        self.states.len()
    }

    /// The characters that were left out.
    pub fn disputes(&self) -> &[Dispute] {
        &self.joint.disputes
    }
}

/// What a token can lead to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum End {
    State(usize),
    Goal(usize),
}

/// Each end that can still be reached, with the contexts that lead there.
type Ends = Rc<[(End, ContextId)]>;

/// Where each automaton has got to. A spec for which the token is no mark has no node.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Cursor {
    nodes: Vec<Option<NodeId>>,
    reading: Reading,
}

type Branches = Vec<(Letters, Cursor)>;

/// The edges of a node of one spec, over letters.
type Lifted = Vec<(Letters, Option<NodeId>)>;

struct Product<'a> {
    specs: &'a [&'a Spec],
    joint: &'a JointAlphabet,
    judge: &'a dyn Fn(&Meeting<'_>) -> Judgement,
    /// By spec, and then by node.
    lifted: Vec<Vec<Lifted>>,
    readings: Vec<(Letters, Reading)>,
    contexts: Contexts,
    states: IndexSet<Vec<StateId>, FxBuildHasher>,
    goals: IndexSet<Rules, FxBuildHasher>,
    /// What has been worked out in the state that is being explored.
    known: FxHashMap<Cursor, Ends>,
    work: usize,
}

impl<'a> Product<'a> {
    fn new(
        specs: &'a [&Spec],
        joint: &'a JointAlphabet,
        judge: &'a dyn Fn(&Meeting<'_>) -> Judgement,
    ) -> Self {
        let lifted = specs.iter().enumerate().map(|(index, spec)| {
            let lift = |node: &Node<_>| match node {
                Node::Read(_, edges) => {
                    edges.iter().map(|&(atoms, next)| (joint.lift(index, atoms), Some(next))).collect()
                }
                Node::Leaf(_) => Vec::new(),
            };
            spec.automaton.diagram.nodes().iter().map(lift).collect()
        });
        let (mut states, goals, known) = (IndexSet::default(), IndexSet::default(), FxHashMap::default());
        states.insert(vec![StateId::NARRATIVE; specs.len()]);
        let (lifted, readings) = (lifted.collect(), Reading::starts(specs, joint));
        Self {
            specs,
            joint,
            judge,
            lifted,
            readings,
            contexts: Contexts::new(),
            states,
            goals,
            known,
            work: 0,
        }
    }

    /// What any token does in a joint state. The edge is a token too, in the state that follows it.
    fn explore(&mut self, state: usize) -> Result<Ends, TooLarge> {
        self.known.clear();
        let tokens = if state == 0 { self.joint.all } else { self.joint.all & !Letters::EDGE };
        let start =
            |&(letters, reading)| (letters & tokens, Cursor { nodes: vec![None; self.specs.len()], reading });
        let mut branches: Branches = self.readings.iter().map(start).collect();
        for (index, spec) in self.specs.iter().enumerate() {
            let starts = &spec.automaton.starts[self.states[state][index].index()];
            let starts = starts.iter().map(|&(marks, start)| (self.joint.lift(index, marks), Some(start)));
            let edges: Lifted =
                starts.chain([(!self.joint.lift(index, spec.automaton.marks), None)]).collect();
            branches = divide(&branches, &edges, |cursor, node| cursor.nodes[index] = node);
        }
        self.gather(state, Side::Before, &branches, self.joint.all)
    }

    fn ends(&mut self, state: usize, cursor: &Cursor) -> Result<Ends, TooLarge> {
        if let Some(ends) = self.known.get(cursor) {
            return Ok(ends.clone());
        }
        let sides = (0..self.specs.len()).filter_map(|spec| self.side(cursor, spec));
        let ends = match (sides.chain(cursor.reading.side()).min(), cursor.reading) {
            _ if cursor.nodes.iter().all(Option::is_none) => [(End::State(state), ANY)].into(),
            (None, Reading::Done(surroundings)) => self.judged(state, cursor, surroundings),
            (side, _) => {
                let side = side.expect("a reading that is not done has a side");
                let branches = self.branches(cursor, side);
                let possible = branches.iter().fold(Letters::NONE, |all, &(letters, _)| all | letters);
                self.gather(state, side, &branches, possible)?
            }
        };
        self.known.insert(cursor.clone(), ends.clone());
        Ok(ends)
    }

    fn side(&self, cursor: &Cursor, spec: usize) -> Option<Side> {
        match self.specs[spec].automaton.diagram[cursor.nodes[spec]?] {
            Node::Read(side, _) => Some(side),
            Node::Leaf(_) => None,
        }
    }

    /// Steps each automaton that reads on `side`, while the others wait.
    fn branches(&self, cursor: &Cursor, side: Side) -> Branches {
        let mut branches = vec![(self.joint.all, cursor.clone())];
        if cursor.reading.side() == Some(side) {
            let edges = cursor.reading.edges(self.joint.words);
            branches = divide(&branches, &edges, |cursor, reading| cursor.reading = reading);
        }
        for (spec, node) in cursor.nodes.iter().enumerate() {
            if let Some(node) = node.filter(|_| self.side(cursor, spec) == Some(side)) {
                let edges = &self.lifted[spec][node.index()];
                branches = divide(&branches, edges, |cursor, node| cursor.nodes[spec] = node);
            }
        }
        branches
    }

    fn gather(
        &mut self,
        state: usize,
        side: Side,
        branches: &Branches,
        possible: Letters,
    ) -> Result<Ends, TooLarge> {
        let mut edges = BTreeMap::<End, Edges>::new();
        for (letters, cursor) in branches {
            let ends = self.ends(state, cursor)?;
            self.work += 1 + ends.len();
            ends.iter().for_each(|&(end, context)| edges.entry(end).or_default().push((*letters, context)));
        }
        if self.work > MAX_WORK {
            return Err(TooLarge("the product of their automata may have at most 30 million edges"));
        }
        Ok(edges.into_iter().map(|(end, edges)| (end, self.contexts.read(side, edges, possible))).collect())
    }

    fn judged(&mut self, state: usize, cursor: &Cursor, surroundings: Surroundings) -> Ends {
        let states = &self.states[state];
        let decide = |((spec, &state), node): ((&&Spec, &StateId), &Option<NodeId>)| {
            match node.map(|node| &spec.automaton.diagram[node]) {
                // The proof found exactly one match at each leaf.
                Some(Node::Leaf(matches)) => {
                    (Some(matches[0].rule), matches[0].in_state(&spec.model, state).next)
                }
                _ => (None, state),
            }
        };
        let (rules, next): (Rules, Vec<_>) =
            iter::zip(self.specs, states).zip(&cursor.nodes).map(decide).unzip();
        let judgement = (self.judge)(&Meeting { states, rules: &rules, next: &next, surroundings });
        let goal = judgement.is_goal.then(|| End::Goal(self.goals.insert_full(rules).0));
        let passage = judgement.is_passable.then(|| End::State(self.states.insert_full(next).0));
        goal.into_iter().chain(passage).map(|end| (end, ANY)).collect()
    }
}

/// Divides each branch among `edges`, and lets `step` move its cursor along each.
fn divide<T: Copy>(branches: &Branches, edges: &[(Letters, T)], step: impl Fn(&mut Cursor, T)) -> Branches {
    let mut finer = Vec::new();
    for (letters, cursor) in branches {
        for &(more, next) in edges.iter().filter(|(more, _)| more.meets(*letters)) {
            let mut cursor = cursor.clone();
            step(&mut cursor, next);
            finer.push((*letters & more, cursor));
        }
    }
    finer
}
