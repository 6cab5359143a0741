//! Loads any Seams spec when a program runs, and holds the tools for those who write specs.
//!
//! [`Tables`] is a splitter that owns its tables, whether they are built in or compiled from a file.
//!
//! The modules are behind the commands and Python functions of their names, and may change in any
//! release. Each works on texts in memory and returns data, which serializes as its JSON format and renders
//! for people. None prints. All that is rendered is safe for a terminal, whatever it quotes.

pub mod check;
pub mod diff;
mod excerpt;
pub mod explain;
pub mod learn;
mod lines;
pub mod matrix;
mod origin;
pub mod score;
pub mod specs;
pub mod wording;

pub use excerpt::Excerpt;
pub use origin::Origin;
pub use seams::Tables;
pub use seams_spec::search::TooLarge;
pub use seams_spec::{Faults, Spec};
