//! Steps the tables of a Seams spec over bytes, with no allocation and no regex.
//!
//! Most programs use the `seams` library or a generated crate, which pair this runtime with
//! an [`Image`] of the tables. Everything starts from a [`Splitter`].
//!
//! The runtime knows UTF-8, line ends and the byte order mark, and nothing of any language.
//! Text flows through it in one direction:
//!
//! 1. `anchors` and `vector`, the prefilter, find the bytes where a seam that matters may be.
//! 2. `glance` settles most of those from a few bytes on each side, without a branch.
//! 3. `decide` settles the rest by reading whole tokens, which `token` and `phrase` supply.
//! 4. `walk` runs those three in batches, and `sentences` and `events` present what it finds.

#![no_std]

mod anchors;
mod check;
mod decide;
mod dialog;
mod events;
mod glance;
mod image;
pub mod layout;
mod locale;
mod machine;
mod numbers;
mod phrase;
mod role;
mod seams;
mod sentences;
mod splitter;
mod squeeze;
mod stream;
mod tables;
mod token;
mod trail;
mod vector;
mod walk;
mod words;

pub use dialog::Dialog;
pub use events::{Event, Reporter};
pub use image::Image;
#[doc(inline)]
pub use layout::{Action, ImageError};
pub use locale::is_locale_of;
pub use role::Role;
pub use seams::{Rule, Seam, Seams, State};
pub use sentences::{Sentence, Sentences, Text};
pub use splitter::Splitter;
pub use stream::Stream;
pub use token::Paragraphs;
pub use vector::Skip;
pub use words::Words;
