//! The entry point: tables, and the options to run them with.

use core::fmt;

use crate::layout1::Tables;
use crate::seams::Seams;
use crate::sentences::{Parts, Sentences, Text};
use crate::skip::{Anchors, Skip};
use crate::stream::Stream;
use crate::token::Reader;
use crate::vector;

pub(crate) const BOM: &[u8] = "\u{FEFF}".as_bytes();

/// How a text marks its paragraphs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Paragraphs {
    /// With a blank line, so that a single line end is only wrapping.
    #[default]
    Blank,
    /// With any line end.
    Line,
}

/// Splits text by one spec. It costs nothing to make or to copy.
#[derive(Clone, Copy)]
pub struct Splitter<'t> {
    pub(crate) tables: &'t Tables<'t>,
    paragraphs: Paragraphs,
    skip: Option<Skip>,
}

impl<'t> Splitter<'t> {
    /// For generated code.
    #[doc(hidden)]
    pub const fn from_layout1(tables: &'t Tables<'t>) -> Self {
        Self { tables, paragraphs: Paragraphs::Blank, skip: None }
    }

    /// Sets how the text marks its paragraphs.
    #[must_use]
    pub const fn with_paragraphs(self, paragraphs: Paragraphs) -> Self {
        Self { paragraphs, ..self }
    }

    /// For tests and benchmarks. A way that the processor lacks gives the portable one.
    #[doc(hidden)]
    #[must_use]
    pub const fn with_skip(self, skip: Skip) -> Self {
        Self { skip: Some(skip), ..self }
    }

    /// The sentences of `text`, in order.
    ///
    /// They have no whitespace at their ends, and hold each other character exactly once, a leading
    /// byte order mark aside. The time taken is linear in the text.
    #[inline]
    pub fn sentences<T: Text + ?Sized>(self, text: &'t T) -> Sentences<'t, T> {
        Sentences::new(self, text)
    }

    /// Cuts `text` into stretches of at least `size` bytes, for splitting on several threads.
    ///
    /// A stretch ends where every state leads to the same one, which in prose is at nearly every
    /// paragraph break. So the stretches, chained, give exactly what [`Self::sentences`] gives.
    pub fn parts<T: Text + ?Sized>(self, text: &'t T, size: usize) -> impl Iterator<Item = Sentences<'t, T>> {
        Parts::new(self, text, size)
    }

    /// Every seam of `text`, with the rule that decides it.
    ///
    /// This reads each token, so it is many times slower than [`Self::sentences`].
    pub fn seams<T: Text + ?Sized>(self, text: &'t T) -> Seams<'t> {
        Seams::new(self, text.bytes())
    }

    /// A stream, for text that arrives in chunks.
    pub fn stream(self) -> Stream<'t> {
        Stream::new(self)
    }

    /// A hash of the tables, to tell whether stored results came from the same rules.
    pub const fn fingerprint(self) -> u64 {
        self.tables.fingerprint
    }

    /// How many bytes at the start of `text` are whitespace, as this spec defines it.
    #[doc(hidden)]
    #[inline]
    pub fn leading_whitespace(self, text: &[u8]) -> usize {
        self.reader(text, false).skip_blanks(0)
    }

    #[inline]
    pub(crate) fn reader(self, text: &'t [u8], partial: bool) -> Reader<'t> {
        Reader { lexicon: &self.tables.lexicon, paragraphs: self.paragraphs, text, partial }
    }

    /// Reads a whole text. Also gives the length of the byte order mark that the reader is past.
    #[inline]
    pub(crate) fn reader_past_bom(self, text: &'t [u8]) -> (Reader<'t>, usize) {
        let body = text.strip_prefix(BOM).unwrap_or(text);
        (self.reader(body, false), text.len() - body.len())
    }

    #[inline]
    pub(crate) fn search(self, text: &[u8], anchors: &mut Anchors) {
        vector::search(self.skip, &self.tables.triggers[self.paragraphs as usize], text, anchors);
    }
}

impl fmt::Debug for Splitter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Splitter")
            .field("fingerprint", &format_args!("{:016x}", self.fingerprint()))
            .field("paragraphs", &self.paragraphs)
            .finish_non_exhaustive()
    }
}
