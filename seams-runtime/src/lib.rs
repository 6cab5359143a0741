//! Steps the tables of a Seams spec over bytes, with no allocation and no regex.
//!
//! Most programs use the `seams` library or a generated crate, which pair this runtime with
//! tables. Everything starts from a [`Splitter`].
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
mod decide;
mod dialog;
mod events;
mod glance;
#[doc(hidden)]
pub mod layout1;
mod machine;
mod phrase;
mod role;
mod seams;
mod sentences;
#[doc(hidden)]
pub mod side1;
mod splitter;
mod squeeze;
mod stream;
mod token;
mod trail;
mod vector;
mod walk;

pub use dialog::Dialog;
pub use events::{Event, Reporter};
#[doc(inline)]
pub use layout1::Action;
pub use role::Role;
pub use seams::{Rule, Seam, Seams, State};
pub use sentences::{Sentence, Sentences, Text};
pub use splitter::Splitter;
pub use stream::Stream;
pub use token::Paragraphs;
#[doc(hidden)]
pub use vector::Skip;
