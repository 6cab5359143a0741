//! Turns a file or a pipe, as people save them, into text.
//!
//! UTF-8 keeps its length, with its BOM and any stray bytes, so that offsets into the text are offsets into the file.

#[cfg(feature = "compression")]
mod compression;
mod decoded;
mod encoding;
mod inflow;
mod input;
mod labels;
mod options;
mod reader;
mod sniff;
mod watched;

pub use self::decoded::{Decoded, mended};
pub use self::input::Input;
pub use self::labels::encoding_for_label;
pub use self::options::{Options, TEXT_LIMIT};
pub(crate) use self::reader::Reader;
pub use self::watched::Watched;
#[cfg(feature = "markup")]
pub(crate) use self::{options::MARKUP_LIMIT, reader::SUBSTITUTE};
