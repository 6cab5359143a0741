//! Runs the splitter over one input, held whole or streamed, and passes its rows on.

mod batches;
mod layout;
mod stretch;

use std::path::Path;
use std::time::{Duration, Instant};

use seams::{Paragraphs, Piece, SentenceStream, Splitter};

use self::layout::Sample;
use self::stretch::{Stretch, lossy};
use crate::error::{Error, Result};
use crate::input::{Input, Reader};
use crate::rows::{Cursor, Format, Rows, Tally};

/// The longest sentence that is held from a pipe.
const PIPE_SENTENCE_LIMIT: usize = 8 << 20;
/// The longest sentence that is held from a file.
const FILE_SENTENCE_LIMIT: usize = 256 << 20;
/// Rows are passed on in lots that are worth a system call and still fit the cache.
const FLUSH_BYTES: usize = 128 << 10;

/// How texts are split and written.
#[derive(Clone, Copy)]
pub(crate) struct Settings<'t> {
    pub(crate) splitter: Splitter<'t>,
    pub(crate) paragraphs: Paragraphs,
    /// `None` if sentences are only counted.
    pub(crate) format: Option<Format>,
}

/// The splitting of one input.
pub(crate) struct Job<'a> {
    settings: Settings<'a>,
    path: &'a Path,
    rows: Rows,
    sample: Sample,
    write: &'a mut dyn FnMut(&[u8]) -> Result<()>,
    waiting: Duration,
}

/// What a job found.
pub(crate) struct Outcome {
    pub(crate) sentences: u64,
    pub(crate) tally: Option<Tally>,
    /// The time taken, less that spent reading and writing.
    pub(crate) splitting: Duration,
}

impl<'a> Job<'a> {
    /// A job that gives the rows of the file at `path` to `write`.
    pub(crate) fn new(
        settings: Settings<'a>,
        path: &'a Path,
        write: &'a mut dyn FnMut(&[u8]) -> Result<()>,
    ) -> Self {
        Self {
            settings,
            path,
            rows: Rows::new(settings.format, path, Cursor::new(settings.paragraphs)),
            sample: Sample::new(settings.paragraphs),
            write,
            waiting: Duration::ZERO,
        }
    }

    /// Keeps statistics in `tally`, and calls the file `name` in its rows.
    pub(crate) fn in_corpus(mut self, name: &Path, tally: Tally) -> Self {
        self.rows = Rows::new(self.settings.format, name, self.rows.cursor);
        self.rows.tally = Some(tally);
        self
    }

    /// Splits `input`. Only a large file has work for more than one of the `threads`.
    pub(crate) fn run(mut self, input: Input, threads: usize) -> Result<Outcome> {
        let start = Instant::now();
        match input {
            Input::Whole(text) => self.whole(&text)?,
            Input::Pipe(reader) => self.stream(reader, Rest::default(), PIPE_SENTENCE_LIMIT)?,
            Input::Large(mut reader) => {
                let mut rest = Rest::default();
                if threads > 1 && self.rows.tally.is_none() {
                    rest = batches::run(&mut self, &mut reader, threads)?;
                }
                self.stream(reader, rest, FILE_SENTENCE_LIMIT)?;
            }
        }
        self.sample.judge(self.path);
        Ok(Outcome {
            sentences: self.rows.cursor.sentences,
            tally: self.rows.tally,
            splitting: start.elapsed().saturating_sub(self.waiting),
        })
    }

    fn whole(&mut self, text: &[u8]) -> Result<()> {
        self.sample.add(text, self.path);
        let mut stretch = Stretch::new(text, 0, 0);
        for sentence in self.settings.splitter.sentences(text) {
            stretch.write(&sentence, &mut self.rows);
            if self.rows.written.len() >= FLUSH_BYTES {
                self.flush()?;
            }
        }
        self.rows.gap(&stretch.gap_before(text.len()));
        self.flush()
    }

    /// Splits `rest` and then all that `reader` has. Rows go out before each wait for more.
    fn stream(&mut self, mut reader: Reader, rest: Rest, limit: usize) -> Result<()> {
        let mut stream = SentenceStream::new(self.settings.splitter);
        let (mut chunk, mut offset) = (rest.text, rest.offset);
        let first_new = rest.offset + rest.lead_in as u64;
        let mut has_more = true;
        loop {
            self.sample.add(&chunk, self.path);
            stream.push(&chunk);
            if !has_more {
                stream.finish();
            }
            while let Some(piece) = stream.next_piece() {
                offset += self.piece(piece, rest.offset, offset >= first_new);
            }
            self.flush()?;
            if !has_more {
                return Ok(());
            }
            if let Some(failure) = rest.failure {
                return Err(failure);
            }
            if stream.held() > limit {
                return Err(self.too_long(offset, limit));
            }
            chunk.clear();
            let start = Instant::now();
            has_more = reader.read(&mut chunk)?;
            self.waiting += start.elapsed();
        }
    }

    /// Writes a piece of a stream that began at `origin`, if it is new, and returns its length.
    fn piece(&mut self, piece: Piece<'_>, origin: u64, is_new: bool) -> u64 {
        let text = match &piece {
            Piece::Gap(gap) => gap,
            Piece::Sentence(sentence) => sentence.text(),
        };
        match &piece {
            _ if !is_new => {}
            Piece::Gap(_) => self.rows.gap(&lossy(text)),
            Piece::Sentence(sentence) => {
                let range = origin + sentence.range().start..origin + sentence.range().end;
                let moved = |span| stretch::moved(span, |offset: u64| origin + offset);
                self.rows.sentence(lossy(text).as_ref().into(), range, || sentence.dialog().map(moved));
            }
        }
        text.len() as u64
    }

    fn flush(&mut self) -> Result<()> {
        if !self.rows.written.is_empty() {
            let start = Instant::now();
            (self.write)(&self.rows.written)?;
            self.rows.written.clear();
            self.waiting += start.elapsed();
        }
        Ok(())
    }

    fn too_long(&self, offset: u64, limit: usize) -> Error {
        let cause = format!(
            "the sentence at offset {offset} is longer than the limit of {} MiB; \
             if each line is a paragraph, use --paragraphs line",
            limit >> 20
        );
        Error::at(self.path, cause)
    }
}

/// Text that has been read, of which only the start has been written.
#[derive(Default)]
struct Rest {
    text: Vec<u8>,
    /// The place of `text` in the input.
    offset: u64,
    /// How much of `text` has been written, and is there only as context.
    lead_in: usize,
    /// Why no more can be read. It waits for `text`, so that any number of threads give the same rows.
    failure: Option<Error>,
}
