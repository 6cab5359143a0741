//! Compiles a proved Seams spec into a table image for `seams-runtime`.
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
//! `lexicon`, `phrases`, `decisions`, `names` and `lists` lay out what the proof covered. `glance` derives the
//! fast paths from that, so every spec gets them. `sections` joins it all into an image, which `source` writes
//! as Rust, and `dump` shows it to a person. With the feature `generate`, the module of that name writes crates.

mod build_script;
mod columns;
mod compiled;
mod completions;
mod decisions;
mod dump;
mod fingerprint;
#[cfg(feature = "generate")]
pub mod generate;
mod glance;
mod intern;
mod lexicon;
mod limit;
mod lists;
mod names;
mod phrases;
mod sections;
mod source;
mod stage;
mod tables;

pub use build_script::{BuildError, build};
pub use compiled::Compiled;
pub use glance::Slowdown;
pub use seams_spec::{Faults, Spec};
pub use stage::Stage;
