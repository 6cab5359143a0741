//! Answers requests in plain English with a document's exact words.
//!
//! ```
//! use seams_quote::{Document, Query, Unit};
//!
//! let document = Document::new("The tide was out. Dr. Lee walked\nto the harbour. Night fell.");
//!
//! let answer = document.quote("where does it mention the harbour?", None)?;
//! assert_eq!(answer.passages[0].text, "Dr. Lee walked\nto the harbour.");
//!
//! let next = document.quote("and the sentence after that", answer.cursor.as_deref())?;
//! assert_eq!(next.passages[0].text, "Night fell.");
//!
//! // A request is a typed query, or it is declined.
//! assert_eq!("the last two lines".parse(), Ok(Query::Slice { unit: Unit::Line, from: -2, to: -1 }));
//! assert!("summarise the last line".parse::<Query>().is_err());
//! # Ok::<(), seams_quote::Error>(())
//! ```
//!
//! The feature `schemars` gives JSON Schemas for [`Query`] and [`Answer`].

mod answer;
mod declined;
mod error;
mod meaning;
mod message;
mod numbers;
mod query;
mod request;
mod source;
mod terms;
mod tokens;
mod understood;
mod vocabulary;

pub use answer::{
    Answer, DEFAULT_PAGE_SIZE, Difference, Document, NearPassage, OutlineEntry, Passage, Stats,
};
pub use declined::{Declined, EXAMPLES};
pub use error::Error;
pub use query::{MAX_REQUEST, Query, Unit};
pub use source::{Question, Source};

#[cfg(doctest)]
#[doc = include_str!("../../docs/quoting.md")]
struct Manual;
