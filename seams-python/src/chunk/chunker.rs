//! Chunks whole texts, documents and columns.

use std::sync::Arc;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};
use seams_chunk::{Chunker, Error};
use seams_text::{Document, Format};

use super::owned::Owned;
use super::result::{Chunk, Indexes, raise};
use super::stream::ChunkStream;
use crate::arrow::{self, ArrowColumn};
use crate::document::Parsed;
use crate::splitter::Splitter;
use crate::text::{Utf8, as_str};

/// What `seams.Chunker` calls.
#[pyclass(module = "seams._native", frozen)]
pub(crate) struct NativeChunker(Arc<Owned>);

#[pymethods]
impl NativeChunker {
    #[new]
    fn new(
        max_size: usize,
        min_size: usize,
        overlap: usize,
        eager: bool,
        size: &Bound<'_, PyAny>,
        splitter: &Splitter,
    ) -> PyResult<Self> {
        let builder = Chunker::builder(max_size).min_size(min_size).overlap(overlap).eager(eager);
        Ok(Self(Arc::new(Owned::new(builder, size, splitter)?)))
    }

    fn split<'py>(&self, text: &Bound<'py, PyAny>, format: &str) -> PyResult<Bound<'py, PyList>> {
        let (py, text, format) = (text.py(), Utf8::of(text, "text")?, parse_format(format)?);
        let chunks = self.0.detach(py, text.len(), || {
            let (text, mut chunks) = (as_str(&text), Vec::new());
            self.each(text, format, |chunk| chunks.push(plain(text, chunk))).map(|()| chunks)
        })?;
        PyList::new(py, chunks.iter().map(|chunk| PyString::new(py, chunk)))
    }

    fn chunks(&self, text: &Bound<'_, PyAny>, format: &str) -> PyResult<Vec<Chunk>> {
        let (py, text, format) = (text.py(), Utf8::of(text, "text")?, parse_format(format)?);
        self.0.detach(py, text.len(), || {
            let (text, mut indexes, mut chunks) = (as_str(&text), Indexes::default(), Vec::new());
            self.each(text, format, |chunk| chunks.push(indexes.chunk(text, 0, chunk))).map(|()| chunks)
        })
    }

    fn document_chunks(&self, py: Python<'_>, parsed: &Parsed) -> PyResult<Vec<Chunk>> {
        let (document, chunker) = (&parsed.0, self.0.for_document(&parsed.0));
        self.0.detach(py, document.plain().len(), || {
            let (mut parts, mut indexes) = (document.parts().iter().peekable(), Indexes::default());
            let locate = |chunk: seams_chunk::Chunk<'_>| {
                let name = chunk.markup.as_ref().and_then(|markup| markup.part.as_ref());
                while parts.next_if(|part| Some(&part.name) != name).is_some() {
                    indexes = Indexes::default();
                }
                let source =
                    parts.peek().map_or(document.source(), |part| &document.source()[part.range.clone()]);
                indexes.chunk(source, 0, chunk)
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
            (parse_format(format)?, if self.0.calls_python { jobs.or(Some(1)) } else { jobs });
        arrow::chunks(column, jobs, |text, take| self.each(text, format, |chunk| take(chunk.plain())))
    }

    fn stream(&self, format: &str) -> PyResult<ChunkStream> {
        match parse_format(format)? {
            Format::Html => Err(PyValueError::new_err("a stream's format must be 'text' or 'markdown'")),
            format => Ok(ChunkStream::new(Arc::clone(&self.0), format == Format::Markdown)),
        }
    }
}

impl NativeChunker {
    fn each(&self, text: &str, format: Format, mut take: impl FnMut(seams_chunk::Chunk<'_>)) -> PyResult<()> {
        let take = |chunk: Result<seams_chunk::Chunk<'_>, Error>| chunk.map(&mut take);
        let result = match format {
            Format::Text => self.0.for_text(text).chunks(text).try_for_each(take),
            _ => {
                let document =
                    Document::parse(text, format).map_err(|it| PyValueError::new_err(format!("{it:#}")))?;
                self.0.for_document(&document).document_chunks(&document).try_for_each(take)
            }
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
