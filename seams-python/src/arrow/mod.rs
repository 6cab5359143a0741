//! Splits Arrow columns, which come and go by the PyCapsule protocol and so need no Arrow library.

mod capsules;
mod gather;
mod lists;
mod recast;
mod rows;
mod values;

pub(crate) use self::capsules::ArrowColumn;
pub(crate) use self::lists::{chunks, sentences};
