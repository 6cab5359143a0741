//! Puts what is known on the two sides to the decisions, for a verdict in each state.
//!
//! The left side tells which turns can be reached, and the right side what each turn leads to. If all
//! that can be reached lead to one effect, that is the verdict.

use rustc_hash::FxHashMap;
use seams_runtime::layout::Verdict;
use seams_spec::alphabet::Alphabet;
use seams_spec::atoms::Atoms;
use seams_spec::diagram::{Node, NodeId};
use seams_spec::model::Side;

use super::after::Lookahead;
use super::before::Lookbehind;
use super::context::{Context, Effect};
use crate::intern::Interner;

/// Gives rows of verdicts for what is known on the two sides.
pub(super) struct VerdictRows<'a> {
    context: &'a Context<'a>,
    rights: &'a [&'a Lookahead],
    pub rows: Interner<Vec<Verdict>>,
    /// For each mark, the distinct starts that the states have for it, and which each state has.
    starts: Vec<(Vec<NodeId>, Vec<usize>)>,
    /// Sets of turns, and the number of that which a node can lead to, given the next two tokens.
    turn_sets: Interner<Vec<NodeId>>,
    reached: FxHashMap<(NodeId, [usize; 2]), usize>,
    atom_sets: Interner<Atoms>,
    /// For a mark, each right side's row. Those of other marks have none.
    known: FxHashMap<(usize, Reached), Vec<u16>>,
}

/// What a left side means for one mark.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Reached {
    /// For each of the mark's starts, the set of turns that it can lead to.
    turns: Vec<usize>,
    /// Whitespace may have begun further left, and any mark may be in a phrase.
    may_be_no_seam: bool,
}

/// What a left side means: for each mark, and whether it ends in a line end.
pub(super) type Meaning = (Vec<Reached>, bool);

impl<'a> VerdictRows<'a> {
    const UNSURE: u16 = 0;
    const NOTHING: u16 = 1;
    /// The number of the set of all atoms.
    const ANY: usize = 0;

