//! Runs automata side by side over every context, breadth first, so that each way found is a shortest one.

use std::hash::Hash;
use std::iter;

use rustc_hash::FxHashSet;

use crate::diagram::{Budget, Exploded};

/// Where several automata have got to, between them.
pub(super) trait Walk {
    type Cursor: Copy + Eq + Hash;
    /// What is read on the way from one cursor to the next.
    type Step: Copy;

    /// Gives `go` each way on from `cursor`, and says whether there is nothing more to read there.
    fn step(&self, cursor: Self::Cursor, go: &mut dyn FnMut(Self::Step, Self::Cursor)) -> bool;

    /// Each cursor with nothing more to read that `start` leads to, and a shortest way there.
    fn ends(&self, start: Self::Cursor, budget: &mut Budget) -> Result<Vec<End<Self>>, Exploded> {
        let (mut visits, mut seen, mut ends) = (vec![(start, None)], FxHashSet::default(), Vec::new());
        let mut index = 0;
        while let Some(&(cursor, from)) = visits.get(index) {
            let mut work = 1;
            let is_end = self.step(cursor, &mut |step, next| {
                work += 1;
                visits.extend(seen.insert(next).then_some((next, Some((index, step)))));
            });
            budget.spend(work)?;
            if is_end {
                let way_back = iter::successors(from, |&(earlier, _): &(usize, _)| visits[earlier].1);
                let mut way: Vec<_> = way_back.map(|(_, step)| step).collect();
                way.reverse();
                ends.push((cursor, way));
            }
            index += 1;
        }
        Ok(ends)
    }
}

pub(super) type End<W> = (<W as Walk>::Cursor, Vec<<W as Walk>::Step>);
