//! How inputs are read, cut and written.

use std::path::Path;

use seams::Splitter;
use seams_chunk::Builder;
use seams_text::{Format as Markup, Kind, Options, Rules, Sentence};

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
    /// Whether to leave out a document's code, and from chunks a model's thoughts.
    pub is_prose_only: bool,
    /// Whether to leave out front matter, back matter and notes. Plain text is then held whole.
    pub is_body_only: bool,
    /// Whether a chunk starts with the path of its headings. Plain text is then held whole.
    pub has_context: bool,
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
            has_context: false,
        }
    }
}

impl Settings<'_> {
    /// Whether a document's sentence gets a row.
    pub(crate) fn keeps(&self, sentence: &Sentence<'_>) -> bool {
        (!self.is_prose_only || sentence.kind() != Kind::Code) && (!self.is_body_only || sentence.is_body())
    }

    /// Whether plain text, too, must be read as a document.
    pub(crate) fn needs_structure(&self) -> bool {
        self.is_body_only || self.has_context
    }

    /// The markup in the text of each record, if there is any.
    pub(crate) fn record_markup(&self) -> Option<Markup> {
        Some(self.reading.format).filter(|format| matches!(format, Markup::Markdown | Markup::Html))
    }

    /// What a file is opened with. Markdown and HTML are those of its records, if it is known to have some.
    pub(crate) fn reading_of(&self, path: &Path) -> Options {
        let has_records = self.field.is_some() || Markup::Auto.resolve(path) == Markup::Jsonl;
        match self.record_markup() {
            Some(_) if has_records => self.reading.with_format(Markup::Jsonl),
            _ => self.reading.for_file(path),
        }
    }

    pub(crate) fn field(&self) -> &str {
        self.field.unwrap_or("text")
    }
}
