//! Chunks and their faults as Python sees them, with offsets in code points.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use seams_chunk::Error;
use seams_text::{Document, Kind};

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
    /// What its blocks are, headings aside, such as "code" or "cell". If they differ, it is "prose".
    #[pyo3(get)]
    kind: String,
    /// In a document, "front", "body" or "back".
    #[pyo3(get)]
    matter: Option<String>,
    /// The label of the page on which it starts, where pages are marked.
    #[pyo3(get)]
    page: Option<String>,
    meta: Meta,
}

/// A JSON object, which all the chunks of a document share. Plain text has none.
///
/// Any two are equal, since a stream gives the whole text's chunks but cannot know its title.
#[derive(Clone, Default, Eq)]
pub(super) struct Meta(Option<Arc<str>>);

impl Meta {
    pub(super) fn of(document: &Document<'_>) -> Self {
        Self(Some(serde_json::json!(document.metadata()).to_string().into()))
    }

    pub(super) fn of_live_markdown() -> Self {
        Self(Some("{}".into()))
    }
}

impl PartialEq for Meta {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Hash for Meta {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

#[pymethods]
impl Chunk {
    #[new]
    #[pyo3(
        signature = (
            text, start, end, size, cut, plain = None, headings = Vec::new(), part = None,
            kind = "prose".into(), matter = None, page = None, meta_json = None
        ),
        text_signature = "(text, start, end, size, cut, plain=None, headings=(), part=None, \
            kind='prose', matter=None, page=None, meta_json=None)"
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
        kind: String,
        matter: Option<String>,
        page: Option<String>,
        meta_json: Option<&str>,
    ) -> Self {
        let meta = Meta(meta_json.map(Arc::from));
        Self { text, start, end, size, cut, plain, headings, part, kind, matter, page, meta }
    }

    /// What to embed or speak: the text, less any markup.
    #[getter]
    fn plain(&self) -> &str {
        self.plain.as_ref().unwrap_or(&self.text)
    }

    /// The titles above all of it, outermost first.
    #[getter]
    fn headings<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, &self.headings)
    }

    /// Its document's title, and the fields of a YAML or TOML header. Comparisons ignore it.
    #[getter]
    fn meta<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        match &self.meta.0 {
            Some(json) => py.import("json")?.call_method1("loads", (&**json,)),
            None => Ok(PyDict::new(py).into_any()),
        }
    }

    /// Return its fields as `json.dumps` takes them, with the keys of a row of `seams chunk`.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let dict = PyDict::new(py);
        dict.set_item("start", self.start)?;
        dict.set_item("end", self.end)?;
        dict.set_item("text", &self.text)?;
        dict.set_item("size", self.size)?;
        dict.set_item("cut", &self.cut)?;
        dict.set_item("plain", self.plain())?;
        dict.set_item("kind", &self.kind)?;
        dict.set_item("headings", &self.headings)?;
        for (key, value) in [("matter", &self.matter), ("page", &self.page), ("part", &self.part)] {
            value.as_ref().map_or(Ok(()), |value| dict.set_item(key, value))?;
        }
        dict.set_item("meta", self.meta(py)?)?;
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
        let Self { text, start, end, size, cut, plain, headings, part, kind, matter, page, meta } = self;
        let fields =
            (text, start, end, size, cut, plain, headings, part, kind, matter, page, meta.0.as_deref());
        (py.get_type::<Self>(), fields).into_pyobject(py)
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

    pub(super) fn chunk(
        &mut self,
        text: &str,
        base: usize,
        chunk: seams_chunk::Chunk<'_>,
        meta: &Meta,
    ) -> Chunk {
        let (start, end) = (self.of(text, base, chunk.start), self.of(text, base, chunk.end));
        let kind = chunk.markup.as_ref().map_or(Kind::Prose, |it| it.kind).name().to_owned();
        let matter = meta.0.as_ref().and(chunk.markup.as_ref()).map(|it| it.matter.name().to_owned());
        let (plain, headings, page, part) =
            chunk.markup.map(|it| (Some(it.plain), it.headings, it.page, it.part)).unwrap_or_default();
        let (text, size, cut) = (chunk.text.into_owned(), chunk.size, chunk.cut.name().to_owned());
        Chunk { text, start, end, size, cut, plain, headings, part, kind, matter, page, meta: meta.clone() }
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
