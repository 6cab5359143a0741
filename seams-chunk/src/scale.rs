//! Measures stretches of text, and finds how far a chunk can reach in few measurements.
//!
//! Every guess here is made from the text and from earlier chunks, never from how much text has arrived.
//! So a function is asked the same questions of live text as of whole text, and gives the same chunks
//! however oddly it answers.

use std::ops::Range;

use crate::error::{Error, Sure};
use crate::known::Known;
use crate::size::{Measure, Size};

/// How far past its estimate of the limit a probe goes, so that it is seldom short.
const OVERSHOOT: f64 = 1.08;
/// The most by which one probe is longer than the last.
const GROWTH: f64 = 8.0;
/// How many cuts are chosen by interpolation before halving takes over, which cannot be led astray.
const INTERPOLATIONS: usize = 4;

#[derive(Clone, Debug)]
pub(crate) struct Scale<'t> {
    size: Size<'t>,
    max: usize,
    /// In the latest chunks.
    bytes_a_unit: Option<f64>,
    /// What the function has said since the last chunk. A search that must wait is begun again.
    memo: Vec<(Range<usize>, usize)>,
}

/// Where a chunk from `start` passes the limit: after `fits`, and by `over`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reach {
    start: usize,
    fits: Trial,
    over: Trial,
    trials: usize,
    /// Whether the limit is known to be reached in as many bytes, so that each byte is a unit.
    is_bytewise: bool,
}

#[derive(Clone, Copy, Debug)]
struct Trial {
    end: usize,
    size: usize,
}

impl<'t> Scale<'t> {
    pub(crate) fn new(size: Size<'t>, max: usize) -> Self {
        Self { size, max, bytes_a_unit: None, memo: Vec::new() }
    }

    #[inline]
    pub(crate) fn measure(&mut self, text: &str, range: Range<usize>) -> Result<usize, Error> {
        if let Measure::Count(unit) = self.size.0 {
            return Ok(unit.count(&text[range]));
        }
        if let Some(&(_, size)) = self.memo.iter().find(|(other, _)| *other == range) {
            return Ok(size);
        }
        let size = self.size.of(&text[range.clone()])?;
        self.memo.push((range, size));
        Ok(size)
    }

    /// Learns from a finished chunk.
    #[inline]
    pub(crate) fn pass(&mut self, bytes: usize, size: usize) {
        if matches!(self.size.0, Measure::Function(_)) && size > 0 {
            let latest = bytes as f64 / size as f64;
            let weight = size as f64 / self.max as f64 / 2.0;
            let before = self.bytes_a_unit.unwrap_or(latest);
            self.bytes_a_unit = Some(before + (latest - before) * weight);
        }
        self.memo.clear();
    }

    #[cfg(feature = "markup")]
    pub(crate) fn set_max(&mut self, max: usize) {
        self.max = max;
    }

    /// Notes that offsets have changed.
    pub(crate) fn forget(&mut self) {
        self.memo.clear();
    }

    /// Nothing is known yet of a chunk from `start`.
    #[inline]
    pub(crate) fn begin(start: usize) -> Reach {
        let (fits, over) = (Trial { end: start, size: 0 }, Trial { end: usize::MAX, size: usize::MAX });
        Reach { start, fits, over, trials: 0, is_bytewise: false }
    }

    /// The next end to try. It may lie beyond the text.
    #[inline]
    pub(crate) fn probe(&self, known: &Known<'_>, reach: &Reach) -> usize {
        let Reach { start, fits, .. } = *reach;
        if let Measure::Count(unit) = self.size.0 {
            return start + unit.reach(&known.text[start..], self.max);
        }
        let (length, wanted) = ((fits.end - start) as f64, (self.max as f64 + 1.0) * OVERSHOOT);
        let further = match fits.end - start {
            0 => wanted * self.bytes_a_unit.unwrap_or(1.0),
            // A function that keeps falling just short must not make us creep.
            _ => length * (wanted / fits.size as f64).max(1.0 + reach.trials as f64 / 8.0).min(GROWTH),
        };
        start.saturating_add(further.ceil() as usize).max(fits.end + 1)
    }

    /// Tries the end that [`Self::probe`] gave, and says whether the limit or the text's end is now found.
    #[inline]
    pub(crate) fn extend(&mut self, known: &Known<'_>, reach: &mut Reach, probe: usize) -> Sure<bool> {
        let end = known.arrive(probe)?;
        let is_found = match self.size.0 {
            Measure::Count(_) => {
                reach.fits = Trial { end, size: self.max };
                reach.is_bytewise = end - reach.start == self.max && end < known.text.len();
                true
            }
            Measure::Function(_) => {
                if self.fit(known.text, reach, end)?.is_none() {
                    reach.trials = 0;
                    return Ok(true);
                }
                end == known.text.len()
            }
        };
        if is_found {
            reach.over.end = end + 1;
        }
        Ok(is_found)
    }

    /// Finds the reach of a chunk from `start`.
    pub(crate) fn reach(&mut self, known: &Known<'_>, start: usize) -> Sure<Reach> {
        let mut reach = Self::begin(start);
        loop {
            let probe = self.probe(known, &reach);
            if self.extend(known, &mut reach, probe)? {
                return Ok(reach);
            }
        }
    }

    /// The size of a chunk that ends at `end`, short of [`Reach::over`], if it fits. Either way `reach` narrows.
    #[inline]
    pub(crate) fn fit(&mut self, text: &str, reach: &mut Reach, end: usize) -> Result<Option<usize>, Error> {
        if reach.is_bytewise {
            return Ok(Some(end - reach.start));
        }
        let tried = Trial { end, size: self.measure(text, reach.start..end)? };
        reach.trials += 1;
        if tried.size > self.max {
            reach.over = tried;
            if reach.fits.end >= end {
                reach.fits = Trial { end: reach.start, size: 0 };
            }
        } else if end > reach.fits.end {
            reach.fits = tried;
        }
        Ok((tried.size <= self.max).then_some(tried.size))
    }

    /// The likeliest last end that fits.
    #[inline]
    pub(crate) fn guess(&self, reach: &Reach) -> usize {
        if reach.fits.end + 1 == reach.over.end { reach.fits.end } else { self.interpolate(reach) }
    }

    #[inline(never)]
    fn interpolate(&self, reach: &Reach) -> usize {
        let Reach { fits, over, trials, .. } = *reach;
        let room = over.end - fits.end - 1;
        if trials >= INTERPOLATIONS {
            return fits.end + room / 2;
        }
        let share = ((self.max - fits.size) as f64 + 0.5) / (over.size - fits.size) as f64;
        fits.end + (room as f64 * share) as usize
    }
}

impl Reach {
    /// Rules out the ends from `ceiling` on.
    #[inline]
    pub(crate) fn cap(&mut self, ceiling: usize) {
        if ceiling < self.over.end {
            (self.over.end, self.fits.end) = (ceiling, self.fits.end.min(ceiling - 1));
        }
    }

    /// No chunk ends here or later.
    #[inline]
    pub(crate) fn over(&self) -> usize {
        self.over.end
    }

    /// Whether a chunk that ends at `end` is no longer than one that has been seen to fit.
    #[inline]
    pub(crate) fn covers(&self, end: usize) -> bool {
        end <= self.fits.end
    }
}
