//! A byte automaton with no cycles but self-loops: kept minimal as it is built, then laid out densely.

use std::collections::{BTreeMap, BTreeSet};

use super::odds::{CERTAIN, Chance};
use crate::intern::{Interner, merge_columns};

/// Each byte, and one more symbol for a line end that is a paragraph break by itself.
pub(crate) const SYMBOLS: usize = 257;
pub(crate) const PARAGRAPH_END: usize = 256;

/// More would only make compiling slow.
const MAX_NODES: usize = 16_000;

/// The symbol for `byte`, with one paragraph a line or not.
pub(crate) fn symbol(byte: u8, by_line: bool) -> usize {
    if by_line && matches!(byte, b'\n' | b'\r') { PARAGRAPH_END } else { byte.into() }
}

/// A result or a node. A plain integer keeps hashing rows quick in an unoptimised build.
pub(crate) type Target = u16;
const FIRST_NODE: Target = 1 << 15;
/// The node that the step is from.
pub(crate) const SAME: Target = Target::MAX;

pub(crate) fn result(number: usize) -> Option<Target> {
    Target::try_from(number).ok().filter(|&target| target < FIRST_NODE)
}

fn node(target: Target) -> Option<usize> {
    (FIRST_NODE..SAME).contains(&target).then(|| usize::from(target - FIRST_NODE))
}

/// The first of each run of equal targets.
fn runs(targets: &[Target]) -> impl Iterator<Item = Target> {
    targets.chunk_by(|a, b| a == b).map(|run| run[0])
}

#[derive(Default)]
pub(crate) struct Dfa {
    pub start: Target,
    /// The result if reading stops in a node, and its target for each symbol. A node comes after
    /// those that it leads to.
    nodes: Interner<(Target, Vec<Target>)>,
}

impl Dfa {
    /// `None` if there are too many.
    pub(crate) fn node(&mut self, so_far: Target, targets: Vec<Target>) -> Option<Target> {
        (self.nodes.items.len() < MAX_NODES).then(|| self.add(so_far, targets))
    }

    fn add(&mut self, so_far: Target, targets: Vec<Target>) -> Target {
        if targets.iter().all(|&target| target == so_far || target == SAME) {
            return so_far;
        }
        FIRST_NODE + self.nodes.number((so_far, targets)) as Target
    }

    fn targets(&self, target: Target) -> Option<&[Target]> {
        Some(&self.nodes.items.get(usize::from(target.checked_sub(FIRST_NODE)?))?.1)
    }

    pub(crate) fn step(&self, target: Target, symbol: usize) -> Target {
        self.targets(target).map(|targets| targets[symbol]).filter(|&next| next != SAME).unwrap_or(target)
    }

    /// The results that reading on from `target` can end in.
    pub(crate) fn results(&self, target: Target) -> Vec<usize> {
        let (mut seen, mut waiting) = (BTreeSet::from([target]), vec![target]);
        while let Some(target) = waiting.pop() {
            waiting.extend(runs(self.targets(target).unwrap_or_default()).filter(|&next| seen.insert(next)));
        }
        seen.range(..FIRST_NODE).map(|&result| result.into()).collect()
    }

    /// Stops reading at the nodes that no window of `bytes` reads from.
    pub(crate) fn within(&self, bytes: usize) -> (Self, Vec<usize>) {
        let mut depths = vec![usize::MAX; self.nodes.items.len()];
        node(self.start).into_iter().for_each(|start| depths[start] = 0);
        for (index, (_, targets)) in self.nodes.items.iter().enumerate().rev() {
            let depth = depths[index].saturating_add(1);
            runs(targets).filter_map(node).for_each(|next| depths[next] = depths[next].min(depth));
        }
        self.keeping(|index| depths[index] < bytes)
    }

