//! Takes an input the way that suits it: as it arrives, as a document, or a record at a time.

use std::path::Path;

use seams_chunk::{Builder, Chunk, Chunker};
use seams_text::{Format as Markup, Input, Layout, Notice, Options, Reader, Records};
use seams_tools::OtherScript;

use super::mending::Mender;
use super::rows::{Format, Rows};
use crate::error::{Error, Result};
use crate::input::{self, TEXT_LIMIT};
use crate::report;
use crate::splitting::language_hint;

/// How the inputs of a run are chunked.
pub(crate) struct Chunking<'a> {
    /// Its limits have been checked.
    pub(crate) builder: Builder<'a>,
    pub(crate) reading: Options,
    pub(crate) field: &'a str,
    pub(crate) spec: &'a Path,
    pub(crate) format: Format,
    pub(crate) is_eager: bool,
}

impl Chunking<'_> {
    pub(crate) fn print(&self, path: &Path) -> Result<()> {
        let reading = self.reading.with_format(self.reading.format.resolve(path));
        let mut rows = Rows::new(self.format, path);
        let result = match (input::open(path, reading)?, reading.format) {
            (Input::Large(reader) | Input::Pipe(reader), Markup::Text) => {
                self.live(path, reader, false, &mut rows)
            }
            // Otherwise Markdown is read whole, so that links can be defined after their use.
            (Input::Pipe(reader), Markup::Markdown) if self.is_eager => {
                self.live(path, reader, true, &mut rows)
            }
            (input, Markup::Jsonl) => self.records(path, input, &mut rows),
            (Input::Whole(decoded), Markup::Text) => {
                decoded.notices.iter().for_each(|notice| input::show(path, notice));
                self.whole(path, decoded.bytes, &mut rows)
            }
            (input, _) => self.document(path, input, reading, &mut rows),
        };
        rows.flush().and(result)
    }

    /// The chunker for a text that starts with `sample`, about which it gives any hints.
    fn chunker(&self, path: &Path, sample: &[u8], is_plain: bool) -> Result<Chunker<'_>> {
        let layout = self.reading.paragraphs;
        Notice::of_layout(sample, layout).filter(|_| is_plain).inspect(|notice| input::show(path, notice));
        OtherScript::of(self.spec, sample).inspect(|hint| report::warning(path, hint));
        self.builder.clone().paragraphs(layout.resolve(sample)).build().map_err(Error::usage)
    }

    fn whole(&self, path: &Path, mut bytes: Vec<u8>, rows: &mut Rows) -> Result<()> {
        let (chunker, mut mender) = (self.chunker(path, &bytes, true)?, Mender::default());
        let text = mender.take(&mut bytes, true);
        chunker.chunks(&text).try_for_each(|chunk| write_mended(chunk, &mut mender, path, rows))
    }

    fn live(&self, path: &Path, mut reader: Reader<'_>, is_markdown: bool, rows: &mut Rows) -> Result<()> {
        let mut read = |bytes: &mut Vec<u8>| {
            let has_more = reader.read(bytes).map_err(|cause| Error::at(path, cause));
            reader.take_notices().iter().for_each(|notice| input::show(path, notice));
            has_more
        };
        let sample = if self.reading.paragraphs == Layout::Auto { Layout::SAMPLE_BYTES } else { 1 };
        let (mut bytes, mut has_more, mut mender) = (Vec::new(), true, Mender::default());
        while has_more && bytes.len() < sample {
            has_more = read(&mut bytes)?;
        }
        let chunker = self.chunker(path, &bytes, !is_markdown)?;
        let mut live = if is_markdown { chunker.markdown_stream() } else { chunker.stream() };
        loop {
            let pushed = live.push(&mender.take(&mut bytes, !has_more));
            for found in [pushed].into_iter().chain((!has_more).then(|| live.finish())) {
                let chunks = found.map_err(|cause| fault(cause, &mender, path))?;
                chunks.into_iter().try_for_each(|chunk| write_mended(Ok(chunk), &mut mender, path, rows))?;
            }
            rows.flush()?;
            if !has_more {
                return Ok(());
            } else if live.pending().len() > TEXT_LIMIT {
                return Err(Error::at(
                    path,
                    format!("a chunk is over the limit of {} MiB", TEXT_LIMIT >> 20),
                ));
            }
            has_more = read(&mut bytes)?;
        }
    }

    fn document(&self, path: &Path, input: Input<'_>, reading: Options, rows: &mut Rows) -> Result<()> {
        let document = input::document(path, input, reading)?;
        document
            .language()
            .and_then(|tag| language_hint(self.spec, tag))
            .inspect(|hint| report::warning(path, hint));
        let chunker = self.chunker(path, document.plain().as_bytes(), false)?;
        chunker
            .document_chunks(&document)
            .try_for_each(|chunk| rows.write(&chunk.map_err(|it| Error::at(path, it))?))
    }

    /// A bad record is named, and the rest go on.
    fn records(&self, path: &Path, input: Input<'_>, rows: &mut Rows) -> Result<()> {
        let chunker =
            self.builder.clone().paragraphs(self.reading.paragraphs).build().map_err(Error::usage)?;
        let mut result = Ok(());
        let mut name = |fault: String| {
            report::error(&Error::at(path, fault));
            result = Err(Error::Reported);
        };
        for lot in Records::new(input).map_err(|cause| Error::at(path, cause))? {
            let lot = lot.map_err(|cause| Error::at(path, cause))?;
            lot.notices.iter().for_each(|notice| input::show(path, notice));
            for record in lot.texts(self.field) {
                let Ok((number, text)) = record.map_err(|bad| name(bad.to_string())) else { continue };
                rows.begin_record(number);
                for chunk in chunker.chunks(&text) {
                    match chunk {
                        Ok(chunk) => rows.write(&chunk)?,
                        Err(cause) => name(format!("record {number}: {cause}")),
                    }
                }
            }
            rows.flush()?;
        }
        result
    }
}

fn write_mended(
    chunk: Result<Chunk<'_>, seams_chunk::Error>,
    mender: &mut Mender,
    path: &Path,
    rows: &mut Rows,
) -> Result<()> {
    let mut chunk = chunk.map_err(|cause| fault(cause, mender, path))?;
    mender.pass(chunk.start);
    (chunk.start, chunk.end) = (mender.trace(chunk.start), mender.trace(chunk.end));
    rows.write(&chunk)
}

fn fault(mut cause: seams_chunk::Error, mender: &Mender, path: &Path) -> Error {
    if let seams_chunk::Error::Grapheme { offset, .. } = &mut cause {
        *offset = mender.trace(*offset);
    }
    Error::at(path, cause)
}
