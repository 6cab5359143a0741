//! The entry point.

use core::fmt;

use crate::events::Reporter;
use crate::layout1::{Tables, Verdict};
use crate::machine::Machine;
use crate::seams::Seams;
use crate::sentences::{Parts, Sentences, Text};
use crate::side1;
use crate::stream::Stream;
use crate::token::Paragraphs;
use crate::vector::Skip;
use crate::walk::{Position, decide_batch};

/// Splits text by one spec. It costs nothing to make or to copy.
#[derive(Clone, Copy)]
pub struct Splitter<'t>(Machine<'t>);

impl<'t> Splitter<'t> {
    /// For generated code.
    #[doc(hidden)]
    pub const fn from_layout1(tables: &'t Tables<'t>) -> Self {
        Self(Machine { tables, side: &side1::Tables::EMPTY, paragraphs: Paragraphs::Blank, skip: None })
    }

    /// For generated code.
    #[doc(hidden)]
    #[must_use]
    pub const fn with_side1(self, side: &'t side1::Tables<'t>) -> Self {
        Self(Machine { side, ..self.0 })
    }

    /// Sets how the text marks its paragraphs.
    #[must_use]
    pub const fn with_paragraphs(self, paragraphs: Paragraphs) -> Self {
        Self(Machine { paragraphs, ..self.0 })
    }

    /// For tests and benchmarks. A way that the processor lacks gives the portable one.
    #[doc(hidden)]
    #[must_use]
    pub const fn with_skip(self, skip: Skip) -> Self {
        Self(Machine { skip: Some(skip), ..self.0 })
    }

    /// The sentences of `text`, in order.
    ///
    /// They have no whitespace at their ends, and hold each other character exactly once, a leading
    /// byte order mark aside. The time taken is linear in the text.
    #[inline]
    pub fn sentences<T: Text + ?Sized>(self, text: &'t T) -> Sentences<'t, T> {
        Sentences::between(self.0, text, Position::default(), usize::MAX)
    }

    /// Gives `found` each place where the marks before the offset `end` cut `text`, with whitespace on either
    /// side. It has less to set up than [`Self::sentences`], which counts in a text of a line or two.
    #[doc(hidden)]
    pub fn cuts(self, text: &[u8], mut end: usize, found: &mut dyn FnMut(usize)) {
        let (reader, mut next) = (self.0.reader(text, false), Position::default());
        while next.at < end {
            next = decide_batch(self.0, &reader, next, &mut end, |change| {
                if change.verdict.has(Verdict::SPLITS) {
                    found(change.cut(&reader));
                }
            });
        }
    }

    /// Cuts `text` into stretches of at least `size` bytes, for splitting on several threads.
    ///
    /// A stretch ends where every state leads to the same one, which in prose is at nearly every
    /// paragraph break. So the stretches, chained, give exactly what [`Self::sentences`] gives.
    pub fn parts<T: Text + ?Sized>(self, text: &'t T, size: usize) -> impl Iterator<Item = Sentences<'t, T>> {
        Parts::new(self.0, text, size)
    }

    /// Every seam of `text`, with the rule that decides it.
    ///
    /// This reads each token, so it is many times slower than [`Self::sentences`].
    pub fn seams<T: Text + ?Sized>(self, text: &'t T) -> Seams<'t> {
        Seams::new(self.0, text.bytes())
    }

    /// A stream, for text that arrives in chunks.
    pub fn stream(self) -> Stream<'t> {
        Stream::new(self.reporter())
    }

    /// The events of a stream, for a text that is all there.
    #[doc(hidden)]
    pub fn reporter(self) -> Reporter<'t> {
        Reporter { machine: self.0, next: Position::default(), wanted: Reporter::ALL, has_roles: false }
    }

    /// A hash of the tables that decide, to tell whether stored results came from the same rules.
    ///
    /// It is the same on every platform and with every compiler.
    pub const fn fingerprint(self) -> u64 {
        self.0.tables.fingerprint
    }

    /// How many bytes at the start of `text` are whitespace, as this spec defines it.
    #[doc(hidden)]
    #[inline]
    pub fn leading_whitespace(self, text: &[u8]) -> usize {
        self.0.reader(text, false).skip_blanks(0)
    }
}

impl fmt::Debug for Splitter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Splitter")
            .field("fingerprint", &format_args!("{:016x}", self.fingerprint()))
            .field("paragraphs", &self.0.paragraphs)
            .finish_non_exhaustive()
    }
}
