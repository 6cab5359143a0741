//! Chunks documents with markup: the text is what a reader sees, and each chunk is traced to its source.
//!
//! `document` and `markdown` hand blocks to one `feeder`, and differ only in how they come by them.

mod block;
mod document;
mod feeder;
mod held;
mod markdown;
mod row;
mod stable;

pub(crate) use self::document::chunks;
pub(crate) use self::markdown::Markdown;
