//! The entry point.

use seams_text::Layout;

use crate::error::Error;
use crate::settings::Settings;
use crate::size::Size;
use crate::specs::Specs;
use crate::stream::ChunkStream;
use crate::whole::Chunks;

/// Cuts texts into chunks. It is cheap to make and to clone, and can be shared by threads.
#[derive(Clone, Debug)]
pub struct Chunker<'t>(Settings<'t>);

/// The options of a [`Chunker`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Builder<'t>(Settings<'t>);

impl<'t> Chunker<'t> {
    /// Starts on a chunker of which no chunk is larger than `max_size`.
    #[inline] // so that a program which names other specs holds no English
    pub fn builder(max_size: usize) -> Builder<'t> {
        let (size, specs, layout) = (Size::CHARS, Specs::default(), Layout::Auto);
        let (eager, has_context, is_prose_only, is_body_only) = Default::default();
        Builder(Settings {
            max: max_size,
            min: 0,
            overlap: 0,
            eager,
            has_context,
            is_prose_only,
            is_body_only,
            size,
            specs,
            layout,
        })
    }

    /// The chunks of a plain text, in order. An error is the last item.
    ///
    /// Overlap aside, they hold each character that is not whitespace exactly once, but for a leading
    /// byte order mark. The time taken is linear in the text.
    pub fn chunks<'a>(&self, text: &'a str) -> Chunks<'t, 'a> {
        Chunks::new(self.0.clone(), text)
    }

    /// The text of each of those chunks.
    ///
    /// # Errors
    /// If one grapheme is over the limit, or the size function fails.
    pub fn split<'a>(&self, text: &'a str) -> Result<Vec<&'a str>, Error> {
        self.chunks(text).map(|chunk| Ok(&text[chunk?.range()])).collect()
    }

    /// A stream, for plain text that arrives in pieces.
    pub fn stream(&self) -> ChunkStream<'t> {
        ChunkStream::new(self.0.clone())
    }

    /// The chunks of a document, in order. An error is the last item.
    ///
    /// Sizes are of what a reader sees. A heading starts a chunk, and code and a table's rows stay whole where
    /// they fit. No chunk mixes kinds of matter, a note with the story, or two files of a book.
    ///
    /// ```
    /// use seams_text::{Document, Format};
    ///
    /// let document = Document::parse("# Tea\n\nBoil *fresh* water. Wait a while.", Format::Markdown)?;
    /// let chunker = seams_chunk::Chunker::builder(30).build()?;
    /// let last = chunker.document_chunks(&document).last().unwrap()?;
    /// assert_eq!(last.text, "Wait a while.");
    /// assert_eq!(last.markup.unwrap().headings, ["Tea"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[cfg(feature = "markup")]
    pub fn document_chunks<'a>(
        &'a self,
        document: &'a seams_text::Document<'a>,
    ) -> impl Iterator<Item = Result<crate::Chunk<'a>, Error>> {
        crate::markup::chunks(self.0.clone(), document)
    }

    /// A stream, for Markdown that arrives in pieces.
    ///
    /// Its chunks are those of [`Self::document_chunks`] unless later text changes what earlier text meant,
    /// as the definition of a link or the underline of a heading does.
    #[cfg(feature = "markup")]
    pub fn markdown_stream(&self) -> ChunkStream<'t> {
        ChunkStream::markdown(self.0.clone())
    }
}

impl<'t> Builder<'t> {
    /// Ends a chunk at a lower level, down to a clause, sooner than leave it smaller than this, and packs
    /// smaller sections together. Default 0.
    pub fn min_size(self, min: usize) -> Self {
        Self(Settings { min, ..self.0 })
    }

    /// Starts a chunk with up to this much of the last one, in whole sentences or else clauses. Default 0.
    pub fn overlap(self, overlap: usize) -> Self {
        Self(Settings { overlap, ..self.0 })
    }

    /// Ends a chunk at the first sentence end past the minimum, and the first chunk at a clause too.
    pub fn eager(self, eager: bool) -> Self {
        Self(Settings { eager, ..self.0 })
    }

    /// Starts the plain text of a document's chunk with the path of its headings, within the limit.
    pub fn context(self, has_context: bool) -> Self {
        Self(Settings { has_context, ..self.0 })
    }

    /// Leaves out the code of documents, and what a model writes between `<think>` and `</think>`.
    pub fn prose(self, is_prose_only: bool) -> Self {
        Self(Settings { is_prose_only, ..self.0 })
    }

    /// Leaves out a document's front matter, back matter and notes.
    pub fn body(self, is_body_only: bool) -> Self {
        Self(Settings { is_body_only, ..self.0 })
    }

    /// What the limits are counted in. Default [`Size::CHARS`].
    pub fn size(self, size: Size<'t>) -> Self {
        Self(Settings { size, ..self.0 })
    }

    /// The language. Default `english`.
    pub fn specs(self, specs: Specs<'t>) -> Self {
        Self(Settings { specs, ..self.0 })
    }

    /// How plain text marks its paragraphs, whatever the specs' splitters say. Default [`Layout::Auto`].
    ///
    /// Live text cannot be sampled, so there that means a blank line, and a stream that is
    /// [hasty](ChunkStream::hasty).
    pub fn paragraphs(self, layout: impl Into<Layout>) -> Self {
        Self(Settings { layout: layout.into(), ..self.0 })
    }

    /// The chunker.
    ///
    /// # Errors
    /// Unless the maximum is above 0, at least the minimum, and above the overlap.
    pub fn build(self) -> Result<Chunker<'t>, Error> {
        self.0.check().map(|()| Chunker(self.0))
    }
}
