//! Derives the glance: the verdicts that a few bytes around an anchor are enough to give.
//!
//! `before` and `after` each build a byte automaton whose results say what is then known of the
//! tokens on that side. Here each pair of results is put to the proved automata. A verdict is
//! given only if every text that fits both gets it, and is otherwise left to the exact path.

mod after;
mod before;
pub(crate) mod eye;
mod initials;

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use seams_runtime::layout1::atom::{LINE, PARAGRAPH};
use seams_runtime::layout1::{self, Action, GLANCE_BEFORE, Verdict};
use seams_spec::Spec;
use seams_spec::alphabet::Alphabet;
use seams_spec::atoms::{Atom, Atoms};
use seams_spec::diagram::{Diagram, Node, NodeId};
use seams_spec::model::{Side, Test};

use self::after::{Reach, Seen};
use self::eye::{Eye, Graph};
use crate::decisions::{Starts, reduce};
use crate::intern::{Interner, merge_columns};
use crate::triggers;

/// An action and a next state. Rules that do the same need not be told apart at a glance.
type Effect = (Action, u8);

/// What both sides need to know of the spec.
struct Context<'a> {
    alphabet: &'a Alphabet,
    diagram: Diagram<Effect>,
    marks: Vec<Atom>,
    /// The marks that can open a pair.
    openers: Atoms,
    starts: Starts,
    /// For each mark, every node at which reading leftwards can end.
    turns: Vec<Vec<NodeId>>,
    /// The characters outside ASCII that are followed byte by byte as a mark.
    followed: Vec<char>,
    /// Those that are followed beside one too.
    followed_nearby: Vec<char>,
}

#[derive(Hash)]
pub(crate) struct Glance {
    before: Eye,
    after: Eye,
    sights: Vec<u16>,
    verdicts: Vec<u16>,
    /// The flags of `layout1::Triggers`.
    pub triggers: [[u8; 256]; 2],
}

impl Glance {
    /// Looks as far as 16-bit tables allow. A shorter glance is slower and just as right.
    pub(crate) fn new(spec: &Spec) -> Self {
        let context = Context::new(spec);
        let reaches = [
            (GLANCE_BEFORE, Reach::Sign),
            (GLANCE_BEFORE - 1, Reach::Word),
            (1, Reach::Mark),
            (0, Reach::Nothing),
        ];
        let glance =
            reaches.into_iter().find_map(|(bytes_before, reach)| context.glance(bytes_before, reach));
        glance.expect("a glance at nothing has one row")
    }

    pub(crate) fn view(&self) -> layout1::Glance<'_> {
        layout1::Glance {
            before_columns: &self.before.columns[0],
            before: self.before.view(),
            after_columns: self.after.columns.each_ref(),
            after: self.after.view(),
            sights: &self.sights,
            verdicts: &self.verdicts,
        }
    }
}

impl<'a> Context<'a> {
    fn new(spec: &'a Spec) -> Self {
        let (alphabet, marks) = (&spec.automaton.alphabet, spec.automaton.marks.iter().collect());
        let mut diagram = Diagram::default();
        let starts = reduce(spec, &mut diagram, |outcome| (outcome.action, outcome.next));
        let openers = spec
            .model
            .pairs
            .iter()
            .flat_map(|pair| alphabet.passing(Test::Chars(pair.open)).iter())
            .collect();
        let followed = followed_chars(spec);
        let followed_nearby = largest_family(&followed);
        let mut this =
            Self { alphabet, diagram, marks, openers, starts, turns: vec![], followed, followed_nearby };
        for mark in 0..this.marks.len() {
            let starts: BTreeSet<NodeId> = this.starts.iter().map(|starts| starts[mark]).collect();
            let turns: BTreeSet<NodeId> =
                starts.iter().flat_map(|&start| this.turns_from(start, alphabet.all())).collect();
            this.turns.push(turns.into_iter().collect());
        }
        this
    }

