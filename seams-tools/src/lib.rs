//! Tools for those who write Seams specs.
//!
//! Each works on texts in memory and returns data, which serializes as its JSON format and renders
//! for people. None prints. All that is rendered is safe for a terminal, whatever it quotes.
//!
//! ```
//! use seams_tools::check::{Check, Format};
//!
//! let check = Check::parse("mine.toml", "format = 1\nextends = 'classic'\nremove.rules = ['stop']");
//! let report = check.report();
//! assert_eq!(report.faults[0].code, "gap");
//! assert!(report.render(Format::Text).contains("FAILED   complete"));
//! ```

pub mod check;
pub mod diff;
mod excerpt;
pub mod explain;
mod fine;
#[cfg(feature = "generate")]
pub mod generate;
pub mod learn;
mod lines;
#[doc(hidden)]
pub mod matrix;
mod origin;
pub mod score;
mod script;
mod search;
pub mod specs;
mod tables;
#[doc(hidden)]
pub mod wording;

pub use excerpt::Excerpt;
pub use origin::Origin;
pub use script::OtherScript;
pub use seams_spec::{Faults, Spec};
pub use seams_text::Layout;
pub use search::TooLarge;
pub use tables::Tables;
