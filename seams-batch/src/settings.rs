//! How inputs are read, cut and written.

use seams::Splitter;
use seams_chunk::Builder;
use seams_text::{Kind, Options, Rules, Sentence};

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
    /// Whether to leave out front matter, back matter and notes. Plain text is then held whole.
    pub is_body_only: bool,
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
        Self {
            rules,
            reading,
            cut: Cut::Sentences,
            format,
            field: None,
            is_prose_only: false,
            is_body_only: false,
        }
    }
}

impl Settings<'_> {
    /// Whether a document's sentence gets a row.
    pub(crate) fn keeps(&self, sentence: &Sentence<'_>) -> bool {
        (!self.is_prose_only || sentence.kind() != Kind::Code) && (!self.is_body_only || sentence.is_body())
    }

    pub(crate) fn field(&self) -> &str {
        self.field.unwrap_or("text")
    }
}
