//! How inputs are read, cut and written.

use seams::Splitter;
use seams_chunk::Builder;
use seams_text::{Options, Rules};

use crate::rows::Format;

/// How inputs are read, cut and written. The default prints sentences as text, with every choice made.
#[derive(Clone, Debug)]
pub struct Settings<'t> {
    /// The spec.
    pub rules: Rules<'t>,
    /// What inputs are opened with.
    pub reading: Options,
    /// What a row is.
    pub cut: Cut<'t>,
    /// `None` if rows are only counted.
    pub format: Option<Format>,
    /// The field of each record of JSON lines that holds its text, unless that is `text`.
    pub field: Option<&'t str>,
    /// Whether to leave out a document's code.
    pub is_prose_only: bool,
}

/// What a row is.
#[derive(Clone, Debug)]
pub enum Cut<'t> {
    /// A sentence.
    Sentences,
    /// A chunk, as text or JSON. Each text's spec and layout are set on the builder, with this fine form if the spec
    /// has been named.
    Chunks(Builder<'t>, Option<Splitter<'t>>),
}

impl Default for Settings<'_> {
    fn default() -> Self {
        let (rules, reading, format) = (Rules::Auto, Options::default(), Some(Format::Text));
        Self { rules, reading, cut: Cut::Sentences, format, field: None, is_prose_only: false }
    }
}

impl Settings<'_> {
    pub(crate) fn field(&self) -> &str {
        self.field.unwrap_or("text")
    }
}
