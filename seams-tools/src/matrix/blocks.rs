//! Cuts a table into grids whose columns are headed by the rules' own conditions.
//!
//! Where rows divide `after` in different ways, one grid would need a column for each combination.

use std::collections::BTreeMap;

use seams_spec::diagram::Exploded;
use seams_spec::model::Side;
use seams_spec::sides::{Context, Group, Sides};

/// A grid with more columns than this is cut even if that saves no cells.
const MAX_COLUMNS: usize = 6;

/// The contexts of each row, and those of each column.
pub(super) type Layout<'a> = [Vec<Vec<&'a Context>>; 2];

/// Grids that hold each row against each column once, in the order of their first rules.
pub(super) fn lay_out<'a>(
    sides: &mut Sides<'_>,
    group: &Group,
    rows: &'a [Context],
    columns: &'a [Context],
) -> Result<Vec<Layout<'a>>, Exploded> {
    let ids = || group.threads.iter().map(|thread| thread.id.rule);
    let winners_over =
        |loser| ids().enumerate().filter(|&(_, it)| sides.model.beats(it, loser)).map(|it| it.0).collect();
    let winners: Vec<Vec<usize>> = ids().map(winners_over).collect();
    let whole = Block { rows: rows.iter().collect(), columns: columns.iter().collect(), winners: &winners };
    let mut blocks = whole.cut_small(sides)?;
    blocks.sort_by_cached_key(|block| block.rules().first().copied().unwrap_or(usize::MAX));
    let (mut layouts, mut by_columns) = (Vec::<Layout<'_>>::new(), BTreeMap::new());
    for [rows, columns] in blocks.iter().map(Block::merged) {
        let mut key: Vec<Vec<_>> = columns.iter().map(|set| set.iter().map(|it| it.leaf).collect()).collect();
        key.sort();
        let index = *by_columns.entry(key).or_insert(layouts.len());
        match layouts.get_mut(index) {
            Some([earlier, _]) => earlier.extend(rows),
            None => layouts.push([rows, columns]),
        }
    }
    Ok(layouts)
}

/// Some rows against some columns.
#[derive(Clone)]
struct Block<'a, 'w> {
    rows: Vec<&'a Context>,
    columns: Vec<&'a Context>,
    /// For each rule, the places of those that override it.
    winners: &'w [Vec<usize>],
}

impl<'a> Block<'a, '_> {
    /// The places of the rules that match somewhere in it, less those that one override hides there.
    fn rules(&self) -> Vec<usize> {
        let holds_in = |contexts: &[&Context], rule: usize| contexts.iter().any(|it| it.holds[rule]);
        let all = 0..self.rows[0].holds.len();
        let hides = |winner: usize, rule: usize| {
            self.rows.iter().chain(&self.columns).all(|it| it.holds[winner] || !it.holds[rule])
        };
        let matching = all.filter(|&rule| holds_in(&self.rows, rule) && holds_in(&self.columns, rule));
        matching.filter(|&rule| !self.winners[rule].iter().any(|&winner| hides(winner, rule))).collect()
    }

    /// The rows and the columns, with those together that none of its rules tells apart.
    fn merged(&self) -> Layout<'a> {
        let rules = self.rules();
        [&self.rows, &self.columns].map(|contexts| {
            // Sorting by what fails puts the rules in the order that they were written.
            let mut sets: BTreeMap<Vec<bool>, Vec<&Context>> = BTreeMap::new();
            for &context in contexts {
                sets.entry(rules.iter().map(|&rule| !context.holds[rule]).collect())
                    .or_default()
                    .push(context);
            }
            sets.into_values().collect()
        })
    }

    fn cells(&self) -> usize {
        self.merged().iter().map(Vec::len).product()
    }

    /// Whether the columns are few, and each is just where one rule's `after` holds.
    fn is_plain(&self, columns: &[Vec<&Context>]) -> bool {
        let is_only_in = |column: usize, rule: usize| {
            columns.iter().enumerate().all(|(other, set)| set[0].holds[rule] == (other == column))
        };
        let rules = self.rules();
        let has_a_rule = |column: usize| rules.iter().any(|&rule| is_only_in(column, rule));
        columns.len() <= 2 || columns.len() <= MAX_COLUMNS && (0..columns.len()).all(has_a_rule)
    }

    /// Cuts again and again, by the condition that leaves the fewest cells.
    fn cut_small(self, sides: &mut Sides<'_>) -> Result<Vec<Self>, Exploded> {
        let (rules, mut waiting, mut small) = (self.rows[0].holds.len(), vec![self], Vec::new());
        while let Some(block) = waiting.pop() {
            let [rows, columns] = block.merged();
            if block.is_plain(&columns) {
                small.push(block);
                continue;
            }
            sides.spend(4 * rules * rules * (block.rows.len() + block.columns.len()))?;
            let cuts =
                [Side::Before, Side::After].into_iter().flat_map(|side| (0..rules).map(move |it| (side, it)));
            let cuts = cuts.filter_map(|(side, rule)| block.cut(side, rule));
            let best = cuts.map(|[a, b]| (a.cells() + b.cells(), [b, a])).min_by_key(|&(cells, _)| cells);
            match best.filter(|&(cells, _)| columns.len() > MAX_COLUMNS || cells < rows.len() * columns.len())
            {
                Some((_, halves)) => waiting.extend(halves),
                None => small.push(block),
            }
        }
        Ok(small)
    }

    /// Where a rule's condition holds and where it fails, unless one of those is nowhere.
    fn cut(&self, side: Side, rule: usize) -> Option<[Self; 2]> {
        let half = |holds: bool| {
            let mut half = self.clone();
            let contexts = if side == Side::Before { &mut half.rows } else { &mut half.columns };
            contexts.retain(|context| context.holds[rule] == holds);
            (!contexts.is_empty()).then_some(half)
        };
        Some([half(true)?, half(false)?])
    }
}
