//! Runs all the rules of a state side by side, as one automaton whose leaves list those that match.
//!
//! It reads the mark, then leftwards, then rightwards, over well-formed contexts only. The proofs
//! are then questions about its leaves: an empty one is a gap, and one with two rules an overlap.
//! A rule that yields to an override is left out of the leaves where both match, so the automaton
//! holds plain rules that do not meet.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use seams_runtime::layout::atom::{EDGE, INVALID, LINE, PARAGRAPH, SPACE};

use crate::alphabet::Alphabet;
use crate::atoms::{Atom, Atoms};
use crate::conditions::{Conditions, NO, YES};
use crate::diagram::{Budget, Diagram, Exploded, Node, NodeId, Path};
use crate::fault::{Code, Fault};
use crate::model::{Match, Model, RuleId, Side, StateId, Test, Use};
use crate::source::Span;
use crate::witness::Witness;

const BOM: &[u8] = "\u{FEFF}".as_bytes();

/// The automaton of every state.
#[derive(Clone, Debug)]
pub struct Automaton {
    /// The atoms that it reads.
    pub alphabet: Alphabet,
    /// The atoms that are marks.
    pub marks: Atoms,
    /// For each state, where each set of marks starts.
    pub starts: Vec<Vec<(Atoms, NodeId)>>,
    /// The nodes of all states.
    pub diagram: Diagram<Vec<Match>>,
}

impl Automaton {
    pub(crate) fn new(model: &Model) -> Result<Self, Box<Fault>> {
        let alphabet = Alphabet::new(model, &model.patterns_in_use())?;
        let mut builder = Builder { applies_overrides: true, ..Builder::new(model, &alphabet) };
        let marks = builder.marks()?;
        let starts = model.state_ids().map(|state| builder.state(state, marks)).collect::<Result<_, _>>()?;
        let diagram = builder.diagram;
        let automaton = Self { alphabet, marks, starts, diagram };
        automaton
            .check_weight()
            .map_err(|Exploded| exploded().at(model.marks.text.span, "in the spec with these marks"))?;
        Ok(automaton)
    }

    /// Nodes that states share are built once, but the proofs and the tables visit them for each.
    fn check_weight(&self) -> Result<(), Exploded> {
        let (mut budget, mut weights) = (Budget::FULL, FxHashMap::default());
        self.starts.iter().flatten().try_for_each(|&(_, start)| {
            let weigh = || self.diagram.weight(start, |matches| 16 + matches.len());
            budget.spend(*weights.entry(start).or_insert_with(weigh))
        })
    }

    /// Whether a rule decides any seam. An inherited one need not.
    pub fn fires(&self, rule: RuleId) -> bool {
        let decides =
            |node: &Node<Vec<Match>>| matches!(node, Node::Leaf(all) if all.iter().any(|it| it.rule == rule));
        self.diagram.nodes().iter().any(decides)
    }

    /// Writes out a text that takes `path` from one of `marks`.
    pub fn witness(&self, model: &Model, state: StateId, marks: Atoms, path: &Path) -> Witness {
        let example = |atoms| {
            self.alphabet.plainest(atoms).map_or(&[][..], |atom| &self.alphabet.examples[usize::from(atom)])
        };
        let on = |side| {
            let steps = path.iter().filter(|&&(other, _)| other == side).map(|&(_, atoms)| atoms);
            let steps: Vec<Atoms> = steps.collect();
            // Where the edge will do, the text ends.
            let needed = steps.iter().rposition(|atoms| !atoms.has(EDGE)).map_or(0, |last| last + 1);
            steps.into_iter().take(needed).map(example)
        };
        let mut before = on(Side::Before).rev().collect::<Vec<_>>().concat();
        // The first U+FEFF of a text is no token.
        if [&before, example(marks)].concat().starts_with(BOM) {
            before.splice(..0, BOM.iter().copied());
        }
        let text = [&before, example(marks), &on(Side::After).collect::<Vec<_>>().concat()].concat();
        let mark = before.len()..before.len() + example(marks).len();
        Witness { state, state_name: model.states[state.index()].name.clone(), text, mark }
    }
}

/// A rule that may yet match, and where its two conditions have got to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Thread {
    /// The rule.
    pub id: Match,
    before: NodeId,
    after: NodeId,
    /// Whether it overrides in a state and at a mark that inherited rules must cover without it.
    needs_base: bool,
}

impl Thread {
    /// This, less its condition on the other side.
    pub(crate) fn only(self, side: Side) -> Self {
        if side == Side::Before { Self { after: YES, ..self } } else { Self { before: YES, ..self } }
    }

    fn on(&mut self, side: Side) -> &mut NodeId {
        if side == Side::Before { &mut self.before } else { &mut self.after }
    }
}

