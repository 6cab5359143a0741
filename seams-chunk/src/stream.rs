//! The chunks of a text that arrives in pieces.

use std::mem;

use crate::chunk::Chunk;
use crate::error::Error;
#[cfg(feature = "markup")]
use crate::markup::Markdown;
use crate::plain::Plain;
use crate::settings::Settings;
use crate::thoughts::{Sieve, Sorted};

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
    settings: Settings<'t>,
    source: Source<'t>,
    is_hasty: Option<bool>,
    /// Only if thoughts are left out.
    sieve: Option<Sieve>,
    /// How much was pushed before this text.
    origin: usize,
    ready: Vec<Chunk<'static>>,
    /// Set while a text that has ended still has chunks to give, with the length of a thought that ended it.
    ending: Option<usize>,
}

#[derive(Clone, Debug)]
enum Source<'t> {
    Plain(Box<Plain<'t>>),
    #[cfg(feature = "markup")]
    Markdown(Box<Markdown<'t>>),
}

/// Calls a method that both kinds of source have.
macro_rules! either {
    ($source:expr, $it:ident => $call:expr) => {
        match $source {
            Source::Plain($it) => $call,
            #[cfg(feature = "markup")]
            Source::Markdown($it) => $call,
        }
    };
}

impl<'t> ChunkStream<'t> {
    pub(crate) fn new(settings: Settings<'t>) -> Self {
        Self::of(Source::Plain(Plain::new(settings.clone(), None).into()), settings)
    }

    #[cfg(feature = "markup")]
    pub(crate) fn markdown(settings: Settings<'t>) -> Self {
        Self::of(Source::Markdown(Markdown::new(settings.clone()).into()), settings)
    }

    fn of(source: Source<'t>, settings: Settings<'t>) -> Self {
        let sieve = settings.is_prose_only.then(Sieve::default);
        Self { settings, source, is_hasty: None, sieve, origin: 0, ready: Vec::new(), ending: None }
    }

    /// Whether a blank line after a sentence's stop ends it at once, until the text has had a page break. Otherwise
    /// that waits for the next line, in case it starts a page, over which the sentence runs on. Set it before any push.
    #[must_use]
    pub fn hasty(mut self, is_hasty: bool) -> Self {
        self.is_hasty = Some(is_hasty);
        self.start_text();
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
        if let Some(sieve) = &mut self.sieve {
            sieve.push(piece);
            self.sift(false)?;
        } else {
            self.end_text()?;
            either!(&mut self.source, it => it.push(piece));
        }
        self.run(|source, chunks| either!(source, it => it.advance(chunks)))?;
        Ok(mem::take(&mut self.ready))
    }

    /// Gives up all that is pending. The text goes on, and an open quotation stays open.
    ///
    /// # Errors
    /// As [`Self::push`].
    pub fn flush(&mut self) -> Result<Vec<Chunk<'static>>, Error> {
        self.give_up(|_| 0)
    }

    /// The same for a timeout: a last word or number that may be unfinished still waits.
    ///
    /// # Errors
    /// As [`Self::push`].
    pub fn pause(&mut self) -> Result<Vec<Chunk<'static>>, Error> {
        if unfinished(self.pending()) == 0 { self.flush() } else { self.give_up(last_word) }
    }

    /// Ends the text, and gives the chunks that are left.
    ///
    /// What is pushed next is a new text, whose offsets go on from this one's.
    ///
    /// # Errors
    /// As [`Self::push`].
    pub fn finish(&mut self) -> Result<Vec<Chunk<'static>>, Error> {
        self.sift(true)?;
        self.ending = Some(0);
        self.end_text()?;
        Ok(mem::take(&mut self.ready))
    }

    /// What has been pushed and is in no chunk yet, from its first character that is not whitespace.
    pub fn pending(&self) -> &str {
        either!(&self.source, it => it.pending().trim_start())
    }

    fn give_up(&mut self, held: fn(&str) -> usize) -> Result<Vec<Chunk<'static>>, Error> {
        self.sift(false)?;
        self.run(|source, chunks| either!(source, it => it.flush(held, chunks)))?;
        Ok(mem::take(&mut self.ready))
    }

    /// Passes on what the sieve holds. A thought ends the text before it.
    fn sift(&mut self, has_ended: bool) -> Result<(), Error> {
        self.end_text()?;
        while let Some(sorted) = self.sieve.as_mut().and_then(|sieve| sieve.next(has_ended)) {
            match sorted {
                Sorted::Said(piece) => either!(&mut self.source, it => it.push(&piece)),
                Sorted::Thought(length) if either!(&self.source, it => it.len()) == 0 => {
                    self.origin += length
                }
                Sorted::Thought(length) => self.ending = Some(length),
            }
            self.end_text()?;
        }
        Ok(())
    }

    fn end_text(&mut self) -> Result<(), Error> {
        let Some(thought) = self.ending else { return Ok(()) };
        self.run(|source, chunks| either!(source, it => it.finish(chunks)))?;
        (self.origin, self.ending) = (self.origin + either!(&self.source, it => it.len()) + thought, None);
        self.start_text();
        Ok(())
    }

    fn start_text(&mut self) {
        match &mut self.source {
            Source::Plain(plain) => **plain = Plain::new(self.settings.clone(), self.is_hasty),
            #[cfg(feature = "markup")]
            Source::Markdown(markdown) => **markdown = Markdown::new(self.settings.clone()),
        }
    }

    /// Keeps the chunks that `step` gives, even if it then fails, with their offsets in the whole stream.
    fn run(
        &mut self,
        step: impl FnOnce(&mut Source<'t>, &mut Vec<Chunk<'static>>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (old, origin) = (self.ready.len(), self.origin);
        let result = step(&mut self.source, &mut self.ready);
        for chunk in &mut self.ready[old..] {
            (chunk.start, chunk.end) = (origin + chunk.start, origin + chunk.end);
        }
        result.map_err(|error| error.placed(|at| origin + at))
    }
}

/// The length of what follows the last space, or the last character of a script that has none.
fn last_word(text: &str) -> usize {
    let is_between =
        |char: char| char.is_whitespace() || ('\u{2E80}'..'\u{AC00}').contains(&char) || char >= '\u{FF00}';
    text.rsplit(is_between).next().map_or(0, str::len)
}

/// The same, or 0 if a mark has plainly ended that word. After a digit, any mark may be part of a number.
fn unfinished(text: &str) -> usize {
    let word = &text[text.len() - last_word(text)..];
    let stem = word.trim_end_matches(|char: char| !char.is_alphanumeric());
    let is_joined = matches!(&word[stem.len()..], "" | "'" | "’" | "-" | "_" | "/" | "@");
    if is_joined || !stem.ends_with(char::is_alphabetic) { word.len() } else { 0 }
}
