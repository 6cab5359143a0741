//! Measures a spec against gold sentences, and lays each error at the door of a rule.
//!
//! What is counted is the ends of sentences inside paragraphs. Any splitter finds the others.
//!
//! ```
//! use seams_tools::Spec;
//! use seams_tools::score::{Gold, Scorer};
//!
//! let spec = Spec::load("classic")?;
//! let mut scorer = Scorer::new(&spec)?;
//! scorer.add("gold.txt", &Gold::read("Ask Insp. Hale.\nHe knows.\n", None, " ").unwrap());
//! let score = scorer.finish();
//! assert_eq!((score.total.precision, score.total.recall), (50.0, 100.0));
//! assert_eq!(score.groups[0].rule.as_ref().unwrap().name, "stop");
//! # Ok::<(), seams_tools::Faults>(())
//! ```

mod conllu;
mod document;
mod figures;
mod gold;
mod scorer;
mod text;

pub use document::GoldError;
pub use figures::{Figures, FileScore, Group, Mistake, Score};
pub use gold::{Gold, GoldFormat};
pub use scorer::Scorer;
