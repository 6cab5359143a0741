//! Loads any Seams spec when a program runs, and holds the tools for those who write specs.
//!
//! [`Tables`] is a splitter that owns its tables, whether they are built in or compiled from a file.
//!
//! The hidden modules are behind the commands and Python functions of their names, and may change in any
//! release. Each works on texts in memory and returns data, which serializes as its JSON format and renders
//! for people. None prints. All that is rendered is safe for a terminal, whatever it quotes.

#[doc(hidden)]
pub mod check;
#[doc(hidden)]
pub mod diff;
mod excerpt;
#[doc(hidden)]
pub mod explain;
mod fine;
#[cfg(feature = "generate")]
#[doc(hidden)]
pub mod generate;
#[doc(hidden)]
pub mod learn;
mod lines;
#[doc(hidden)]
pub mod matrix;
mod origin;
#[doc(hidden)]
pub mod score;
mod script;
mod search;
#[doc(hidden)]
pub mod specs;
mod tables;
#[doc(hidden)]
pub mod wording;

#[doc(hidden)]
pub use excerpt::Excerpt;
#[doc(hidden)]
pub use origin::Origin;
#[doc(hidden)]
pub use script::OtherScript;
pub use seams_spec::{Faults, Spec};
#[doc(hidden)]
pub use search::TooLarge;
pub use tables::Tables;
