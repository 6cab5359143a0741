//! Chunks and their faults as Python sees them, with offsets in code points.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use seams_chunk::Error;

/// One chunk. `whole[chunk.start:chunk.end] == chunk.text`.
#[pyclass(module = "seams", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Chunk {
    /// The chunk, exactly as it stands in the source.
    #[pyo3(get)]
    text: String,
    /// The index in the source of its first character.
    #[pyo3(get)]
    start: usize,
    /// The index past its last character.
    #[pyo3(get)]
    end: usize,
    /// The size of `plain`, as the chunker measures it.
    #[pyo3(get)]
    size: usize,
    /// The level at which it ended, such as "paragraph", "sentence" or "clause".
    #[pyo3(get)]
    cut: String,
    /// Only with markup.
    plain: Option<String>,
    headings: Vec<String>,
    /// In an EPUB book, the name of the file that its offsets are into.
    #[pyo3(get)]
    part: Option<String>,
}

#[pymethods]
impl Chunk {
    #[new]
    #[pyo3(
        signature = (text, start, end, size, cut, plain = None, headings = Vec::new(), part = None),
        text_signature = "(text, start, end, size, cut, plain=None, headings=(), part=None)"
    )]
    #[expect(clippy::too_many_arguments, reason = "pickles need every field")]
    fn new(
        text: String,
        start: usize,
        end: usize,
        size: usize,
        cut: String,
        plain: Option<String>,
        headings: Vec<String>,
        part: Option<String>,
    ) -> Self {
        Self { text, start, end, size, cut, plain, headings, part }
    }

    /// What a reader sees: the text, less any markup.
    #[getter]
    fn plain(&self) -> &str {
        self.plain.as_ref().unwrap_or(&self.text)
    }

    /// The titles above it, outermost first. Plain text has none.
    #[getter]
    fn headings<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, &self.headings)
    }

    /// Return its fields as `json.dumps` takes them, with the keys of a row of `seams chunk`.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let dict = PyDict::new(py);
        dict.set_item("start", self.start)?;
        dict.set_item("end", self.end)?;
        dict.set_item("text", &self.text)?;
        dict.set_item("size", self.size)?;
        dict.set_item("cut", &self.cut)?;
        if let Some(plain) = &self.plain {
            dict.set_item("plain", plain)?;
            dict.set_item("headings", &self.headings)?;
        }
        self.part.as_ref().map_or(Ok(()), |part| dict.set_item("part", part))?;
        Ok(dict)
    }

    fn __str__(&self) -> &str {
        &self.text
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let (text, Self { start, end, size, cut, .. }) =
            (self.text.as_str().into_pyobject(py)?.repr()?, self);
        Ok(format!("Chunk(text={text}, start={start}, end={end}, size={size}, cut='{cut}')"))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let Self { text, start, end, size, cut, plain, headings, part } = self;
        (py.get_type::<Self>(), (text, start, end, size, cut, plain, headings, part)).into_pyobject(py)
    }
}

/// Turns offsets in a text into indexes, by counting on from the last one.
#[derive(Default)]
pub(super) struct Indexes {
    pub(super) offset: usize,
    pub(super) index: usize,
}

impl Indexes {
    /// `text` starts at the offset `base`, which is not past `offset` or the last one.
    pub(super) fn of(&mut self, text: &str, base: usize, offset: usize) -> usize {
        let count = |from: usize, to: usize| bytecount::num_chars(&text.as_bytes()[from - base..to - base]);
        match offset >= self.offset {
            true => self.index += count(self.offset, offset),
            false => self.index -= count(offset, self.offset),
        }
        self.offset = offset;
        self.index
    }

    pub(super) fn chunk(&mut self, text: &str, base: usize, chunk: seams_chunk::Chunk<'_>) -> Chunk {
        let start = self.of(text, base, chunk.start);
        let (plain, headings, part) = match chunk.markup {
            Some(markup) => (Some(markup.plain), markup.headings, markup.part),
            None => (None, Vec::new(), None),
        };
        let (end, cut) = (self.of(text, base, chunk.end), chunk.cut.name().to_owned());
        Chunk { text: chunk.text.into_owned(), start, end, size: chunk.size, cut, plain, headings, part }
    }
}

/// What the size function raised, or else a `ValueError`. `index` turns an offset into an index.
pub(super) fn raise(mut error: Error, index: impl FnOnce(usize) -> usize) -> PyErr {
    if let Error::Grapheme { offset, .. } = &mut error {
        *offset = index(*offset);
    }
    match error {
        Error::Size(cause) => {
            cause.downcast().map_or_else(|it| PyValueError::new_err(it.to_string()), |it| *it)
        }
        other => PyValueError::new_err(other.to_string()),
    }
}
