//! Chunks documents with markup: the text is what a reader sees, and each chunk is traced to its source.

mod document;
mod feeder;
mod markdown;
mod stable;

pub(crate) use self::document::chunks;
pub(crate) use self::markdown::Markdown;
