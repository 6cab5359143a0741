//! The chunks of a text that arrives in pieces.

use std::mem;

use seams_text::Rewriter;

use crate::chunk::Chunk;
use crate::error::Error;
use crate::level::Level;
#[cfg(feature = "markup")]
use crate::markup::Markdown;
use crate::outline::Outline;
use crate::packer::Packer;
use crate::settings::Settings;

/// Takes text as a model writes it, and gives each chunk as soon as it is sure.
///
/// Without [`Self::flush`], the chunks are those of the whole text, however it is pushed. After an
/// error no text is lost: the next call tries again, and gives the chunks that came before the error too.
///
/// ```
/// let mut live = seams_chunk::Chunker::builder(200).min_size(8).eager(true).build()?.stream();
/// assert!(live.push("Dr. Hale left")?.is_empty());
/// assert_eq!(live.push(". We stayed in")?[0].text, "Dr. Hale left.");
/// assert_eq!(live.pending(), "We stayed in");
/// assert_eq!(live.finish()?[0].text, "We stayed in");
/// # Ok::<(), seams_chunk::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ChunkStream<'t> {
    source: Source,
    /// The text that is measured and cut, from the offset `base` on.
    text: String,
    base: usize,
    /// How much was pushed in earlier texts.
    origin: usize,
    outline: Outline<'t>,
    packer: Packer<'t>,
    ready: Vec<Chunk<'static>>,
    is_finishing: bool,
}

/// How what is pushed becomes the text.
#[derive(Clone, Debug)]
enum Source {
    Plain,
    /// The specs read a view of it, as its layout needs.
    Viewed(Rewriter, String),
    #[cfg(feature = "markup")]
    Markdown(Markdown),
}

impl<'t> ChunkStream<'t> {
    pub(crate) fn new(settings: Settings<'t>) -> Self {
        let viewed = |rewriter| Source::Viewed(rewriter, String::new());
        Self::of(Rewriter::new(settings.layout).map_or(Source::Plain, viewed), settings)
    }

    #[cfg(feature = "markup")]
    pub(crate) fn markdown(settings: Settings<'t>) -> Self {
        Self::of(
            Source::Markdown(Markdown::default()),
            Settings { layout: seams_text::Layout::Blank, ..settings },
        )
    }

    fn of(source: Source, settings: Settings<'t>) -> Self {
        let (outline, packer, ready) = (Outline::new(&settings), Packer::new(settings), Vec::new());
        Self { source, text: String::new(), base: 0, origin: 0, outline, packer, ready, is_finishing: false }
    }

    /// Takes the next piece, and gives the chunks that it makes sure.
    ///
    /// # Errors
    /// If one grapheme is over the limit, or the size function fails.
    pub fn push(&mut self, piece: &str) -> Result<Vec<Chunk<'static>>, Error> {
        if self.is_finishing {
            self.ready = self.finish()?;
        }
        self.drop_spent();
        let Self { source, text, outline, .. } = self;
        match source {
            Source::Plain => {
                text.push_str(piece);
                outline.read(text, text);
            }
            Source::Viewed(rewriter, view) => {
                let mut seen = piece.as_bytes().to_vec();
                rewriter.rewrite(&mut seen);
                view.push_str(str::from_utf8(&seen).expect("whole characters are replaced"));
                text.push_str(piece);
                outline.read(text, view);
            }
            #[cfg(feature = "markup")]
            Source::Markdown(markdown) => {
                markdown.push(piece);
                markdown.read(text, self.base, outline, false)?;
            }
        }
        self.pack(None)
    }

    /// Gives up all that is pending, as at a timeout. The text goes on, and an open quotation stays open.
    ///
    /// # Errors
    /// As [`Self::push`].
    pub fn flush(&mut self) -> Result<Vec<Chunk<'static>>, Error> {
        self.read_all()?;
        self.pack(Some(Level::Flush))
    }

    /// Ends the text, and gives the chunks that are left.
    ///
    /// What is pushed next is a new text, whose offsets go on from this one's.
    ///
    /// # Errors
    /// As [`Self::push`].
    pub fn finish(&mut self) -> Result<Vec<Chunk<'static>>, Error> {
        if !self.is_finishing {
            self.read_all()?;
            self.outline.finish(&self.text);
            self.is_finishing = true;
        }
        let settings = self.packer.settings().clone();
        let (level, length, next) = match &self.source {
            #[cfg(feature = "markup")]
            Source::Markdown(markdown) => (Level::Section, markdown.len(), Self::markdown(settings)),
            _ => (Level::Paragraph, self.base + self.text.len(), Self::new(settings)),
        };
        let chunks = self.pack(Some(level))?;
        *self = Self { origin: self.origin + length, ..next };
        Ok(chunks)
    }

    /// What has been pushed and is in no chunk yet, from its first character that is not whitespace.
    pub fn pending(&self) -> &str {
        match &self.source {
            #[cfg(feature = "markup")]
            Source::Markdown(markdown) => markdown.pending().trim_start(),
            _ => self.text[self.packer.given()..].trim_start(),
        }
    }

    /// Takes unfinished markup as it stands.
    fn read_all(&mut self) -> Result<(), Error> {
        #[cfg(feature = "markup")]
        if let Source::Markdown(markdown) = &mut self.source {
            markdown.read(&mut self.text, self.base, &mut self.outline, true)?;
        }
        Ok(())
    }

    fn pack(&mut self, end: Option<Level>) -> Result<Vec<Chunk<'static>>, Error> {
        let Self { source, text, base, origin, outline, packer, ready, .. } = self;
        loop {
            let view = if let Source::Viewed(_, view) = &*source { view } else { &*text };
            let next = packer.next(outline.known(text, view, end));
            let Some(packed) = next.map_err(|error| error.placed(|at| *origin + source.place(*base + at)))?
            else {
                break;
            };
            let (start, text) = (*base + packed.range.start, text[packed.range.clone()].to_owned());
            ready.push(match source {
                #[cfg(feature = "markup")]
                Source::Markdown(markdown) => markdown.trace(packed, text, start, *origin),
                _ => packed.into_chunk(text.into(), *origin + start),
            });
        }
        #[cfg(feature = "markup")]
        if let (Source::Markdown(markdown), Some(_)) = (source, end) {
            markdown.give_all();
        }
        Ok(mem::take(ready))
    }

    /// Waits until half the text is spent, which keeps the copying linear.
    fn drop_spent(&mut self) {
        // One character stays, so that what began in the dropped text is still seen to begin before the chunk.
        let spent = self.text.floor_char_boundary(self.packer.release().saturating_sub(1));
        if spent <= self.text.len() / 2 {
            return;
        }
        self.text.drain(..spent);
        self.outline.drop_start(spent);
        self.packer.drop_start(spent);
        self.base += spent;
        match &mut self.source {
            Source::Plain => {}
            Source::Viewed(_, view) => drop(view.drain(..spent)),
            #[cfg(feature = "markup")]
            Source::Markdown(markdown) => markdown.forget(self.base),
        }
    }
}

impl Source {
    /// Where a character of the text was pushed.
    fn place(&self, at: usize) -> usize {
        match self {
            #[cfg(feature = "markup")]
            Self::Markdown(markdown) => markdown.in_source(at),
            _ => at,
        }
    }
}
