//! Finds the headings of plain text: Markdown's, numbered divisions, and a paper's usual ones.

mod find;
mod heading;
mod label;
mod markdown;
mod plain;
#[doc(hidden)]
pub mod words;

pub use self::find::{headings, is_prose};
pub use self::heading::Heading;
pub use self::label::Label;
