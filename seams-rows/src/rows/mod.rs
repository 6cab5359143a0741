//! Writes the sentences of one text as rows in memory.

mod block;
mod buffer;
mod cursor;
mod format;
mod tally;
mod trail;
mod writer;

pub(crate) use self::cursor::{Cursor, Passage};
pub use self::format::Format;
pub use self::tally::{Lengths, Tally};
pub(crate) use self::trail::Trail;
pub(crate) use self::writer::Rows;
