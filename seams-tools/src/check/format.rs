//! The forms in which a report is written.

use super::report::Report;
use super::{html, markdown, sarif, text};
use crate::wording::{inert, json};

/// A form of a report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Each proof and its result. It alone needs no matrix.
    Text,
    /// Everything, for programs.
    Json,
    /// The proofs, a state diagram and the matrix, for a job summary.
    Markdown,
    /// The faults, for code scanning.
    Sarif,
    /// One page with the matrix, its heat and its holes.
    Html,
}

impl Report<'_> {
    /// The report in one of its forms.
    pub fn render(&self, format: Format) -> String {
        match format {
            Format::Text => inert(&text::write(self)),
            Format::Json => json(self),
            Format::Markdown => inert(&markdown::write(self)),
            Format::Sarif => json(&sarif::log(self)),
            Format::Html => inert(&html::write(self)),
        }
    }
}
