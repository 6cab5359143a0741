//! Tests chunks through the public API.

mod cases;
mod live;
#[cfg(feature = "markup")]
mod markup;
mod properties;
mod sizes;
