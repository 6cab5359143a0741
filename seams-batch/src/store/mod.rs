//! What a corpus's runs keep on disk, and how it is told from the user's own files.

mod access;
mod draft;
mod entry;
mod hash;
mod log;
mod traces;

pub(crate) use self::access::{create_folder, restrict};
pub(crate) use self::draft::{Draft, is_private};
pub(crate) use self::entry::{Entry, Made, Recipe, hex};
pub(crate) use self::hash::{Hashed, hash_file};
pub(crate) use self::log::Log;
pub(crate) use self::traces::{
    SUFFIX, Traces, holds_rows, holds_statistics, is_named_as_output, is_row, place,
};