/// The atoms that can come next on the left, and on the right.
type Allowed = (Atoms, Atoms);

pub(crate) struct Builder<'a> {
    model: &'a Model,
    alphabet: &'a Alphabet,
    pub conditions: Conditions<'a>,
    pub diagram: Diagram<Vec<Match>>,
    built: FxHashMap<(Vec<Thread>, Allowed), NodeId>,
    /// Without this, a leaf lists every rule that matches.
    applies_overrides: bool,
}

impl<'a> Builder<'a> {
    pub(crate) fn new(model: &'a Model, alphabet: &'a Alphabet) -> Self {
        let (diagram, built) = Default::default();
        Self {
            model,
            alphabet,
            conditions: Conditions::new(model, alphabet),
            diagram,
            built,
            applies_overrides: false,
        }
    }

    fn marks(&mut self) -> Result<Atoms, Box<Fault>> {
        let span = self.model.marks.text.span;
        let marks =
            self.conditions.atoms(self.model.marks.pattern, None).map_err(|_| exploded().at(span, ""))?;
        if marks.meets(self.alphabet.passing(Test::Word) | [EDGE, SPACE, INVALID].into_iter().collect()) {
            let fault = Fault::new(Code::Mark, "a word, a space, a bad byte or the edge cannot be a mark")
                .at(span, "");
            return Err(Box::new(fault.cure("keep to `line`, `paragraph` and characters that stand alone")));
        }
        Ok(marks)
    }

    fn state(&mut self, state: StateId, marks: Atoms) -> Result<Vec<(Atoms, NodeId)>, Box<Fault>> {
        let starts = self.groups(state, marks)?.into_iter().map(|(marks, threads)| {
            let last = threads.last().map(|thread| thread.id.rule);
            let start =
                self.start(threads, marks).map_err(|_| last.map_or_else(exploded, |it| self.blame(it)))?;
            Ok((marks, start))
        });
        starts.collect()
    }

    /// Sorts `marks` by the rules that `state` has for them.
    pub(crate) fn groups(
        &mut self,
        state: StateId,
        marks: Atoms,
    ) -> Result<Vec<(Atoms, Vec<Thread>)>, Box<Fault>> {
        let mut threads = Vec::new();
        for (rule, it) in self.model.uses_in(state) {
            let (own, thread) = self.thread(rule, it).map_err(|_| self.blame(rule))?;
            let covered = self.inherited_marks(rule, state).map_err(|_| self.blame(rule))?;
            threads.extend([(own - covered, thread), (own & covered, Thread { needs_base: true, ..thread })]);
        }
        let mut alike: BTreeMap<(Vec<Thread>, bool), Vec<Atom>> = BTreeMap::new();
        for mark in marks.iter() {
            let live = threads.iter().filter(|(marks, _)| marks.has(mark)).map(|&(_, thread)| thread);
            alike.entry((live.collect(), matches!(mark, LINE | PARAGRAPH))).or_default().push(mark);
        }
        Ok(alike.into_iter().map(|((threads, _), marks)| (marks.into_iter().collect(), threads)).collect())
    }

    /// The automaton that runs `threads` from one of `marks`, which are all gaps or all not.
    pub(crate) fn start(&mut self, threads: Vec<Thread>, marks: Atoms) -> Result<NodeId, Exploded> {
        let allowed = self.alphabet.beyond(marks);
        self.node(threads, (allowed, allowed))
    }

    fn blame(&self, rule: RuleId) -> Fault {
        exploded().at(self.model.rules[rule.index()].name.span, "while compiling this")
    }

    /// The marks that the layers beneath an override had to decide in `state`.
    fn inherited_marks(&mut self, rule: RuleId, state: StateId) -> Result<Atoms, Exploded> {
        let (model, rule) = (self.model, &self.model.rules[rule.index()]);
        let is_inherited = |span: Span| model.layers.outranks(rule.layer, span.source);
        if !rule.overrides_inherited || !model.states[state.index()].span.is_none_or(is_inherited) {
            return Ok(Atoms::NONE);
        }
        let mut inherited = model.marks_by_layer.iter().filter(|marks| is_inherited(marks.text.span));
        inherited.try_fold(Atoms::NONE, |all, marks| Ok(all | self.conditions.atoms(marks.pattern, None)?))
    }

    /// A rule's marks, and the thread that starts on them.
    fn thread(&mut self, id: RuleId, Use { state, pair, .. }: Use) -> Result<(Atoms, Thread), Exploded> {
        let rule = &self.model.rules[id.index()];
        let mut start = |side| {
            rule.condition(side).map_or(Ok(YES), |it| self.conditions.condition(it.pattern, side, pair))
        };
        let (before, after) = (start(Side::Before)?, start(Side::After)?);
        let id = Match { rule: id, pair: pair.filter(|_| self.model.states[state.index()].pair.is_none()) };
        Ok((self.conditions.atoms(rule.mark.pattern, pair)?, Thread { id, before, after, needs_base: false }))
    }

