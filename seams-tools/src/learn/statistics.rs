//! The likelihood ratios of Kiss and Strunk.

/// How often an abbreviation is taken to have its stop.
const ABBREVIATION_STOP_RATE: f64 = 0.99;

/// A word with a score of at least this is an abbreviation.
pub(super) const ABBREVIATION_SCORE: f64 = 0.3;

/// A word with a ratio of at least this is a frequent starter.
pub(super) const STARTER_RATIO: f64 = 30.0;

/// So many out of so many.
#[derive(Clone, Copy)]
pub(super) struct Share(pub usize, pub usize);

impl Share {
    fn rate(self) -> f64 {
        self.0 as f64 / self.1.max(1) as f64
    }

    /// The logarithm of its binomial likelihood at `rate`, less the coefficient, which ratios cancel.
    fn log_likelihood(self, rate: f64) -> f64 {
        let term = |count: usize, rate: f64| if count == 0 { 0.0 } else { count as f64 * rate.ln() };
        term(self.0, rate) + term(self.1.saturating_sub(self.0), 1.0 - rate)
    }
}

/// How much likelier a word's stops are if it is an abbreviation than if it is like all words,
/// scaled down for its length and for each use with no stop, and up for each stop inside it.
pub(super) fn abbreviation_score(letters: usize, inner_stops: usize, stops: Share, all_stops: Share) -> f64 {
    let ratio = 2.0 * (stops.log_likelihood(ABBREVIATION_STOP_RATE) - stops.log_likelihood(all_stops.rate()));
    let (letters, bare) = (letters as f64, (stops.1 - stops.0) as f64);
    ratio * (-letters).exp() * (1 + inner_stops) as f64 * letters.powf(-bare)
}

/// Dunning's ratio for a word being commoner in `some` places than in the `other`, or else 0.
pub(super) fn collocation(some: Share, other: Share) -> f64 {
    let together = Share(some.0 + other.0, some.1 + other.1).rate();
    let gain = |share: Share| share.log_likelihood(share.rate()) - share.log_likelihood(together);
    if some.rate() > other.rate() { 2.0 * (gain(some) + gain(other)) } else { 0.0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ratios_are_those_worked_out_on_paper() {
        let close = |found: f64, wanted: f64| assert!((found - wanted).abs() < 1e-3, "{found}");
        // 2 · 10 · ln(0.99 / 0.05) / e²
        close(abbreviation_score(2, 0, Share(10, 10), Share(5, 100)), 8.081);
        // (2 · 10 · ln(0.99 / 0.05) + 2 · ln(0.01 / 0.95)) / e² · 2 / 2
        close(abbreviation_score(2, 1, Share(10, 11), Share(5, 100)), 6.849);
        // 2 · 20 · ln 2
        close(collocation(Share(10, 10), Share(0, 10)), 27.726);
        close(collocation(Share(0, 10), Share(10, 10)), 0.0);
    }
}
