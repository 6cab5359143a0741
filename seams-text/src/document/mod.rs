//! A document: blocks of plain text, the sections that they stand in, and the way back to the source.

mod block;
mod builder;
mod map;
mod mask;
mod model;
mod outline;
mod sentences;

pub use self::block::{Kind, Paragraph, Section};
pub(crate) use self::builder::{Builder, MOST_BLOCKS, Style, too_many};
pub(crate) use self::mask::View;
pub use self::model::{Document, Excerpt, Part};
pub(crate) use self::outline::{Entry, MOST_SECTIONS, Rank, sections};
pub use self::sentences::Sentence;
