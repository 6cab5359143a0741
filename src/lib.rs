//! Splits prose into sentences, and knows dialog.
//!
//! ```
//! let text = r#""Stop! Go back," she said. Mr. Hale did not."#;
//! let sentences: Vec<&str> = seams::split(text).collect();
//! assert_eq!(sentences, [r#""Stop! Go back," she said."#, "Mr. Hale did not."]);
//! ```
//!
//! A [`Splitter`] gives offsets and dialog too, and takes bytes that may not be UTF-8:
//!
//! ```
//! let sentence = seams::ENGLISH.sentences(b"It rained. \"Go,\" I said.".as_slice()).nth(1).unwrap();
//! assert_eq!(sentence.range(), 11..24);
//! let speech = sentence.dialog().next().unwrap();
//! assert_eq!((speech.start, speech.end, speech.pair), (11, 16, "double"));
//! ```
//!
//! For text that arrives in pieces there is [`SentenceStream`]. A spec of your own is compiled ahead of
//! time by the crate `seams-codegen`, or when the program runs by `Tables`, with the feature `load`.

#![no_std]

extern crate alloc;
#[cfg(feature = "load")]
extern crate std;

mod catalog;
#[cfg(feature = "packed")]
mod packed;
mod stream;
#[cfg(feature = "load")]
mod tables;
mod units;

pub use catalog::*;
pub use seams_runtime::{
    Action, Dialog, Event, Image, ImageError, Paragraphs, Reporter, Role, Rule, Seam, Seams, Sentence,
    Sentences, Splitter, State, Stream, Text, Words,
};
#[cfg(feature = "load")]
pub use seams_spec::{Faults, Spec};
pub use stream::{Piece, SentenceStream, StreamedSentence};
#[cfg(feature = "load")]
pub use tables::Tables;
pub use units::{CodePoints, Units, Utf16Units};

/// The built-in spec with this name, such as `english-fine`, or with this language code or locale, such as
/// `de`, `de-fine` or `pt-BR`. [`BuiltIn`] tells more of it.
///
/// `english`, `english-fine` and `classic` are always there. Each other spec needs the Cargo feature
/// of its name.
pub fn built_in(name: &str) -> Option<Splitter<'static>> {
    BuiltIn::find(name).map(BuiltIn::splitter)
}

/// The sentences of `text` by [`ENGLISH`], exactly as they stand in it.
#[inline]
pub fn split(text: &str) -> impl Iterator<Item = &str> {
    ENGLISH.sentences(text).map(|sentence| sentence.text())
}

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
