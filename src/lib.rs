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

pub use seams_runtime::{
    Action, Dialog, Event, Paragraphs, Rule, Seam, Seams, Sentence, Sentences, Splitter, State, Stream, Text,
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

/// For novels, audiobooks and quoting: speech and brackets stay whole, with their tag.
pub static ENGLISH: Splitter<'static> = compiled!("english.rs");

/// For treebanks, translation and retrieval: also splits inside speech and brackets.
pub static ENGLISH_FINE: Splitter<'static> = compiled!("english-fine.rs");

/// The plain matrix of seven pairs and a list of titles: short enough to read, and to build on.
pub static CLASSIC: Splitter<'static> = compiled!("classic.rs");

/// The built-in spec called `english`, `english-fine` or `classic`.
pub fn built_in(name: &str) -> Option<Splitter<'static>> {
    match name {
        "english" => Some(ENGLISH),
        "english-fine" => Some(ENGLISH_FINE),
        "classic" => Some(CLASSIC),
        _ => None,
    }
}

/// The sentences of `text` by [`ENGLISH`], exactly as they stand in it.
#[inline]
pub fn split(text: &str) -> impl Iterator<Item = &str> {
    ENGLISH.sentences(text).map(|sentence| sentence.text())
}

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
