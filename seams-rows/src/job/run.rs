//! Chooses how an input is split, and does so.

use std::io::Write;
use std::ops::Range;
use std::path::Path;
use std::time::{Duration, Instant};

use fearless_simd::{Level, dispatch};
use seams::Piece;
use seams_text::{Document, Input, Kind, Layout, Reader, Records, Stream};

use super::batches::{Batches, Rest, Spares};
use super::found::{Found, LOT};
use super::outlet::Outlet;
use super::sample::Sample;
use super::stretch::{Stretch, lossy};
use super::{records, relay};
use crate::error::{Error, MOST_SPANS, Warning};
use crate::rows::{Cursor, Format, Rows, Tally, Trail};
use crate::settings::Settings;

/// The longest sentence that is held from a pipe.
const PIPE_SENTENCE_LIMIT: usize = 8 << 20;
/// The longest sentence that is held from a file.
const FILE_SENTENCE_LIMIT: usize = 256 << 20;
/// Rows are passed on in lots that are worth a system call and still fit the cache.
const FLUSH_BYTES: usize = 128 << 10;

/// The splitting of one input.
pub struct Job<'a> {
    settings: Settings<'a>,
    path: &'a Path,
    rows: Rows,
    sample: Sample,
    outlet: Outlet<'a>,
}

/// What a job found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Outcome {
    /// How many rows it wrote, or would have.
    pub sentences: u64,
    /// How many records of JSON lines gave no text.
    pub bad_records: u64,
    /// The language that a document declares.
    pub language: Option<String>,
    /// The first few kilobytes of the text, from which to tell its script. JSON lines have none.
    pub opening: Vec<u8>,
    /// The statistics, if they were asked for.
    pub tally: Option<Tally>,
    /// The time taken, less that spent reading and writing.
    pub splitting: Duration,
}

impl<'a> Job<'a> {
    /// A job whose rows call their input `path`. They go to `output` in large lots, and before each wait for a pipe.
    pub fn new(
        settings: Settings<'a>,
        path: &'a Path,
        output: &'a mut dyn Write,
        warn: &'a mut dyn FnMut(Warning),
    ) -> Self {
        let rows =
            Rows::new(settings.format, settings.has_record_column, path, Cursor::new(settings.layout()));
        Self {
            settings,
            path,
            rows,
            sample: Sample::new(settings.layout()),
            outlet: Outlet::new(output, warn),
        }
    }

    /// Keeps statistics in `tally`.
    #[must_use]
    pub fn with_tally(mut self, tally: Tally) -> Self {
        self.rows.tally = Some(tally);
        self
    }

    /// Splits `input`. Only a large file, or JSON lines, has work for more than one of the `threads`.
    ///
    /// # Errors
    ///
    /// If reading or writing fails, or a sentence or a document is over a limit.
    pub fn run(mut self, input: Input<'_>, threads: usize) -> Result<Outcome, Error> {
        use seams_text::Format::{Auto, Jsonl, Text};

        let (start, mut outcome) = (Instant::now(), Outcome::default());
        match (input, self.settings.reading.format) {
            (Input::Whole(decoded), Text | Auto) => {
                self.outlet.notify(decoded.notices);
                self.whole(&decoded.bytes)?;
            }
            (Input::Pipe(mut reader), Text | Auto) => {
                let rest = self.settle_layout(&mut reader);
                self.stream(reader, rest, PIPE_SENTENCE_LIMIT)?;
            }
            (Input::Large(reader), Text | Auto) => self.large(reader, threads)?,
            (input, Jsonl) => {
                let (records, of) = (Records::new(input)?, (self.settings, self.path));
                outcome.bad_records = records::run(records, of, &mut self.rows, &mut self.outlet, threads)?;
            }
            (input, _) => outcome.language = self.document(input)?,
        }
        self.outlet.notify(self.sample.judge());
        outcome.opening = self.sample.opening;
        let splitting = start.elapsed().saturating_sub(self.outlet.waiting);
        Ok(Outcome { sentences: self.rows.cursor.sentences, tally: self.rows.tally, splitting, ..outcome })
    }

    fn begin(&mut self, text: &[u8]) {
        self.settings = self.settings.for_text(text);
        self.rows.cursor = Cursor::new(self.settings.layout());
    }

    /// Reads as much as it takes to tell the layout.
    fn settle_layout(&mut self, reader: &mut Reader<'_>) -> Rest {
        let mut rest = Rest::default();
        while self.settings.layout() == Layout::Auto
            && rest.text.len() < Layout::SAMPLE_BYTES
            && reader.read(&mut rest.text).map_err(|cause| rest.failure = Some(cause)) == Ok(true)
        {}
        self.begin(&rest.text);
        rest
    }

    fn whole(&mut self, text: &[u8]) -> Result<(), Error> {
        self.outlet.notify(self.sample.add(text));
        self.begin(text);
        self.held(text, 0, 0..text.len())
    }

