//! Finds abbreviations, titles and sentence starters in raw text, and writes a layer of them.
//!
//! The statistics are those of Kiss and Strunk, "Unsupervised Multilingual Sentence Boundary
//! Detection" (2006), with one more test, of what follows a word's stops. It chooses the list, and
//! keeps out short words that only happen to end sentences, as verbs do in some languages.
//!
//! `words` cuts a text up, `counts` tallies it, `judge` weighs the tallies by `statistics`, and
//! `layer` keeps those of the entries that prove.

mod counts;
mod entry;
mod judge;
mod layer;
mod learner;
mod statistics;
mod words;

pub use entry::{Entry, List};
pub use layer::Layer;
pub use learner::{LearnError, Learner};
