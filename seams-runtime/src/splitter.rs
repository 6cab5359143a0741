//! The entry point.

use core::fmt;

use crate::events::Reporter;
use crate::image::Image;
use crate::layout::Verdict;
use crate::machine::Machine;
use crate::seams::Seams;
use crate::sentences::{Parts, Sentences, Text};
use crate::stream::Stream;
use crate::token::Paragraphs;
use crate::vector::Skip;
use crate::walk::{Limits, Position, decide_batch};
use crate::words::Words;

/// Splits text by one spec. It costs nothing to make or to copy.
#[derive(Clone, Copy)]
pub struct Splitter<'t> {
    source: Source<'t>,
    paragraphs: Paragraphs,
    skip: Option<Skip>,
}

#[derive(Clone, Copy)]
enum Source<'t> {
    Image(&'t Image<'t>),
    Lazy(fn() -> &'static Image<'static>),
}

impl<'t> Splitter<'t> {
    /// A splitter that runs `image`.
    pub const fn new(image: &'t Image<'t>) -> Self {
        Self { source: Source::Image(image), paragraphs: Paragraphs::Blank, skip: None }
    }

    /// A splitter that asks for its image whenever it is used, so that a `static` need not have one yet.
    pub const fn lazy(image: fn() -> &'static Image<'static>) -> Self {
        Self { source: Source::Lazy(image), paragraphs: Paragraphs::Blank, skip: None }
    }

    /// Sets how the text marks its paragraphs.
    #[must_use]
    pub const fn with_paragraphs(self, paragraphs: Paragraphs) -> Self {
        Self { paragraphs, ..self }
    }

    /// Chooses the vector code, for tests and benchmarks. A way that the processor lacks gives the portable one.
    #[must_use]
    pub const fn with_skip(self, skip: Skip) -> Self {
        Self { skip: Some(skip), ..self }
    }

    /// The image that it runs.
    #[inline]
    pub fn image(self) -> &'t Image<'t> {
        match self.source {
            Source::Image(image) => image,
            Source::Lazy(image) => image(),
        }
    }

    #[inline]
    fn machine(self) -> Machine<'t> {
        Machine { tables: &self.image().tables, paragraphs: self.paragraphs, skip: self.skip }
    }

    /// The sentences of `text`, in order.
    ///
    /// They have no whitespace at their ends, and hold each other character exactly once, a leading
    /// byte order mark aside. The time taken is linear in the text.
    #[inline]
    pub fn sentences<T: Text + ?Sized>(self, text: &'t T) -> Sentences<'t, T> {
        Sentences::between(self.machine(), text, Position::default(), usize::MAX)
    }

    /// Gives `found` each place where the marks before the offset `end` cut `text`, with whitespace on either
    /// side. It has less to set up than [`Self::sentences`], which counts in a text of a line or two.
    ///
    /// # Panics
    /// If `end` is past the text.
    pub fn cuts(self, text: &[u8], end: usize, found: &mut dyn FnMut(usize)) {
        let machine = self.machine();
        let (reader, mut next, mut limits) =
            (machine.reader(text, false), Position::default(), Limits::new(end));
        while next.at < end {
            next = decide_batch(machine, &reader, next, &mut limits, |change| {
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
        Parts::new(self.machine(), text, size)
    }

    /// Every seam of `text`, with the rule that decides it.
    ///
    /// This reads each token, so it is many times slower than [`Self::sentences`].
    pub fn seams<T: Text + ?Sized>(self, text: &'t T) -> Seams<'t> {
        Seams::new(self.machine(), text.bytes())
    }

    /// A stream, for text that arrives in chunks.
    pub fn stream(self) -> Stream<'t> {
        Stream::new(self.reporter())
    }

    /// The events of a stream, for a text that is all there and need not be copied.
    pub fn reporter(self) -> Reporter<'t> {
        Reporter {
            machine: self.machine(),
            next: Position::default(),
            wanted: Reporter::ALL,
            has_roles: false,
        }
    }

    /// A hash of the tables that decide, to tell whether stored results came from the same rules.
    ///
    /// It is the same on every platform and with every compiler.
    pub fn fingerprint(self) -> u64 {
        self.image().fingerprint
    }

    /// The spec's public word list with this name. It is empty if there is none.
    pub fn words(self, name: &str) -> Words<'t> {
        Words::named(&self.image().tables.lists, name)
    }

    /// How many bytes at the start of `text` are whitespace, as this spec defines it.
    #[inline]
    pub fn leading_whitespace(self, text: &[u8]) -> usize {
        self.machine().reader(text, false).skip_blanks(0)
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
