//! Answers a query from a document.
//!
//! `document` is the way in. `evaluate` follows the query's tree, and gives each leaf a scope to work in. What
//! it finds is stretches of the text, which `page` cuts down to one answer.

mod book;
mod cursor;
mod document;
mod evaluate;
mod folded;
mod found;
mod headings;
mod index;
mod nearest;
mod needle;
mod output;
mod page;
mod passages;
mod positions;
mod printed;
mod request;
mod search;
mod sections;
mod select;
mod speech;
mod talk;
mod units;
mod words;

pub use self::document::{DEFAULT_PAGE_SIZE, Document};
pub use self::output::{Answer, Difference, NearPassage, OutlineEntry, Passage, Stats};
