//! Makes a document of an input.

use std::path::Path;

use crate::document::Document;
use crate::error::Error;
use crate::format::Format;
use crate::markup::html::declared_encoding;
use crate::read::{Decoded, Input, MARKUP_LIMIT, Options, TEXT_LIMIT};

impl Document<'static> {
    /// Reads a file, compressed or not. `Format::Auto` goes by its name.
    ///
    /// # Errors
    ///
    /// If it cannot be read, is not text, is damaged or protected, or is over a limit.
    pub fn open(path: impl AsRef<Path>, options: Options) -> Result<Self, Error> {
        let options = options.with_format(options.format.resolve(path.as_ref()));
        Self::read(Input::open(path, options)?, options)
    }

    /// Reads an input. `options` gives the format and paragraphs of one that was not opened as a page or a book.
    ///
    /// # Errors
    ///
    /// As [`Self::open`] fails.
    pub fn read(input: Input<'_>, mut options: Options) -> Result<Self, Error> {
        let mut decoded = match input {
            #[cfg(feature = "epub")]
            Input::Book(bytes) => {
                let draft =
                    if options.format == Format::Docx { crate::docx::read } else { crate::epub::read };
                return crate::structure::finish(draft(&bytes)?, seams::ENGLISH);
            }
            Input::Page(bytes, encoding) => {
                options.format = Format::Html;
                let declared = declared_encoding(&bytes);
                Decoded::new(bytes, encoding, declared)?
            }
            _ if options.format == Format::Markdown => input.decode(MARKUP_LIMIT)?,
            _ => input.decode(TEXT_LIMIT)?,
        };
        let notices = std::mem::take(&mut decoded.notices);
        let (source, has_strays) = decoded.into_aligned();
        let mut document = match options.format {
            Format::Text | Format::Auto => Self::plain_text(source, options.paragraphs)?,
            format => Self::parse(source, format)?,
        };
        document.notices.splice(..0, notices);
        document.has_strays = has_strays;
        Ok(document)
    }
}
