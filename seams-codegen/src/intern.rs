//! Numbers distinct things in the order that they are met, which keeps the output repeatable.

use std::hash::Hash;

use rustc_hash::FxHashMap;

pub(crate) struct Interner<T> {
    pub items: Vec<T>,
    numbers: FxHashMap<T, usize>,
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self { items: Vec::new(), numbers: FxHashMap::default() }
    }
}

impl<T: Clone + Eq + Hash> Interner<T> {
    pub(crate) fn number(&mut self, item: T) -> usize {
        if let Some(&number) = self.numbers.get(&item) {
            return number;
        }
        self.items.push(item.clone());
        self.numbers.insert(item, self.items.len() - 1);
        self.items.len() - 1
    }
}

/// Merges the equal columns of `rows`. Gives the new column of each old one, and the new rows.
pub(crate) fn merge_columns(rows: &[Vec<u16>], width: usize) -> (Vec<usize>, Vec<Vec<u16>>) {
    let mut columns = Interner::<Vec<u16>>::default();
    let numbers =
        (0..width).map(|column| columns.number(rows.iter().map(|row| row[column]).collect())).collect();
    let merged = (0..rows.len()).map(|row| columns.items.iter().map(|column| column[row]).collect());
    (numbers, merged.collect())
}
