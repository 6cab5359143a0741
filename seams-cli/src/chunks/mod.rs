//! Chunks one input, and prints its rows.

mod chunking;
mod mending;
mod rows;

pub(crate) use self::chunking::Chunking;
pub(crate) use self::rows::Format;
