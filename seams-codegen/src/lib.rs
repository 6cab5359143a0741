//! Compiles a proved Seams spec into tables for `seams-runtime`.
//!
//! In a build script, call [`build`]. To use a spec that is known only at run time:
//!
//! ```
//! use seams_codegen::{Compiled, Spec};
//!
//! let spec = Spec::parse("mine.toml", "format = 1\nextends = 'classic'\nadd.words.title = ['Insp']")?;
//! let compiled = Compiled::new(&spec)?;
//! assert_eq!(compiled.splitter().sentences("Ask Insp. Hale. He knows.").count(), 2);
//! # Ok::<(), seams_codegen::Faults>(())
//! ```
//!
//! `lexicon`, `decisions`, `names` and `side` lay out what the proof covered. `glance` derives the fast paths
//! from that, so every spec gets them. `source` writes it all as Rust, and `dump` for a person.

mod build_script;
mod columns;
mod compiled;
mod decisions;
mod dump;
mod fingerprint;
mod glance;
mod intern;
mod lexicon;
mod limit;
mod names;
mod side;
mod source;
mod stage;

pub use build_script::{BuildError, build};
pub use compiled::Compiled;
#[doc(hidden)]
pub use glance::Slowdown;
pub use seams_spec::{Faults, Spec};
#[doc(hidden)]
pub use stage::Stage;
