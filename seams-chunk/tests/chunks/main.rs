//! Tests chunks through the public API.

mod cases;
mod invariants;
#[cfg(feature = "markup")]
mod markup;
mod properties;
mod sizes;
mod stream;
