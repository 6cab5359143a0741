//! Sentences and dialog as Python sees them, with offsets in code points.

use std::hash::{Hash, Hasher};

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple, PyType};
use seams_text::Layout;

/// One sentence. `whole[sentence.start:sentence.end] == sentence.text`.
#[pyclass(module = "seams", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Sentence {
    /// The sentence, exactly as it stands in the text.
    #[pyo3(get)]
    text: String,
    /// The index in the whole text of its first character.
    #[pyo3(get)]
    start: u64,
    /// The index past its last character.
    #[pyo3(get)]
    end: u64,
    dialog: Vec<Dialog>,
}

#[pymethods]
impl Sentence {
    #[new]
    fn new(text: String, start: u64, end: u64, dialog: Vec<Dialog>) -> Self {
        Self { text, start, end, dialog }
    }

    /// Its outermost pairs, such as quotes and brackets, in order.
    #[getter]
    fn dialog<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.dialog.iter().cloned())
    }

    /// Return its fields, as a row of `seams split --format jsonl` has them.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (row, dialog) = (PyDict::new(py), self.dialog.iter().map(|span| span.to_dict(py)));
        row.set_item("start", self.start)?;
        row.set_item("end", self.end)?;
        row.set_item("text", &self.text)?;
        row.set_item("dialog", dialog.collect::<PyResult<Vec<_>>>()?)?;
        Ok(row)
    }

    fn __str__(&self) -> &str {
        &self.text
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let (text, dialog) = (self.text.as_str().into_pyobject(py)?.repr()?, self.dialog(py)?.repr()?);
        Ok(format!("Sentence(text={text}, start={}, end={}, dialog={dialog})", self.start, self.end))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (&str, u64, u64, Vec<Dialog>)) {
        (py.get_type::<Self>(), (&self.text, self.start, self.end, self.dialog.clone()))
    }
}

/// A stretch of a sentence that is inside a pair of marks, the marks included.
#[pyclass(module = "seams", frozen, eq, hash, get_all, from_py_object)]
#[derive(Clone, Eq)]
pub(crate) struct Dialog {
    /// The index in the whole text of the opening mark, or of the sentence if that is later.
    start: u64,
    /// The index past the closing mark, or past the sentence if that is sooner.
    end: u64,
    /// The spec's name for the pair, such as "double" or "round".
    pair: String,
    /// One of "speech", "quoted" and "aside", or None if the spec does not say.
    role: Option<String>,
    /// Whether it ends with its paragraph, unclosed, and runs on in the next.
    continues: bool,
}

/// By place and pair alone, so that a span equals one that is made or stored with only those.
impl PartialEq for Dialog {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Hash for Dialog {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

impl Dialog {
    /// `span` has its offsets in code points.
    pub(crate) fn of(span: seams::Dialog<'_, u64>) -> Self {
        Self::new(
            span.start,
            span.end,
            span.pair.into(),
            span.role.map(|role| role.name().into()),
            span.continues,
        )
    }

    fn identity(&self) -> (u64, u64, &str) {
        (self.start, self.end, &self.pair)
    }
}

#[pymethods]
impl Dialog {
    #[new]
    #[pyo3(signature = (start, end, pair, role = None, continues = false))]
    fn new(start: u64, end: u64, pair: String, role: Option<String>, continues: bool) -> Self {
        Self { start, end, pair, role, continues }
    }

    /// Return its fields, as a row of `seams split --format jsonl` has them.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let row = PyDict::new(py);
        row.set_item("start", self.start)?;
        row.set_item("end", self.end)?;
        row.set_item("pair", &self.pair)?;
        row.set_item("role", &self.role)?;
        row.set_item("continues", self.continues)?;
        Ok(row)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let pair = self.pair.as_str().into_pyobject(py)?.repr()?;
        Ok(format!("Dialog(start={}, end={}, pair={pair})", self.start, self.end))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (py.get_type::<Self>(), (self.start, self.end, &self.pair, &self.role, self.continues))
            .into_pyobject(py)
    }
}

impl Sentence {
    /// The sentence `text`, which is `start` code points into the whole. `spans` are bytes of `text`.
    pub(crate) fn locate<'p>(text: &str, start: u64, spans: impl Iterator<Item = seams::Dialog<'p>>) -> Self {
        let mut points = CodePoints::new(text.as_bytes());
        let dialog = spans
            .map(|span| {
                Dialog::of(span.moved(start + points.before(span.start), start + points.before(span.end)))
            })
            .collect();
        Self { text: text.into(), start, end: start + points.before(text.len()), dialog }
    }

    /// Every sentence of `text`.
    pub(crate) fn all(splitter: seams::Splitter<'_>, layout: Layout, text: &str) -> Vec<Self> {
        let layout = layout.resolve(text);
        let mut points = CodePoints::new(text.as_bytes());
        let locate = |sentence: seams::Sentence<'_>| {
            let at = sentence.range().start;
            let spans = sentence.dialog().map(|span| span.moved(span.start - at, span.end - at));
            Self::locate(&text[sentence.range()], points.before(at), spans)
        };
        layout.splitter(splitter).sentences(&*layout.view(text)).map(locate).collect()
    }
}

/// Turns byte offsets into code points, in time linear in the text if they come in order.
pub(crate) struct CodePoints<'t> {
    text: &'t [u8],
    offset: usize,
    count: usize,
}

impl<'t> CodePoints<'t> {
    pub(crate) fn new(text: &'t [u8]) -> Self {
        Self { text, offset: 0, count: 0 }
    }

    /// How many code points come before a byte offset.
    pub(crate) fn before(&mut self, offset: usize) -> u64 {
        if offset >= self.offset {
            self.count += bytecount::num_chars(&self.text[self.offset..offset]);
        } else {
            self.count -= bytecount::num_chars(&self.text[offset..self.offset]);
        }
        self.offset = offset;
        self.count as u64
    }
}
