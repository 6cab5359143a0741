//! Reads a Seams spec and proves that it decides every seam exactly once.
//!
//! ```
//! use seams_spec::Spec;
//!
//! let faults = Spec::parse("mine.toml", "format = 1\nextends = 'classic'\nremove.rules = ['stop']")
//!     .unwrap_err();
//! assert!(faults.to_string().contains("error[gap]"));
//! ```
//!
//! A spec passes through these stages. The hidden ones are for the other Seams crates alone, and
//! may change in any release.
//!
//! 1. `read` parses the TOML, applies `extends`, and resolves names into a `model`.
//! 2. `alphabet` sorts all tokens into the few atoms that the rules tell apart.
//! 3. `automaton` compiles the rules into one acyclic automaton over atoms for each state.
//! 4. `prove` searches those for faults, and `interpreter` runs the examples without them.
//! 5. `sides` and `wording` say where a gap is in the spec's words.

#[doc(hidden)]
pub mod alphabet;
#[doc(hidden)]
pub mod atoms;
#[doc(hidden)]
pub mod automaton;
#[doc(hidden)]
pub mod built_in;
mod char_set;
mod conditions;
#[doc(hidden)]
pub mod diagram;
#[doc(hidden)]
pub mod fault;
mod faults;
mod id;
#[doc(hidden)]
pub mod interpreter;
#[doc(hidden)]
pub mod layers;
#[doc(hidden)]
pub mod model;
mod phrases;
mod prove;
mod read;
#[doc(hidden)]
pub mod room;
mod shapes;
#[doc(hidden)]
pub mod sides;
#[doc(hidden)]
pub mod source;
mod spec;
mod syntax;
#[doc(hidden)]
pub mod takings;
mod warnings;
#[doc(hidden)]
pub mod witness;
#[doc(hidden)]
pub mod wording;

pub use faults::Faults;
#[doc(hidden)]
pub use spec::Analysis;
pub use spec::Spec;
