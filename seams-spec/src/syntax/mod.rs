//! The one small language in which kinds, shapes and sets of states or pairs are written.

mod factors;
mod parse;

pub(crate) use factors::{Factor, factors};
pub(crate) use parse::{Expr, Node, parse};
