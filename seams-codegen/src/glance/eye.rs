//! An acyclic byte automaton: kept minimal as it is built, then laid out as a `layout1::Eye`.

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

pub(crate) fn result(number: usize) -> Option<Target> {
    Target::try_from(number).ok().filter(|&target| target < FIRST_NODE)
}

#[derive(Default)]
pub(crate) struct Graph {
    pub start: Target,
    /// A target for each symbol. A node comes after those that it leads to.
    nodes: Interner<Vec<Target>>,
}

impl Graph {
    /// `None` if there are too many.
    pub(crate) fn node(&mut self, targets: Vec<Target>) -> Option<Target> {
        (self.nodes.items.len() < MAX_NODES).then(|| self.add(targets))
    }

    fn add(&mut self, targets: Vec<Target>) -> Target {
        if targets[0] < FIRST_NODE && targets[1..] == targets[..SYMBOLS - 1] {
            return targets[0];
        }
        FIRST_NODE + self.nodes.number(targets) as Target
    }

    fn targets(&self, target: Target) -> Option<&[Target]> {
        Some(&self.nodes.items[usize::from(target.checked_sub(FIRST_NODE)?)])
    }

    pub(crate) fn step(&self, target: Target, symbol: usize) -> Target {
        self.targets(target).map_or(target, |targets| targets[symbol])
    }

    /// The results that `target` can lead to.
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
        let copy = |copies: &[Target], target: Target| match target.checked_sub(FIRST_NODE) {
            Some(node) => copies[usize::from(node)],
            None => results[usize::from(target)] as Target,
        };
        for targets in &self.nodes.items {
            copies.push(merged.add(targets.iter().map(|&target| copy(&copies, target)).collect()));
        }
        Self { start: copy(&copies, self.start), ..merged }
    }

    /// Results are multiplied by `scale`. `None` if the table is too large for its cells.
    pub(crate) fn lay_out(&self, scale: usize) -> Option<Eye> {
        let results =
            self.nodes.items.iter().flatten().chain([&self.start]).filter(|&&it| it < FIRST_NODE).max()? + 1;
        let (columns, nodes) = merge_columns(&self.nodes.items, SYMBOLS);
        let width = 1 + u16::from(u8::try_from(columns.iter().max()? + 1).ok()?);
        width.checked_mul(results + nodes.len() as u16)?;
        let offset =
            |target: Target| width * target.checked_sub(FIRST_NODE).map_or(target, |node| results + node);
        let mut cells = Vec::new();
        for result in 0..results {
            cells.push(result * scale as u16);
            cells.extend((1..width).map(|_| offset(result)));
        }
        for targets in nodes {
            cells.push(layout1::Eye::LOOKING);
            cells.extend(targets.into_iter().map(offset));
        }
        let columns = [false, true]
            .map(|by_line| std::array::from_fn(|byte| 1 + columns[symbol(byte as u8, by_line)] as u8));
        Some(Eye { columns, start: offset(self.start), cells })
    }
}

#[derive(Hash)]
pub(crate) struct Eye {
    /// For blank-line paragraphs, then for one paragraph a line.
    pub columns: [[u8; 256]; 2],
    start: u16,
    cells: Vec<u16>,
}

impl Eye {
    pub(crate) fn view(&self) -> layout1::Eye<'_> {
        layout1::Eye { start: self.start, cells: &self.cells }
    }
}
