//! Streams an input through a splitter, and writes a row for each sentence.
//!
//! This crate serves the `seams` command alone, and may change in any release.
//!
//! ```
//! use seams_rows::{Format, Job, Settings};
//! use seams_text::Input;
//!
//! let settings = Settings::new(seams::ENGLISH, Some(Format::Tsv));
//! let input = Input::pipe(&b"It rained.\nWe stayed in."[..], settings.reading)?;
//! let mut rows = Vec::new();
//! Job::new(settings, "-".as_ref(), &mut rows, &mut |warning| eprintln!("{warning}")).run(input, 1)?;
//! assert_eq!(rows, b"0\tIt rained.\t(1,1,1,11)\n1\tWe stayed in.\t(2,1,2,14)\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![doc(hidden)]

mod error;
mod job;
pub mod ordered;
mod rows;
mod settings;

pub use error::{Error, Warning};
pub use job::{Job, Outcome};
pub use rows::{Format, Lengths, Tally};
pub use settings::Settings;