    /// Writes the sentences that start in `own`, of a text that is at `offset` in the input.
    fn held(&mut self, text: &[u8], offset: u64, own: Range<usize>) -> Result<(), Error> {
        let view = self.settings.layout().view_bytes(text);
        let mut sentences = self.settings.splitter.sentences(&*view);
        if self.rows.only_counts() {
            self.rows.cursor.sentences +=
                sentences.filter(|it| own.contains(&it.range().start)).count() as u64;
            return Ok(());
        }
        let (mut stretch, mut found) =
            (Stretch::new(text, offset, own.start), Found::new(self.settings.format));
        while found.refill(&mut sentences, &own, LOT) {
            stretch.write(&found, &mut self.rows);
            if self.rows.written.len() >= FLUSH_BYTES {
                self.outlet.flush(&mut self.rows)?;
            }
        }
        self.rows.gap(&stretch.gap_before(own.end));
        self.outlet.flush(&mut self.rows)
    }

    /// Returns the language that it declares.
    fn document(&mut self, input: Input<'_>) -> Result<Option<String>, Error> {
        let (document, mut trail) = (Document::read(input, self.settings.reading)?, Trail::default());
        self.outlet.notify(document.notices().iter().cloned());
        self.sample.keep_opening(document.plain().as_bytes());
        for sentence in document.sentences(self.settings.splitter) {
            if !self.settings.is_prose_only || sentence.kind() != Kind::Code {
                self.rows.marked_up(&document, &sentence, &mut trail);
            }
            if self.rows.written.len() >= FLUSH_BYTES {
                self.outlet.flush(&mut self.rows)?;
            }
        }
        self.outlet.flush(&mut self.rows)?;
        Ok(document.language().map(Into::into))
    }

    fn large(&mut self, mut reader: Reader<'_>, threads: usize) -> Result<(), Error> {
        let (rest, spares) = (self.settle_layout(&mut reader), Spares::default());
        self.outlet.notify(reader.take_notices());
        let mut batches = Batches::new(self.settings, &mut reader, rest, &spares);
        if threads > 1 && self.rows.tally.is_none() {
            let Self { settings, path, rows, sample, outlet } = self;
            relay::run(&mut batches, (*settings, path), rows.cursor, threads, |batch, written| {
                outlet.notify(batch.notices.iter().cloned().chain(sample.add(&batch.text)));
                rows.cursor = written.cursor;
                outlet.flush(written)
            })?;
        } else {
            while let Some(batch) = self.outlet.wait_for(|| batches.next()) {
                self.outlet.notify(batch.notices.into_iter().chain(self.sample.add(&batch.text)));
                self.held(&batch.text, batch.offset, batch.own)?;
                spares.keep(batch.text);
            }
        }
        let rest = batches.rest;
        self.stream(reader, rest, FILE_SENTENCE_LIMIT)
    }

    /// Splits `rest` and then all that `reader` has. Rows go out before each wait for more.
    fn stream(&mut self, mut reader: Reader<'_>, rest: Rest, limit: usize) -> Result<(), Error> {
        let stream = Stream::new(self.settings.splitter, self.settings.layout());
        let mut stream =
            if self.settings.format == Some(Format::Jsonl) { stream } else { stream.without_dialog() };
        let (mut chunk, mut offset) = (rest.text, rest.offset);
        let first_new = rest.offset + rest.lead_in as u64;
        let mut has_more = true;
        loop {
            self.outlet.notify(reader.take_notices().into_iter().chain(self.sample.add(&chunk)));
            stream.push(&chunk);
            if !has_more {
                stream.finish();
            }
            while let Some((text, piece)) = stream.next_piece() {
                if offset >= first_new {
                    self.piece(text, &piece, rest.offset);
                }
                offset += text.len() as u64;
            }
            self.outlet.flush(&mut self.rows)?;
            match rest.failure {
                _ if !has_more => return Ok(()),
                Some(failure) => return Err(failure.into()),
                None if stream.held() > limit => return Err(Error::LongSentence { offset, limit }),
                // Those of one chunk's finished sentences are still among them.
                None if stream.held_spans() > MOST_SPANS + chunk.len() => {
                    return Err(Error::ManySpans { offset });
                }
                None => chunk.clear(),
            }
            has_more = self.outlet.wait_for(|| reader.read(&mut chunk))?;
        }
    }

    /// Writes a piece of a stream that began at `origin`.
    fn piece(&mut self, text: &[u8], piece: &Piece<'_>, origin: u64) {
        match piece {
            _ if self.rows.only_counts() => {
                self.rows.cursor.sentences += u64::from(matches!(piece, Piece::Sentence(_)));
            }
            Piece::Gap(_) => self.rows.gap(&lossy(text)),
            Piece::Sentence(sentence) => {
                let range = origin + sentence.range().start..origin + sentence.range().end;
                let dialog = sentence.dialog().map(|span| span.moved(origin + span.start, origin + span.end));
                let text = lossy(text);
                dispatch!(Level::new(), simd => self.rows.sentence(simd, text.as_ref().into(), range, dialog));
            }
        }
    }
}
