//! Says who speaks each turn.
//!
//! Each of a few candidates gets the sum of the weights of its cues. `chain` adds those for how turns follow each
//! other, and gives each candidate's chance over all the ways that the conversation could go.

mod chain;
mod cues;
#[cfg(feature = "fit")]
mod fit;
mod gather;
mod habits;
mod lattice;
mod nearby;
mod verdict;

pub use self::cues::Why;
#[cfg(feature = "fit")]
pub use self::fit::Lesson;
pub(crate) use self::verdict::{Verdict, decide};