    /// Where reading leftwards from `start` can end, if the nearest token is one of `nearest`.
    fn turns_from(&self, start: NodeId, nearest: Atoms) -> Vec<NodeId> {
        let (mut turns, mut seen, mut waiting) = (Vec::new(), BTreeSet::new(), vec![(start, nearest)]);
        while let Some((node, possible)) = waiting.pop() {
            let Node::Read(Side::Before, edges) = &self.diagram[node] else {
                turns.push(node);
                continue;
            };
            let taken = edges.iter().filter(|&&(atoms, next)| atoms.meets(possible) && seen.insert(next));
            waiting.extend(taken.map(|&(_, next)| (next, self.alphabet.all())));
        }
        turns
    }

    fn glance(&self, bytes_before: usize, reach: Reach) -> Option<Glance> {
        let (before, lefts) = before::build(self, bytes_before)?;
        let (after, rights) = after::build(self, reach)?;
        let mut judge = Judge::new(self);
        let matrix: Vec<Vec<u16>> =
            lefts.iter().map(|&left| judge.sights(left, &rights)).collect::<Option<_>>()?;
        let (right_results, matrix) = merge_columns(&matrix, rights.len());
        let mut rows = Interner::default();
        let left_results: Vec<usize> = matrix.into_iter().map(|row| rows.number(row)).collect();
        let (before, after): (Graph, Graph) = (before.merged(&left_results), after.merged(&right_results));
        let (sights, verdicts) = (rows.items, judge.rows.items);
        let idle: Vec<bool> =
            verdicts.iter().map(|row| row.iter().all(|verdict| is_idle(*verdict))).collect();
        let is_idle = |left: usize, right: usize| idle[usize::from(sights[left][right])];
        u16::try_from(sights.len() * sights[0].len()).ok()?;
        Some(Glance {
            triggers: triggers::derive(self.alphabet, &before, &after, &is_idle),
            before: before.lay_out(sights.len(), sights[0].len())?,
            after: after.lay_out(sights[0].len(), 1)?,
            sights: sights.iter().flatten().map(|sight| sight * self.starts.len() as u16).collect(),
            verdicts: verdicts.iter().flatten().map(|verdict| verdict.0).collect(),
        })
    }
}

fn is_idle(verdict: Verdict) -> bool {
    !verdict.has(Verdict::SPLITS | Verdict::MOVES | Verdict::UNSURE)
}

/// Characters from atoms that have few, marks first: those are what a spec names one by one.
fn followed_chars(spec: &Spec) -> Vec<char> {
    const FEW: usize = 4;
    const MOST: usize = 24;
    let alphabet = &spec.automaton.alphabet;
    let mut chars = vec![Vec::new(); 256];
    for (run, code) in alphabet.ranges() {
        chars[usize::from(code)].extend(run.filter(|char| !char.is_ascii()).take(FEW + 1));
    }
    let alone = alphabet.all() - Alphabet::gaps() - (alphabet.first_word..=u8::MAX).collect();
    let atoms = (alone & spec.automaton.marks).iter().chain((alone - spec.automaton.marks).iter());
    atoms
        .map(|atom| &chars[usize::from(atom)])
        .filter(|chars| chars.len() <= FEW)
        .flatten()
        .take(MOST)
        .copied()
        .collect()
}

/// The most characters that differ only in their last byte. Each other start costs many rows.
fn largest_family(chars: &[char]) -> Vec<char> {
    let family =
        |one: &char| chars.iter().copied().filter(|&other| other as u32 >> 6 == *one as u32 >> 6).collect();
    chars.iter().map(family).max_by_key(Vec::len).unwrap_or_default()
}

/// Gives a row of verdicts for what is known on the two sides.
struct Judge<'a> {
    context: &'a Context<'a>,
    rows: Interner<Vec<Verdict>>,
    /// For each state, the places in a mark's `turns` that a left side can lead to.
    reaches: Interner<Vec<Vec<usize>>>,
    known: FxHashMap<(usize, usize, bool), usize>,
}

