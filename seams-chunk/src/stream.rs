//! The chunks of a text that arrives in pieces.

use std::mem;

use seams_text::{Layout, Window};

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
    /// Where the text starts that is held.
    base: usize,
    /// How much was pushed in earlier texts.
    origin: usize,
    outline: Outline<'t>,
    packer: Packer<'t>,
    ready: Vec<Chunk<'static>>,
    is_finishing: bool,
}

/// What is pushed, and the text that is measured and cut.
#[derive(Clone, Debug)]
enum Source {
    Plain(Box<Window>),
    #[cfg(feature = "markup")]
    Markdown(Markdown, String),
}

impl<'t> ChunkStream<'t> {
    pub(crate) fn new(settings: Settings<'t>) -> Self {
        let is_hasty = settings.layout == Layout::Auto;
        Self::of(Source::Plain(Window::new(settings.layout).into()), settings).hasty(is_hasty)
    }

    #[cfg(feature = "markup")]
    pub(crate) fn markdown(settings: Settings<'t>) -> Self {
        Self::of(
            Source::Markdown(Markdown::default(), String::new()),
            Settings { layout: Layout::Blank, ..settings },
        )
    }

    fn of(source: Source, settings: Settings<'t>) -> Self {
        let (outline, packer, ready) = (Outline::new(&settings), Packer::new(settings), Vec::new());
        Self { source, base: 0, origin: 0, outline, packer, ready, is_finishing: false }
    }

    /// Whether a blank line after a sentence's stop ends it at once, until the text has had a page break. Otherwise
    /// that waits for the next line, in case it starts a page, over which the sentence runs on.
    #[must_use]
    pub fn hasty(mut self, is_hasty: bool) -> Self {
        match &mut self.source {
            Source::Plain(window) => **window = window.clone().hasty(is_hasty),
            #[cfg(feature = "markup")]
            Source::Markdown(..) => {}
        }
        self
    }

    /// Counts offsets from `offset`, for a text whose start has gone elsewhere.
    #[must_use]
    pub fn starting_at(self, offset: usize) -> Self {
        Self { origin: offset, ..self }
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
        match &mut self.source {
            Source::Plain(window) => {
                window.push(piece);
                self.outline.read(window.text(), window.view());
            }
            #[cfg(feature = "markup")]
            Source::Markdown(markdown, text) => {
                markdown.push(piece);
                markdown.read(text, self.base, &mut self.outline, false)?;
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
            self.outline.finish(self.source.texts().1);
            self.is_finishing = true;
        }
        let settings = self.packer.settings().clone();
        let (level, length, next) = match &self.source {
            #[cfg(feature = "markup")]
            Source::Markdown(markdown, _) => (Level::Section, markdown.len(), Self::markdown(settings)),
            Source::Plain(window) => (Level::Paragraph, self.base + window.text().len(), Self::new(settings)),
        };
        let chunks = self.pack(Some(level))?;
        *self = Self { origin: self.origin + length, ..next };
        Ok(chunks)
    }

    /// What has been pushed and is in no chunk yet, from its first character that is not whitespace.
    pub fn pending(&self) -> &str {
        match &self.source {
            #[cfg(feature = "markup")]
            Source::Markdown(markdown, _) => markdown.pending().trim_start(),
            Source::Plain(window) => window.rest(self.packer.given()).trim_start(),
        }
    }

    /// Takes unfinished markup, or what might have been a page break, as it stands.
    fn read_all(&mut self) -> Result<(), Error> {
        match &mut self.source {
            Source::Plain(window) => {
                window.flush();
                self.outline.read(window.text(), window.view());
            }
            #[cfg(feature = "markup")]
            Source::Markdown(markdown, text) => markdown.read(text, self.base, &mut self.outline, true)?,
        }
        Ok(())
    }

    fn pack(&mut self, end: Option<Level>) -> Result<Vec<Chunk<'static>>, Error> {
        let Self { source, base, origin, outline, packer, ready, .. } = self;
        loop {
            let (text, view) = source.texts();
            let next = packer.next(outline.known(text, view, end));
            let Some(packed) = next.map_err(|error| error.placed(|at| *origin + source.place(*base + at)))?
            else {
                break;
            };
            let (start, range) = (*base + packed.range.start, packed.range.clone());
            ready.push(match source {
                Source::Plain(window) => {
                    let chunk = packed.into_chunk(window.text()[range.clone()].into(), *origin + start);
                    chunk.viewed(&window.view()[range]).into_owned()
                }
                #[cfg(feature = "markup")]
                Source::Markdown(markdown, text) => {
                    markdown.trace(packed, text[range].to_owned(), start, *origin)
                }
            });
        }
        #[cfg(feature = "markup")]
        if let (Source::Markdown(markdown, _), Some(_)) = (source, end) {
            markdown.give_all();
        }
        Ok(mem::take(ready))
    }

    /// Waits until half the text is spent, which keeps the copying linear.
    fn drop_spent(&mut self) {
        // One character stays, so that what began in the dropped text is still seen to begin before the chunk.
        let spent = self.source.texts().0.floor_char_boundary(self.packer.release().saturating_sub(1));
        let dropped = match &mut self.source {
            Source::Plain(window) => window.forget(spent),
            #[cfg(feature = "markup")]
            Source::Markdown(_, text) if spent <= text.len() / 2 => 0,
            #[cfg(feature = "markup")]
            Source::Markdown(markdown, text) => {
                markdown.forget(self.base + spent);
                text.drain(..spent).as_str().len()
            }
        };
        if dropped > 0 {
            self.outline.drop_start(dropped);
            self.packer.drop_start(dropped);
            self.base += dropped;
        }
    }
}

impl Source {
    /// The text, and what the specs read in its place.
    fn texts(&self) -> (&str, &str) {
        match self {
            Self::Plain(window) => (window.text(), window.view()),
            #[cfg(feature = "markup")]
            Self::Markdown(_, text) => (text, text),
        }
    }

    /// Where a character of the text was pushed.
    fn place(&self, at: usize) -> usize {
        match self {
            #[cfg(feature = "markup")]
            Self::Markdown(markdown, _) => markdown.in_source(at),
            Self::Plain(_) => at,
        }
    }
}
