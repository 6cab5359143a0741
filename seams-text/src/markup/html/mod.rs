//! Reads HTML as it is found, XHTML and SSML.
//!
//! No tree is built, since only a tokenizer can say where each piece of text stands in the source, and a tree
//! builder moves text about. The open elements are followed by the standard's rules, and tested against html5ever.

mod ahead;
mod attributes;
mod charset;
mod context;
mod effects;
mod elements;
mod initial;
mod page;
mod prefixes;
mod stack;
mod tokens;

pub(crate) use self::charset::declared_encoding;
pub(crate) use self::context::Scope;
pub(crate) use self::elements::is_element;
pub(crate) use self::initial::is_initial;
#[cfg(feature = "epub")]
pub(crate) use self::page::Anchor;
pub(crate) use self::page::Reader;
pub(crate) use self::tokens::decode;
