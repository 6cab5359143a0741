//! Turns files, as people have them, into text that a splitter can read.

#[cfg(feature = "markup")]
mod headings;
mod layout;
mod lines;
#[cfg(feature = "markup")]
mod markup;

#[cfg(feature = "markup")]
pub use headings::{Heading, Label, headings, is_prose, words};
pub use layout::{Gap, Layout, Rewriter, Step, UnknownLayout};
pub use lines::{BOM, Position, body_start, line_ends, lines, lines_from};
