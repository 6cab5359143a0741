//! What a user can say of an input, and the limits on one.

use std::path::Path;

use encoding_rs::Encoding;

use crate::format::Format;
use crate::language::Language;
use crate::layout::Layout;

/// The most plain text that is held whole, as a document is.
pub const TEXT_LIMIT: usize = 1 << 30;
/// The most Markdown or HTML in a document, or in all the pages of a book.
#[cfg(feature = "markup")]
pub(crate) const MARKUP_LIMIT: usize = 128 << 20;
/// The largest book or Word file, with its pictures and sound.
#[cfg(feature = "epub")]
pub(super) const ARCHIVE_LIMIT: usize = 512 << 20;

/// How to read an input. By default all is chosen from the input itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// It overrides any guess or declaration, but not a byte order mark. A book's files keep their own.
    pub encoding: Option<&'static Encoding>,
    /// What the input is.
    pub format: Format,
    /// How plain text marks its paragraphs.
    pub paragraphs: Layout,
    /// The language that the text is said to be in, which helps to guess the encoding of a short one.
    pub language: Option<Language>,
    /// Whether to start on a pipe with no wait for a sample, and to pass on its Markdown as it comes.
    pub is_eager: bool,
}

impl Options {
    /// Sets the encoding, or with `None` has it detected.
    #[must_use]
    pub fn with_encoding(self, encoding: Option<&'static Encoding>) -> Self {
        Self { encoding, ..self }
    }

    /// Sets the format.
    #[must_use]
    pub fn with_format(self, format: Format) -> Self {
        Self { format, ..self }
    }

    /// Sets how plain text marks its paragraphs.
    #[must_use]
    pub fn with_paragraphs(self, paragraphs: Layout) -> Self {
        Self { paragraphs, ..self }
    }

    /// These options, with the format that a file's name says, if it says any and none has been set.
    #[must_use]
    pub fn for_file(self, path: &Path) -> Self {
        match self.format {
            Format::Auto => self.with_format(Format::of_name(path).unwrap_or(Format::Auto)),
            _ => self,
        }
    }
}
