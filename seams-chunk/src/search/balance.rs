//! Keeps a chunk from leaving a tiny last piece of what it cuts.

use super::{End, Search};
use crate::error::Sure;
use crate::known::Known;
use crate::level::{Cut, Rank};

impl Search<'_, '_> {
    /// `end`, or an earlier one of `cuts` that is as good and leaves more.
    #[inline(always)]
    pub(super) fn balance(&mut self, end: End, cuts: &[Cut]) -> Sure<End> {
        let last = near_boundary(self.known, self.start, end, self.tools.settings.tiny())?;
        last.map_or(Ok(end), |last| self.move_back(end, last, cuts))
    }

    /// The latest of `end` and its peers in `cuts` that leaves enough before `last`, or else `end`.
    #[inline(never)]
    fn move_back(&mut self, end: End, last: usize, cuts: &[Cut]) -> Sure<End> {
        let (tiny, max) = (self.tools.settings.tiny(), self.tools.settings.max);
        if self.measure(self.known.start_after(end.cut.at)..last)? >= tiny {
            return Ok(end);
        }
        let is_peer = |cut: &Cut| cut.rank == end.cut.rank && self.floor < cut.at && cut.at < end.cut.at;
        let mut peers: Vec<Cut> = cuts.iter().copied().filter(is_peer).collect();
        peers.sort_unstable_by_key(|cut| cut.at);
        // Halving keeps the measurements few where the peers are words or graphemes.
        let (mut low, mut high, mut found) = (0, peers.len(), None);
        while low < high {
            let middle = low.midpoint(high);
            match self.measure(self.known.start_after(peers[middle].at)..last)? {
                rest if rest >= tiny => (low, found) = (middle + 1, Some((peers[middle], rest))),
                _ => high = middle,
            }
        }
        let Some((cut, _)) = found.filter(|&(_, rest)| rest <= max) else { return Ok(end) };
        let size = self.measure(self.start..cut.at)?;
        Ok(if (tiny..=max).contains(&size) { End { cut, size } } else { end })
    }
}

/// The end of the sentence or greater unit that a chunk from `start` cuts, if that is about `tiny` away or less.
#[inline(always)]
pub(super) fn near_boundary(known: &Known<'_>, start: usize, end: End, tiny: usize) -> Sure<Option<usize>> {
    let End { cut: Cut { at, rank, .. }, size } = end;
    if rank == Rank::END || size <= tiny {
        return Ok(None);
    }
    let bytes = if at - start == size { tiny } else { (at - start).saturating_mul(tiny).div_ceil(size) };
    let over = known.start_after(at).saturating_add(bytes);
    for cut in known.cuts.iter().take_while(|cut| cut.at < over) {
        if cut.at > at && cut.rank > rank && cut.rank >= Rank::SENTENCE {
            return Ok(Some(cut.at));
        }
    }
    match known.last_cut().filter(|cut| cut.at < over) {
        Some(cut) => Ok(Some(cut.at)),
        None => known.settle(over).map(|()| None),
    }
}
