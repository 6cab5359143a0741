//! Reads EPUB 2 and 3, in memory. Nothing is unpacked to disk or fetched.

mod book;
mod contents;
mod package;

pub(crate) use self::book::read;
