//! Reads JSON lines, as training corpora come: an object a line, with a text in one of its fields.

mod fault;
mod field;
mod lots;

pub use self::fault::{BadRecord, BadRecords};
pub use self::lots::{Lot, Record, Records};
