//! Tests chunks through the public API.

mod cases;
#[cfg(feature = "markup")]
mod markup;
mod properties;
mod sizes;
mod stream;