    /// The chance of reaching each node, if reading stops at those with less than the `least`. Each input
    /// that has been `seen` adds to the chances along its way.
    pub(crate) fn chances(&self, odds: &[Chance; 256], seen: &[Vec<u8>], least: Chance) -> Vec<Chance> {
        let mut chances = vec![0; self.nodes.items.len()];
        node(self.start).into_iter().for_each(|start| chances[start] = CERTAIN);
        for bytes in seen {
            let way = bytes.iter().scan(self.start, |at, &byte| {
                *at = self.step(*at, byte.into());
                node(*at)
            });
            way.for_each(|index| chances[index] += CERTAIN / (4 + seen.len() as Chance));
        }
        for (index, (_, targets)) in self.nodes.items.iter().enumerate().rev() {
            let chance = chances[index].min(CERTAIN);
            if chance >= least {
                let mut edges = BTreeMap::new();
                for (&target, &odds) in targets.iter().zip(odds).filter(|&(&target, _)| target >= FIRST_NODE)
                {
                    *edges.entry(target).or_insert(0) += odds;
                }
                for (next, odds) in edges.into_iter().filter_map(|(target, odds)| Some((node(target)?, odds)))
                {
                    chances[next] += chance * odds.min(CERTAIN) / CERTAIN;
                }
            }
        }
        chances
    }

    /// Stops reading at the other nodes. Also gives the old number of each result that is left.
    pub(crate) fn keeping(&self, is_kept: impl Fn(usize) -> bool) -> (Self, Vec<usize>) {
        let mut results = Interner::default();
        (self.copy(is_kept, |result| results.number(result)), results.items)
    }

    /// The minimal automaton that gives `results[r]` where this one gives `r`.
    pub(crate) fn merged(&self, results: &[usize]) -> Self {
        self.copy(|_| true, |result| results[result])
    }

    /// A node that is not kept becomes its result.
    fn copy(&self, is_kept: impl Fn(usize) -> bool, mut result: impl FnMut(usize) -> usize) -> Self {
        let (mut dfa, mut copies) = (Self::default(), Vec::new());
        let mut copy = |copies: &[Option<Target>], target: Target| match node(target) {
            Some(index) => {
                copies[index].unwrap_or_else(|| result(self.nodes.items[index].0.into()) as Target)
            }
            None if target == SAME => SAME,
            None => result(target.into()) as Target,
        };
        for (index, (so_far, targets)) in self.nodes.items.iter().enumerate() {
            let node = is_kept(index).then(|| {
                let mut row = Vec::with_capacity(SYMBOLS);
                for run in targets.chunk_by(|a, b| a == b) {
                    row.resize(row.len() + run.len(), copy(&copies, run[0]));
                }
                dfa.add(copy(&copies, *so_far), row)
            });
            copies.push(node);
        }
        Self { start: copy(&copies, self.start), ..dfa }
    }

    /// The `results` are multiplied by `scale`. `None` if the table is too large for its cells.
    pub(crate) fn lay_out(&self, results: usize, scale: usize) -> Option<DenseDfa> {
        let (own_results, nodes): (Vec<_>, Vec<_>) = self.nodes.items.iter().cloned().unzip();
        let (columns, nodes) = merge_columns(&nodes, SYMBOLS);
        let width = 1 + usize::from(u8::try_from(columns.iter().max()? + 1).ok()?);
        u16::try_from(width * (results + nodes.len())).ok()?;
        let row_of = |target: Target| {
            target.checked_sub(FIRST_NODE).map_or(target.into(), |node| results + usize::from(node))
        };
        let settled = (0..results as Target).map(|result| (result, vec![SAME; width - 1]));
        let mut cells = Vec::new();
        for (row, (result, targets)) in settled.chain(own_results.into_iter().zip(nodes)).enumerate() {
            cells.push(result * scale as u16);
            cells.extend(
                targets.into_iter().map(|it| (width * if it == SAME { row } else { row_of(it) }) as u16),
            );
        }
        let columns = [false, true]
            .map(|by_line| std::array::from_fn(|byte| 1 + columns[symbol(byte as u8, by_line)] as u8));
        Some(DenseDfa { columns, start: (width * row_of(self.start)) as u16, cells })
    }
}

pub(crate) struct DenseDfa {
    /// For blank-line paragraphs, then for one paragraph a line.
    pub columns: [[u8; 256]; 2],
    pub start: u16,
    pub cells: Vec<u16>,
}
