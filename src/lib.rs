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
//! For text that arrives in pieces there is [`SentenceStream`]. For a spec of your own, see the
//! crate `seams-codegen`.

#![no_std]

extern crate alloc;

mod stream;

#[doc(hidden)]
pub use seams_runtime::Reporter;
pub use seams_runtime::{
    Action, Dialog, Event, Paragraphs, Role, Rule, Seam, Seams, Sentence, Sentences, Splitter, State, Stream,
    Text,
};
pub use stream::{Piece, SentenceStream, StreamedSentence};

/// The splitter that the build script compiled into a file.
macro_rules! compiled {
    ($file:literal) => {{
        mod tables {
            include!(concat!(env!("OUT_DIR"), "/", $file));
        }
        tables::SPLITTER
    }};
}

include!(concat!(env!("OUT_DIR"), "/built_in.rs"));

/// The built-in spec with this name, such as `english-fine`, or with this language code, such as
/// `de` or `de-fine`.
///
/// `english`, `english-fine` and `classic` are always there. Each other spec needs the Cargo feature
/// of its name.
pub fn built_in(name: &str) -> Option<Splitter<'static>> {
    BY_NAME.iter().find(|(other, ..)| *other == name).map(|(_, splitter, _)| **splitter)
}

/// The form of that spec which also splits inside speech, if it has one.
#[doc(hidden)]
pub fn built_in_fine(name: &str) -> Option<Splitter<'static>> {
    BY_NAME.iter().find(|(other, ..)| *other == name).and_then(|&(_, _, fine)| built_in(fine?))
}

/// The sentences of `text` by [`ENGLISH`], exactly as they stand in it.
#[inline]
pub fn split(text: &str) -> impl Iterator<Item = &str> {
    ENGLISH.sentences(text).map(|sentence| sentence.text())
}

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
