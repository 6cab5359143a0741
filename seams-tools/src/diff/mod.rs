//! Compares what two specs do: their cuts and their dialog spans, whatever their rules are called.

mod effect;
mod kinds;
mod lists;
mod outcome;
mod places;
mod run;
mod summary;
#[cfg(test)]
mod tests;
mod tokens;
mod version;

pub use outcome::{Comparison, Difference, ListChange, Side};
pub use places::Change;
pub use run::Diff;
pub(crate) use run::Glimpse;
