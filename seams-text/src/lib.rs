//! Turns files, as people have them, into text that a splitter can read.
//!
//! | To | Use |
//! |---|---|
//! | Unpack and decode a file or a pipe | [`Input`] |
//! | Find paragraphs, however they are marked | [`Layout`] |
//! | Read Markdown, HTML or EPUB, with sections and sentences | `Document` |
//! | Read JSON lines | `Records` |
//!
//! Nothing here prints. A guess or an oddity is a [`Notice`], which comes back with the text.
//!
//! The features `compression`, `jsonl`, `markup` and `epub` are on by default. None needs a C compiler.

#[cfg(feature = "epub")]
mod archive;
#[cfg(feature = "markup")]
mod document;
#[cfg(feature = "epub")]
mod docx;
#[cfg(feature = "epub")]
mod epub;
mod error;
mod format;
#[cfg(feature = "markup")]
mod headings;
mod layout;
mod lines;
#[cfg(feature = "markup")]
mod load;
#[cfg(feature = "markup")]
mod markup;
mod notice;
#[cfg(feature = "markup")]
mod parse;
mod read;
#[cfg(feature = "jsonl")]
mod records;
mod shown;
mod stream;
#[cfg(feature = "markup")]
mod structure;
#[cfg(feature = "epub")]
mod xml;

#[cfg(feature = "markup")]
pub use document::*;
pub use encoding_rs::Encoding;
pub use error::Error;
pub use format::{Format, UnknownFormat};
#[cfg(feature = "markup")]
pub use headings::*;
pub use layout::{Layout, UnknownLayout};
pub use lines::Position;
#[cfg(feature = "markup")]
pub use markup::markdown::starts_as_prose;
pub use notice::Notice;
pub use read::{Decoded, Input, Options, encoding_for_label};
#[cfg(feature = "jsonl")]
pub use records::{BadRecord, Lot, Records};

// For the other Seams crates alone.
#[doc(hidden)]
pub use layout::{Gap, Rewriter, Step};
#[doc(hidden)]
pub use lines::{BOM, body_start, line_ends, lines, lines_from};
#[doc(hidden)]
pub use read::{Reader, TEXT_LIMIT};
#[doc(hidden)]
pub use shown::is_active;
#[doc(hidden)]
pub use stream::Stream;

#[cfg(all(doctest, feature = "markup"))]
#[doc = include_str!("../../docs/documents.md")]
struct Manual;
