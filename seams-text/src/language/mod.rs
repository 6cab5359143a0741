//! Which language a text is in: by what it declares, by the English spec's own words, or by a detector.

mod finding;
mod sample;
mod tag;

pub(crate) use self::finding::Finding;
pub use self::tag::Language;
