//! Puts what is known on the two sides to the decisions, for a verdict in each state.
//!
//! The left side tells which turns can be reached, and the right side what each turn leads to. If all
//! that can be reached lead to one effect, that is the verdict.

use rustc_hash::FxHashMap;
use seams_runtime::layout1::Verdict;
use seams_runtime::layout1::atom::{LINE, PARAGRAPH};
use seams_spec::alphabet::Alphabet;
use seams_spec::atoms::Atoms;

use super::after::Lookahead;
use super::before::Lookbehind;
use super::context::{Context, Effect};
use crate::intern::Interner;

/// Gives a row of verdicts for what is known on the two sides.
pub(super) struct VerdictRows<'a> {
    context: &'a Context<'a>,
    pub rows: Interner<Vec<Verdict>>,
    /// For each state, the places in a mark's `turns` that a left side can lead to.
    reaches: Interner<Vec<Vec<usize>>>,
    known: FxHashMap<(usize, usize, bool), usize>,
}

impl<'a> VerdictRows<'a> {
    const UNSURE: usize = 0;
    const NOTHING: usize = 1;

    pub(super) fn new(context: &'a Context<'a>) -> Self {
        let (mut rows, states) = (Interner::default(), 0..context.starts.len() as u16);
        rows.number(states.clone().map(|_| Verdict(Verdict::UNSURE)).collect());
        rows.number(states.map(Verdict).collect());
        Self { context, rows, reaches: Interner::default(), known: FxHashMap::default() }
    }

    /// The row of verdicts for each of `rights`. `None` if there are too many rows.
    pub(super) fn against(&mut self, left: Lookbehind, rights: &[Lookahead]) -> Option<Vec<u16>> {
        let follows_a_line_end = (left.atoms - Atoms::of(LINE) - Atoms::of(PARAGRAPH)).is_empty();
        let reaches: Vec<(usize, bool)> =
            (0..self.context.turns.len()).map(|mark| self.reach(mark, left)).collect();
        let rows = rights.iter().enumerate().map(|(index, right)| match *right {
            Lookahead::Nothing => Self::NOTHING,
            // Only the first line end of a run is its anchor.
            Lookahead::SomeGap | Lookahead::Mark { len: 0, .. } if follows_a_line_end => Self::NOTHING,
            Lookahead::SomeGap | Lookahead::Unknown => Self::UNSURE,
            Lookahead::Mark { mark, len, ref effects } => {
                let (reach, may_be_no_seam) = reaches[mark];
                *self.known.entry((index, reach, may_be_no_seam)).or_insert_with(|| {
                    self.rows.number(verdicts(&self.reaches.items[reach], effects, len, may_be_no_seam))
                })
            }
        });
        let rows = rows.map(|row| row as u16).collect();
        u16::try_from(self.rows.items.len() * self.context.starts.len()).is_ok().then_some(rows)
    }

    /// Also says whether it may be no seam: whitespace that began further left, or part of a phrase.
    fn reach(&mut self, mark: usize, left: Lookbehind) -> (usize, bool) {
        let Context { alphabet, marks, starts, turns, .. } = self.context;
        let may_begin_earlier = Alphabet::gaps().has(marks[mark]) && left.atoms.meets(Alphabet::gaps());
        let may_be_no_seam = may_begin_earlier || left.joints.has(marks[mark]);
        let left = if may_begin_earlier { alphabet.all() } else { left.atoms };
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
        (self.reaches.number(reach.collect()), may_be_no_seam)
    }
}

fn verdicts(
    reach: &[Vec<usize>],
    effects: &[Option<Effect>],
    len: usize,
    may_be_no_seam: bool,
) -> Vec<Verdict> {
    let verdict = |(state, turns): (u8, &Vec<usize>)| {
        let effect = effects[*turns.first()?]
            .filter(|&first| turns.iter().all(|&turn| effects[turn] == Some(first)))?;
        let verdict = Verdict::new(state, effect.0, effect.1, len);
        if is_idle(verdict) { Some(Verdict(state.into())) } else { (!may_be_no_seam).then_some(verdict) }
    };
    let row: Vec<Verdict> =
        (0..).zip(reach).map(|it| verdict(it).unwrap_or(Verdict(Verdict::UNSURE))).collect();
    let agrees =
        |it: &Verdict| it.has(Verdict::SPLITS) && !it.has(Verdict::BEFORE) && it.next() == row[0].next();
    let resets = if row.iter().all(agrees) { Verdict::RESETS } else { 0 };
    row.iter().map(|verdict| Verdict(verdict.0 | resets)).collect()
}

pub(super) fn is_idle(verdict: Verdict) -> bool {
    !verdict.has(Verdict::SPLITS | Verdict::MOVES | Verdict::UNSURE)
}
