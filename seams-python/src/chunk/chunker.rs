//! Chunks whole texts, documents and columns.

use std::sync::Arc;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};
use seams_chunk::Chunker;
use seams_text::Format;

use super::owned::Owned;
use super::result::{Chunk, Indexes, Meta, raise};
use super::stream::ChunkStream;
use crate::arrow::{self, ArrowColumn};
use crate::document::Parsed;
use crate::splitter::Splitter;
use crate::text::{Utf8, as_str};

/// What `seams.Chunker` calls.
#[pyclass(module = "seams._native", frozen)]
pub(crate) struct NativeChunker {
    owned: Arc<Owned>,
    options: Options,
}

/// From a `dict`.
#[derive(Clone, Copy, FromPyObject)]
#[pyo3(from_item_all)]
struct Options {
    max_size: usize,
    min_size: usize,
    overlap: usize,
    eager: bool,
    context: bool,
    prose: bool,
    body: bool,
}

#[pymethods]
impl NativeChunker {
    #[new]
    fn new(options: Options, size: &Bound<'_, PyAny>, splitter: &Splitter) -> PyResult<Self> {
        let Options { max_size, min_size, overlap, eager, context, prose, body } = options;
        let builder = Chunker::builder(max_size).min_size(min_size).overlap(overlap).eager(eager);
        let builder = builder.context(context).prose(prose).body(body);
        Ok(Self { owned: Arc::new(Owned::new(builder, size, splitter)?), options })
    }

    fn split<'py>(&self, text: &Bound<'py, PyAny>, format: &str) -> PyResult<Bound<'py, PyList>> {
        let (py, text, format) = (text.py(), Utf8::of(text, "text")?, parse_format(format)?);
        let chunks = self.owned.detach(py, text.len(), || {
            let (text, mut chunks) = (as_str(&text), Vec::new());
            self.each(text, format, |chunk, _| chunks.push(plain(text, chunk))).map(|()| chunks)
        })?;
        PyList::new(py, chunks.iter().map(|chunk| PyString::new(py, chunk)))
    }

    fn chunks(&self, text: &Bound<'_, PyAny>, format: &str) -> PyResult<Vec<Chunk>> {
        let (py, text, format) = (text.py(), Utf8::of(text, "text")?, parse_format(format)?);
        self.owned.detach(py, text.len(), || {
            let (text, mut indexes, mut chunks) = (as_str(&text), Indexes::default(), Vec::new());
            self.each(text, format, |chunk, meta| chunks.push(indexes.chunk(text, 0, chunk, meta)))
                .map(|()| chunks)
        })
    }

    fn document_chunks(&self, py: Python<'_>, parsed: &Parsed) -> PyResult<Vec<Chunk>> {
        let (document, chunker) = (&parsed.0, self.owned.for_document(&parsed.0));
        self.owned.detach(py, document.plain().len(), || {
            let (mut parts, mut indexes) = (document.parts().iter().peekable(), Indexes::default());
            let meta = Meta::of(document);
            let locate = |chunk: seams_chunk::Chunk<'_>| {
                let name = chunk.markup.as_ref().and_then(|markup| markup.part.as_ref());
                while parts.next_if(|part| Some(&part.name) != name).is_some() {
                    indexes = Indexes::default();
                }
                let source =
                    parts.peek().map_or(document.source(), |part| &document.source()[part.range.clone()]);
                indexes.chunk(source, 0, chunk, &meta)
            };
            let chunks: Result<Vec<_>, _> = chunker.document_chunks(document).collect();
            Ok(chunks.map_err(|error| raise(error, |offset| offset))?.into_iter().map(locate).collect())
        })
    }

    fn split_arrow(
        &self,
        column: &Bound<'_, PyAny>,
        format: &str,
        jobs: Option<isize>,
    ) -> PyResult<ArrowColumn> {
        let (format, jobs) =
            (parse_format(format)?, if self.owned.calls_python { jobs.or(Some(1)) } else { jobs });
        arrow::chunks(column, jobs, |text, take| self.each(text, format, |chunk, _| take(chunk.plain())))
    }

    fn stream(&self, format: &str) -> PyResult<ChunkStream> {
        match parse_format(format)? {
            Format::Html => Err(PyValueError::new_err("a stream's format must be 'text' or 'markdown'")),
            _ if self.options.body => Err(PyValueError::new_err("`body` needs a whole text, not a stream")),
            Format::Text if self.options.context => {
                Err(PyValueError::new_err("in a stream, `context` needs the format 'markdown'"))
            }
            format => Ok(ChunkStream::new(Arc::clone(&self.owned), format == Format::Markdown)),
        }
    }
}

impl NativeChunker {
    fn each(
        &self,
        text: &str,
        format: Format,
        mut take: impl FnMut(seams_chunk::Chunk<'_>, &Meta),
    ) -> PyResult<()> {
        let (Options { context, prose, body, .. }, none) = (self.options, Meta::default());
        let result = if format != Format::Text || context || body {
            let document = self.owned.parse(text, format)?;
            let (chunker, meta) = (self.owned.for_document(&document), Meta::of(&document));
            chunker.document_chunks(&document).try_for_each(|chunk| chunk.map(|it| take(it, &meta)))
        } else if prose {
            // In plain text, only a stream leaves out thoughts.
            let mut live = self.owned.for_text(text).stream();
            let steps = [live.push(text), live.finish()];
            steps
                .into_iter()
                .try_for_each(|chunks| chunks.map(|all| all.into_iter().for_each(|it| take(it, &none))))
        } else {
            self.owned.for_text(text).chunks(text).try_for_each(|chunk| chunk.map(|it| take(it, &none)))
        };
        result.map_err(|error| raise(error, |offset| Indexes::default().of(text, 0, offset)))
    }
}

/// What a reader sees of a chunk of `text`, with no copy if that is the text itself.
fn plain<'t>(text: &'t str, chunk: seams_chunk::Chunk<'_>) -> std::borrow::Cow<'t, str> {
    let range = chunk.range();
    chunk.markup.map_or_else(|| text[range].into(), |markup| markup.plain.into())
}

fn parse_format(name: &str) -> PyResult<Format> {
    let format = name.parse().ok().filter(|it| matches!(it, Format::Text | Format::Markdown | Format::Html));
    format.ok_or_else(|| {
        PyValueError::new_err(format!("format must be 'text', 'markdown' or 'html', not '{name}'"))
    })
}
