//! The report as one page, with no script and nothing to fetch. `maud` escapes all that a spec says.

mod diagram;
mod glossary;
mod heat;
mod matrix;
mod page;

pub(super) use page::write;