    pub(super) fn new(context: &'a Context<'a>, rights: &'a [&'a Lookahead]) -> Self {
        let (mut rows, states) = (Interner::default(), 0..context.starts.len() as u16);
        rows.number(states.clone().map(|_| Verdict(Verdict::UNSURE)).collect());
        rows.number(states.map(Verdict).collect());
        let starts = (0..context.marks.len()).map(|mark| {
            let mut distinct = Interner::default();
            let by_state = context.starts.iter().map(|starts| distinct.number(starts[mark])).collect();
            (distinct.items, by_state)
        });
        let (turn_sets, reached, known, mut atom_sets): (_, _, _, Interner<Atoms>) = Default::default();
        atom_sets.number(context.alphabet.all());
        Self { context, rights, rows, starts: starts.collect(), turn_sets, reached, atom_sets, known }
    }

    pub(super) fn meaning(&mut self, Lookbehind { nearest, second }: Lookbehind) -> Meaning {
        let tokens = [nearest.atoms, second].map(|atoms| self.atom_sets.number(atoms));
        let reached = self.context.marks.iter().enumerate().map(|(mark, &atom)| {
            let may_begin_earlier = Alphabet::gaps().has(atom) && nearest.atoms.meets(Alphabet::gaps());
            let tokens = if may_begin_earlier { [Self::ANY; 2] } else { tokens };
            let turns =
                (0..self.starts[mark].0.len()).map(|start| self.turns(self.starts[mark].0[start], tokens));
            Reached { turns: turns.collect(), may_be_no_seam: may_begin_earlier || nearest.joints.has(atom) }
        });
        (reached.collect(), nearest.ends_a_line)
    }

    fn turns(&mut self, node: NodeId, tokens: [usize; 2]) -> usize {
        if let Some(&turns) = self.reached.get(&(node, tokens)) {
            return turns;
        }
        let mut turns = vec![node];
        if let Node::Read(Side::Before, edges) = &self.context.diagram[node] {
            let possible = self.atom_sets.items[tokens[0]];
            turns.clear();
            for &(_, next) in edges.iter().filter(|(atoms, _)| atoms.meets(possible)) {
                let more = self.turns(next, [tokens[1], Self::ANY]);
                turns.extend(&self.turn_sets.items[more]);
            }
            turns.sort_unstable();
            turns.dedup();
        }
        let turns = self.turn_sets.number(turns);
        self.reached.insert((node, tokens), turns);
        turns
    }

    /// The row of verdicts for each right side. `None` if there are too many rows.
    pub(super) fn against_each(&mut self, (reached, follows_a_line_end): Meaning) -> Option<Vec<u16>> {
        let keys: Vec<(usize, Reached)> = reached.into_iter().enumerate().collect();
        for key in &keys {
            if !self.known.contains_key(key) {
                let rows = self.for_mark(key.0, &key.1);
                self.known.insert(key.clone(), rows);
            }
        }
        let by_mark: Vec<&Vec<u16>> = keys.iter().map(|key| &self.known[key]).collect();
        let rows = self.rights.iter().enumerate().map(|(index, right)| match **right {
            Lookahead::Nothing => Self::NOTHING,
            // Only the first line end of a run is its anchor.
            Lookahead::SomeGap | Lookahead::Mark { len: 0, .. } if follows_a_line_end => Self::NOTHING,
            Lookahead::SomeGap | Lookahead::Unknown => Self::UNSURE,
            Lookahead::Mark { mark, .. } => by_mark[mark][index],
        });
        u16::try_from(self.rows.items.len() * self.context.starts.len()).is_ok().then(|| rows.collect())
    }

    fn for_mark(&mut self, mark: usize, reached: &Reached) -> Vec<u16> {
        let place = |turn| self.context.turns[mark].binary_search(turn).ok();
        let places: Vec<Vec<usize>> = reached
            .turns
            .iter()
            .map(|&set| self.turn_sets.items[set].iter().filter_map(place).collect())
            .collect();
        let mut known = FxHashMap::default();
        let rows = self.rights.iter().map(|right| match **right {
            Lookahead::Mark { mark: other, len, ref effects } if other == mark => {
                let by_start: Vec<_> = places.iter().map(|places| common_effect(places, effects)).collect();
                *known.entry((by_start, len)).or_insert_with_key(|(by_start, _)| {
                    let by_state = self.starts[mark].1.iter().map(|&start| by_start[start]);
                    self.rows.number(verdicts(by_state, len, reached.may_be_no_seam)) as u16
                })
            }
            _ => Self::UNSURE,
        });
        rows.collect()
    }
}

fn common_effect(turns: &[usize], effects: &[Option<Effect>]) -> Option<Effect> {
    effects[*turns.first()?].filter(|&first| turns.iter().all(|&turn| effects[turn] == Some(first)))
}

fn verdicts(
    by_state: impl Iterator<Item = Option<Effect>>,
    len: usize,
    may_be_no_seam: bool,
) -> Vec<Verdict> {
    let verdict = |(state, effect): (u8, Option<Effect>)| {
        let effect = effect?;
        let verdict = Verdict::new(state, effect.0, effect.1, len);
        if is_idle(verdict) { Some(Verdict(state.into())) } else { (!may_be_no_seam).then_some(verdict) }
    };
    let row: Vec<Verdict> =
        (0..).zip(by_state).map(|it| verdict(it).unwrap_or(Verdict(Verdict::UNSURE))).collect();
    let agrees =
        |it: &Verdict| it.has(Verdict::SPLITS) && !it.has(Verdict::BEFORE) && it.next() == row[0].next();
    let resets = if row.iter().all(agrees) { Verdict::RESETS } else { 0 };
    row.iter().map(|verdict| Verdict(verdict.0 | resets)).collect()
}

pub(super) fn is_idle(verdict: Verdict) -> bool {
    !verdict.has(Verdict::SPLITS | Verdict::MOVES | Verdict::UNSURE)
}