    fn node(&mut self, mut threads: Vec<Thread>, (left, right): Allowed) -> Result<NodeId, Exploded> {
        threads.retain(|thread| thread.before != NO && thread.after != NO);
        if self.applies_overrides {
            self.drop_beaten(&mut threads);
        }
        let (side, allowed) = if threads.iter().any(|thread| thread.before != YES) {
            (Side::Before, (left, right))
        } else if threads.iter().any(|thread| thread.after != YES) {
            (Side::After, (Atoms::NONE, right))
        } else {
            return Ok(self.diagram.leaf(self.leaf(&threads)));
        };
        let key = (threads, allowed);
        if let Some(&node) = self.built.get(&key) {
            return Ok(node);
        }
        let mut edges = Vec::new();
        for (atoms, threads) in
            self.branches(&key.0, side, if side == Side::Before { left } else { right })?
        {
            let beyond = self.alphabet.beyond(atoms);
            edges.push((
                atoms,
                self.node(threads, if side == Side::Before { (beyond, right) } else { (left, beyond) })?,
            ));
        }
        let node = self.diagram.read(side, edges);
        self.built.insert(key, node);
        Ok(node)
    }

    /// Stops reading for a rule once one of its own layer is sure to beat it. Those that another layer
    /// beats go on, since they must be complete and exclusive without it.
    fn drop_beaten(&self, threads: &mut Vec<Thread>) {
        let layer = |thread: &Thread| self.model.rules[thread.id.rule.index()].layer;
        let may_beat =
            |it: &&Thread| it.before == YES && !self.model.rules[it.id.rule.index()].beats.is_empty();
        let winners: Vec<Thread> = threads.iter().filter(may_beat).copied().collect();
        threads.retain(|it| {
            let is_sure = |winner: &&Thread| winner.after == YES || winner.after == it.after;
            let beats =
                |winner: &Thread| layer(winner) == layer(it) && self.model.beats(winner.id.rule, it.id.rule);
            it.needs_base || !winners.iter().filter(is_sure).any(beats)
        });
    }

    /// The rule that prevails. An override mends nothing: a gap or an overlap beneath it is the leaf.
    fn leaf(&self, threads: &[Thread]) -> Vec<Match> {
        let (model, matches) = (self.model, threads.iter().map(|it| it.id).collect::<Vec<_>>());
        if !self.applies_overrides {
            return matches;
        }
        let layer = |it: &Match| model.rules[it.rule.index()].layer;
        let mut overrides =
            threads.iter().filter(|it| it.needs_base || !model.rules[it.id.rule.index()].beats.is_empty());
        let flaw_beneath = overrides.find_map(|thread| {
            let beneath =
                matches.iter().copied().filter(|it| model.layers.outranks(layer(&thread.id), layer(it)));
            let beneath = model.prevailing(&beneath.collect::<Vec<_>>());
            (beneath.len() > 1 || beneath.is_empty() && thread.needs_base).then_some(beneath)
        });
        flaw_beneath.unwrap_or_else(|| model.prevailing(&matches))
    }

    /// Divides `allowed` into sets on which every thread, and what may come next, is the same.
    fn branches(
        &mut self,
        threads: &[Thread],
        side: Side,
        allowed: Atoms,
    ) -> Result<Vec<(Atoms, Vec<Thread>)>, Exploded> {
        let mut branches: Vec<_> = self.alphabet.sorts(allowed).map(|sort| (sort, vec![])).collect();
        for mut thread in threads.iter().copied() {
            let edges = self.conditions.edges(*thread.on(side));
            let mut finer = Vec::new();
            for (atoms, so_far) in &branches {
                for &(more, next) in edges.iter().filter(|(more, _)| more.meets(*atoms)) {
                    *thread.on(side) = next;
                    let survivor = if next == NO { &[][..] } else { &[thread][..] };
                    finer.push((*atoms & more, [so_far, survivor].concat()));
                }
            }
            self.conditions
                .budget
                .spend(finer.len() * (1 + threads.len() / 32) + branches.len() * edges.len() / 32)?;
            branches = finer;
        }
        Ok(branches)
    }
}

fn exploded() -> Fault {
    Fault::new(Code::Limit, "the automaton of this spec is too large")
        .note("patterns that must each remember a different set of places multiply each other's states")
        .cure("shorten repeats over wide kinds such as `any{0,8}`, or read fewer tokens")
}
