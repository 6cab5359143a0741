//! Turns a file or a pipe, as people save them, into UTF-8.
//!
//! A UTF-8 input comes through byte for byte, with its BOM and any stray bytes, so that offsets
//! into the text are offsets into the file.

mod bytes;
mod census;
#[cfg(feature = "compression")]
mod compression;
mod decoded;
mod decoder;
mod input;
mod labels;
mod reader;
mod sniff;
mod survey;
mod utf16;

pub(crate) use self::bytes::whole_characters;
pub use self::decoded::Decoded;
pub use self::input::{Input, Options, TEXT_LIMIT};
pub use self::labels::encoding_for_label;
pub use self::reader::Reader;
#[cfg(feature = "markup")]
pub(crate) use self::{decoded::SUBSTITUTE, input::MARKUP_LIMIT};
