//! Writes the sentences or chunks of one text as rows in memory.

mod block;
mod buffer;
mod chunk;
mod csv;
mod cursor;
mod document;
mod format;
mod tally;
mod trail;
mod viewed;
mod writer;

pub(crate) use self::chunk::Origin;
pub(crate) use self::cursor::{Cursor, Passage};
pub use self::format::Format;
pub(crate) use self::tally::{Lengths, Tally};
pub(crate) use self::trail::Trail;
pub(crate) use self::viewed::Viewed;
pub(crate) use self::writer::Rows;
