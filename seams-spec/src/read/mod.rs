//! From files to a model: `fields` and `document` read one file, `extend` lays it over the spec
//! that it extends, and `resolve` gives its names meaning.

mod classes;
mod document;
mod extend;
mod factors;
mod fields;
mod limits;
mod measure;
mod patterns;
mod resolve;
mod states;
mod syntax;
mod words;

pub(crate) use extend::read_chain;
pub(crate) use factors::{Factor, factors};
pub(crate) use resolve::resolve;
pub(crate) use syntax::char_set;
