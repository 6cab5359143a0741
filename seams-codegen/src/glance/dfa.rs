//! A byte automaton with no cycles but self-loops: kept minimal as it is built, then laid out densely.

use std::collections::BTreeSet;

use seams_runtime::layout1;

use crate::intern::{Interner, merge_columns};

/// Each byte, and one more symbol for a line end that is a paragraph break by itself.
pub(crate) const SYMBOLS: usize = 257;
pub(crate) const PARAGRAPH_END: usize = 256;

/// More could not be laid out, and would only make the attempt slow.
const MAX_NODES: usize = 6000;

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
            let runs = self.targets(target).unwrap_or_default().chunk_by(|a, b| a == b);
            waiting.extend(runs.map(|run| run[0]).filter(|&next| seen.insert(next)));
        }
        seen.range(..FIRST_NODE).map(|&result| result.into()).collect()
    }

    /// The minimal automaton that gives `results[r]` where this one gives `r`.
    pub(crate) fn merged(&self, results: &[usize]) -> Self {
        let (mut merged, mut copies) = (Self::default(), Vec::new());
        let copy = |copies: &[Target], target: Target| match target {
            SAME => SAME,
            FIRST_NODE.. => copies[usize::from(target - FIRST_NODE)],
            _ => results[usize::from(target)] as Target,
        };
        for (so_far, targets) in &self.nodes.items {
            copies.push(
                merged.add(copy(&copies, *so_far), targets.iter().map(|&it| copy(&copies, it)).collect()),
            );
        }
        Self { start: copy(&copies, self.start), ..merged }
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
    start: u16,
    cells: Vec<u16>,
}

impl DenseDfa {
    pub(crate) fn view(&self) -> layout1::ByteDfa<'_> {
        layout1::ByteDfa { start: self.start, cells: &self.cells }
    }
}
