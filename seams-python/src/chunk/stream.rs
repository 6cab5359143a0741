//! Chunks text that arrives piece by piece.

use std::sync::Arc;

use pyo3::prelude::*;
use seams_chunk::{ChunkStream as Live, Error};

use super::owned::Owned;
use super::result::{Chunk, Indexes, Meta, raise};
use crate::text::{Utf8, as_str};

self_cell::self_cell! {
    struct Running {
        owner: Arc<Owned>,
        #[not_covariant]
        dependent: Live,
    }
}

type Found = Result<Vec<seams_chunk::Chunk<'static>>, Error>;

/// Chunks text as a model writes it. Get one from `Chunker.stream()`.
///
/// Without `flush` or `pause`, the chunks are those of the whole text, however it is pushed. If the size
/// function raises, nothing is lost, and the next call tries again. Use it from one thread at a time.
#[pyclass(module = "seams")]
pub(crate) struct ChunkStream {
    running: Running,
    /// The text from the offset `base` on, in which indexes are counted.
    text: String,
    base: usize,
    indexes: Indexes,
    meta: Meta,
}

#[pymethods]
impl ChunkStream {
    /// Take the next piece of the text, and return the chunks that it makes sure.
    fn push(&mut self, piece: &Bound<'_, PyAny>) -> PyResult<Vec<Chunk>> {
        let (py, piece) = (piece.py(), Utf8::of(piece, "piece")?);
        self.text.push_str(as_str(&piece));
        self.run(py, piece.len(), |live| live.push(as_str(&piece)))
    }

    /// Return all that is pending as chunks. The text goes on, and an open quotation stays open.
    fn flush(&mut self, py: Python<'_>) -> PyResult<Vec<Chunk>> {
        self.run(py, self.text.len(), |live| live.flush())
    }

    /// Flush as at a timeout: a last word or number that may be unfinished still waits.
    fn pause(&mut self, py: Python<'_>) -> PyResult<Vec<Chunk>> {
        self.run(py, self.text.len(), |live| live.pause())
    }

    /// End the text, and return the chunks that are left.
    ///
    /// What is pushed next is a new text, whose offsets go on from this one's.
    fn finish(&mut self, py: Python<'_>) -> PyResult<Vec<Chunk>> {
        self.run(py, self.text.len(), |live| live.finish())
    }

    /// What has been pushed and is in no chunk yet.
    #[getter]
    fn pending(&self) -> String {
        self.running.with_dependent(|_, live| live.pending().to_owned())
    }
}

impl ChunkStream {
    pub(super) fn new(owned: Arc<Owned>, is_markdown: bool) -> Self {
        let running = Running::new(owned, |owned| match is_markdown {
            true => owned.for_stream().markdown_stream(),
            false => owned.for_stream().stream(),
        });
        let meta = if is_markdown { Meta::of_live_markdown() } else { Meta::default() };
        Self { running, text: String::new(), base: 0, indexes: Indexes::default(), meta }
    }

    fn run(
        &mut self,
        py: Python<'_>,
        bytes: usize,
        step: impl FnOnce(&mut Live<'_>) -> Found + Send,
    ) -> PyResult<Vec<Chunk>> {
        let Self { running, text, base, indexes, meta } = self;
        let found = running.with_dependent_mut(|owned, live| owned.detach(py, bytes, || step(live)));
        let found = found.map_err(|error| raise(error, |offset| indexes.of(text, *base, offset)))?;
        // An overlap reaches no further back than the start of the last chunk.
        let needed = found.last().map(|last| last.start);
        let chunks = found.into_iter().map(|chunk| indexes.chunk(text, *base, chunk, meta)).collect();
        if let Some(needed) = needed {
            text.drain(..needed - *base);
            *base = needed;
        }
        Ok(chunks)
    }
}
