//! Proves a spec, and reports on the proof.
//!
//! A [`Check`] gathers a [`Report`], which is data. The data is the JSON format too, so the names of
//! its fields are kept for ever.
//!
//! ```
//! use seams_tools::check::{Check, Format};
//!
//! let check = Check::parse("mine.toml", "format = 1\nextends = 'classic'\nremove.rules = ['stop']");
//! let report = check.report();
//! assert_eq!(report.faults[0].code, "gap");
//! assert!(report.render(Format::Text).contains("FAILED   complete"));
//! ```

mod definitions;
mod faults;
mod format;
mod html;
mod laws;
mod machine;
mod markdown;
mod matrix;
mod overrides;
mod proofs;
mod report;
mod review;
mod run;
mod sarif;
mod tally;
mod text;
mod upgrade;

pub use faults::{Fault, Label, Place, Witness};
pub use format::Format;
pub use laws::Law;
pub use proofs::{Proof, Verdict};
pub use report::Report;
pub use run::Check;
