//! Turns files and folders into rows of sentences or chunks, on threads, and keeps a [`Corpus`] up to date.
//!
//! ```
//! use seams_batch::{Format, Selection, Settings};
//!
//! let settings = Settings { format: Some(Format::Tsv), ..Settings::default() };
//! let (mut rows, listen) = (Vec::new(), &|event: seams_batch::Event<'_>| eprintln!("{event:?}"));
//! let files = Selection::default().list(&["README.md".into()], listen);
//! let summary = seams_batch::write_rows(files, &settings, 2, &mut rows, listen)?;
//! assert!(rows.starts_with(b"0\tseams-batch\t(1,") && summary.failures == 0);
//! # Ok::<(), seams_batch::Error>(())
//! ```
//!
//! Nothing here touches the terminal: what a user should be told is an [`Event`] or a [`Summary`].

mod corpus;
mod error;
mod event;
mod files;
mod job;
mod ordered;
mod rows;
mod run;
mod settings;
mod store;
mod summary;
mod view;

pub use corpus::{Corpus, RunStats};
pub use error::{Error, Fault};
pub use event::{Event, Listener, Warning};
pub use files::{File, Listing, PassedOver, Pattern, STDIN, Selection, is_called_text, is_listed, open};
pub use rows::Format;
pub use run::write_rows;
pub use settings::{Cut, Settings};
pub use summary::Summary;
pub use view::{View, read_view};
