//! The library's tests, in one binary.

mod documents;
mod epub;
mod invariants;
mod layouts;
mod reading;

use proptest::prelude::ProptestConfig;
use proptest::test_runner::RngSeed;

/// The same cases in every run, unless `SEAMS_SEED` says otherwise.
fn seeded() -> ProptestConfig {
    let seed = std::env::var("SEAMS_SEED").map_or(1, |seed| seed.parse().expect("a seed is a number"));
    ProptestConfig { rng_seed: RngSeed::Fixed(seed), failure_persistence: None, ..Default::default() }
}
