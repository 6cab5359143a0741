//! Runs the real binary's tools for those who write specs.

mod explain;
#[path = "../files/sandbox.rs"]
#[allow(dead_code, reason = "each test binary uses a part")]
mod sandbox;
