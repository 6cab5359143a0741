//! Reads HTML as it is found, XHTML and SSML.
//!
//! No tree is built, since only a tokenizer can say where each piece of text stands in the source.

mod charset;
mod elements;
mod page;
mod tokens;

pub(crate) use self::charset::declared_encoding;
pub(crate) use self::elements::swallows_text;
pub(crate) use self::page::Page;
#[cfg(feature = "epub")]
pub(crate) use self::tokens::{Tag, Token, decode, scan};
