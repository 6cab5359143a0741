//! Finds the headings of plain text, and reads the number in any heading, by the words of a spec.

mod find;
mod heading;
mod label;
mod numbers;
mod plain;
mod words;

pub(crate) use self::find::find;
pub use self::find::headings;
pub(crate) use self::find::is_prose;
pub(crate) use self::heading::CHAPTER;
pub use self::heading::Heading;
pub use self::label::Label;
pub use self::numbers::{roman, spoken_number};
pub(crate) use self::words::fold;
pub use self::words::{HeadingWord, HeadingWords};
