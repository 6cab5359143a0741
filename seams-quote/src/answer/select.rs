//! Turns positions, which count from 1 or from the end, into indexes.

use std::ops::Range;

/// Why two positions select nothing.
pub(super) enum Missing {
    /// There is none with this number.
    Number(i64),
    /// The first comes after the second.
    Order,
}

/// Which of `count` things lie from `from` to `to`, and whether that range ran off them.
pub(super) fn select(from: i64, to: i64, count: usize) -> Result<(Range<usize>, bool), Missing> {
    let total = count as i128;
    let [first, last] = [from, to].map(|n| if n < 0 { total + 1 + i128::from(n) } else { i128::from(n) });
    if from != 0 && to != 0 && first > last && (1..=total).contains(&first) && last >= 1 {
        return Err(Missing::Order);
    }
    if from == 0 || to == 0 || first.max(1) > last.min(total) {
        return Err(Missing::Number(if from == 0 || first > total { from } else { to }));
    }
    Ok((first.max(1) as usize - 1..last.min(total) as usize, first < 1 || last > total))
}
