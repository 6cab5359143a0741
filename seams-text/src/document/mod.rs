//! A document: blocks of plain text, the sections that they stand in, and the way back to the source.

mod block;
mod builder;
mod draft;
mod map;
mod marks;
mod mask;
mod metadata;
mod model;
mod rewrite;
mod sentences;
mod spacing;
mod style;
mod table;

pub(crate) use self::block::MOST_BLOCKS;
pub use self::block::{Kind, Matter, Page, Paragraph, Section};
#[cfg(feature = "epub")]
pub(crate) use self::builder::page_label;
pub(crate) use self::builder::{Builder, too_many};
pub(crate) use self::draft::{Claim, Draft, Listed, MOST_SECTIONS};
pub(crate) use self::marks::{Raised, ends_with_stop};
pub(crate) use self::mask::View;
pub(crate) use self::model::Cue;
pub use self::model::{Document, Excerpt, Part};
pub(crate) use self::rewrite::Spot;
pub use self::sentences::Sentence;
pub(crate) use self::style::Style;
pub(crate) use self::table::Span;
pub use self::table::Table;