impl<'a> Judge<'a> {
    const UNSURE: usize = 0;
    const NOTHING: usize = 1;

    fn new(context: &'a Context<'a>) -> Self {
        let (mut rows, states) = (Interner::default(), 0..context.starts.len() as u16);
        rows.number(states.clone().map(|_| Verdict(Verdict::UNSURE)).collect());
        rows.number(states.map(Verdict).collect());
        Self { context, rows, reaches: Interner::default(), known: FxHashMap::default() }
    }

    /// The row of verdicts for each of `rights`. `None` if there are too many rows.
    fn sights(&mut self, left: Atoms, rights: &[Seen]) -> Option<Vec<u16>> {
        let follows_a_line_end = (left - Atoms::of(LINE) - Atoms::of(PARAGRAPH)).is_empty();
        let reaches: Vec<(usize, bool)> =
            (0..self.context.turns.len()).map(|mark| self.reach(mark, left)).collect();
        let sights = rights.iter().enumerate().map(|(index, right)| match *right {
            Seen::Nothing => Self::NOTHING,
            // Only the first line end of a run is its anchor.
            Seen::SomeGap | Seen::Mark { len: 0, .. } if follows_a_line_end => Self::NOTHING,
            Seen::SomeGap | Seen::Unknown => Self::UNSURE,
            Seen::Mark { mark, len, ref effects } => {
                let (reach, may_be_no_anchor) = reaches[mark];
                *self.known.entry((index, reach, may_be_no_anchor)).or_insert_with(|| {
                    self.rows.number(verdicts(&self.reaches.items[reach], effects, len, may_be_no_anchor))
                })
            }
        });
        let sights = sights.map(|sight| sight as u16).collect();
        u16::try_from(self.rows.items.len() * self.context.starts.len()).is_ok().then_some(sights)
    }

    /// Also says whether the mark is whitespace that may have begun further left.
    fn reach(&mut self, mark: usize, left: Atoms) -> (usize, bool) {
        let Context { alphabet, marks, starts, turns, .. } = self.context;
        let may_be_no_anchor = Alphabet::gaps().has(marks[mark]) && left.meets(Alphabet::gaps());
        let left = if may_be_no_anchor { alphabet.all() } else { left };
        let mut by_start = FxHashMap::default();
        let reach = starts.iter().map(|starts| {
            let places = || {
                self.context
                    .turns_from(starts[mark], left)
                    .into_iter()
                    .flat_map(|it| turns[mark].binary_search(&it))
            };
            by_start.entry(starts[mark]).or_insert_with(|| places().collect::<Vec<_>>()).clone()
        });
        (self.reaches.number(reach.collect()), may_be_no_anchor)
    }
}

fn verdicts(
    reach: &[Vec<usize>],
    effects: &[Option<Effect>],
    len: usize,
    may_be_no_anchor: bool,
) -> Vec<Verdict> {
    let verdict = |(state, turns): (u8, &Vec<usize>)| {
        let effect = effects[*turns.first()?]
            .filter(|&first| turns.iter().all(|&turn| effects[turn] == Some(first)))?;
        let verdict = Verdict::new(state, effect.0, effect.1, len);
        if is_idle(verdict) { Some(Verdict(state.into())) } else { (!may_be_no_anchor).then_some(verdict) }
    };
    let row: Vec<Verdict> =
        (0..).zip(reach).map(|it| verdict(it).unwrap_or(Verdict(Verdict::UNSURE))).collect();
    let agrees =
        |it: &Verdict| it.has(Verdict::SPLITS) && !it.has(Verdict::BEFORE) && it.next() == row[0].next();
    let resets = if row.iter().all(agrees) { Verdict::RESETS } else { 0 };
    row.iter().map(|verdict| Verdict(verdict.0 | resets)).collect()
}
