//! Runs the real binary's tools for those who write specs, and builds the crates that use them.

mod check;
mod consumers;
mod diff;
mod docs;
mod escapes;
mod explain;
mod generate;
mod laws;
mod layers;
mod learn;
#[path = "../files/sandbox.rs"]
#[allow(dead_code, reason = "each test binary uses a part")]
mod sandbox;
mod score;
mod specs;

/// A whole spec with ASCII classes and eight rules.
const SMALL: &str = include_str!("../stored/0.1.0/specs/small.toml");
