//! Reads a Seams spec and proves that it decides every seam exactly once, and keeps its laws.
//!
//! ```
//! use seams_spec::Spec;
//!
//! let faults = Spec::parse("mine.toml", "format = 1\nextends = 'classic'\nremove.rules = ['stop']")
//!     .unwrap_err();
//! assert!(faults.to_string().contains("error[gap]"));
//! ```
//!
//! [`Spec`] and [`Faults`] are all that most programs need. The modules are the stages that a spec
//! passes through, for compilers and tools, and change more freely.
//!
//! 1. `read` parses the TOML, applies `extends`, and resolves names into a `model`.
//! 2. `alphabet` sorts all tokens into the few atoms that the rules tell apart.
//! 3. `automaton` compiles the rules into one acyclic automaton over atoms for each state.
//! 4. `prove` searches those for faults and broken laws, and `interpreter` runs the examples without them.
//! 5. `sides` and `wording` say where a gap is in the spec's words, and `search` finds whole texts.

pub mod alphabet;
mod analysis;
pub mod atoms;
pub mod automaton;
pub mod built_in;
mod char_set;
mod conditions;
pub mod diagram;
pub mod fault;
mod faults;
mod id;
pub mod interpreter;
pub mod layers;
pub mod model;
mod phrases;
mod prove;
mod read;
pub mod room;
pub mod search;
mod shapes;
pub mod sides;
pub mod source;
mod spec;
mod syntax;
pub mod takings;
mod warnings;
pub mod witness;
pub mod wording;

pub use analysis::Analysis;
pub use faults::Faults;
pub use spec::Spec;
