//! Turns files, as people have them, into text that a splitter can read.
//!
//! | To | Use |
//! |---|---|
//! | Open a file or a pipe, and know its format | [`Input`] |
//! | Read it, whole or streamed, with its encoding, layout and language chosen | [`Source`] |
//! | Make those choices for a string | [`Rules`] |
//! | Find paragraphs, however they are marked | [`Layout`] |
//! | Read Markdown, HTML or EPUB, with sections and sentences | `Document` |
//! | Read JSON lines | `Records` |
//!
//! Nothing here prints. A guess or an oddity is a [`Notice`], which comes back with the text.
//!
//! The features `compression`, `jsonl`, `markup` and `epub` are on by default. None needs a C compiler.

#[cfg(feature = "epub")]
mod archive;
mod choice;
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
mod language;
mod layout;
mod lines;
#[cfg(feature = "load")]
mod loaded;
#[cfg(feature = "markup")]
mod markup;
mod notice;
#[cfg(feature = "markup")]
mod parse;
mod read;
#[cfg(feature = "jsonl")]
mod records;
mod shown;
mod source;
mod stream;
#[cfg(feature = "markup")]
mod structure;
#[cfg(feature = "epub")]
mod xml;

pub use choice::{Choice, Chooser, Rules};
#[cfg(feature = "markup")]
pub use document::*;
pub use encoding_rs::Encoding;
pub use error::Error;
pub use format::{Format, UnknownFormat, extension};
#[cfg(feature = "markup")]
pub use headings::*;
pub use language::Language;
pub use layout::{Gap, Layout, Step, UnknownLayout, Window, with_furniture};
pub use lines::{Position, body_start, line_ends, lines, lines_from};
#[cfg(feature = "load")]
pub use loaded::LoadedRules;
#[cfg(feature = "markup")]
pub use markup::markdown::starts_as_prose;
pub use notice::Notice;
pub use read::{Decoded, Input, Options, TEXT_LIMIT, Watched, encoding_for_label, mended};
#[cfg(feature = "jsonl")]
pub use records::{BadRecord, BadRecords, Lot, Record, Records};
pub use shown::{is_active, shown_path};
pub use source::{Source, Text};
pub use stream::{Stream, Stretch};

#[cfg(all(doctest, feature = "markup"))]
#[doc = include_str!("../../docs/documents.md")]
struct Manual;
