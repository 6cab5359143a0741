//! Sentences and dialog as Python sees them, with offsets in code points.

use std::ops::Range;

use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};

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
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Dialog {
    /// The index in the whole text of the opening mark, or of the sentence if that is later.
    start: u64,
    /// The index past the closing mark, or past the sentence if that is sooner.
    end: u64,
    /// The spec's name for the pair, such as "double" or "round".
    pair: String,
}

#[pymethods]
impl Dialog {
    #[new]
    fn new(start: u64, end: u64, pair: String) -> Self {
        Self { start, end, pair }
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let pair = self.pair.as_str().into_pyobject(py)?.repr()?;
        Ok(format!("Dialog(start={}, end={}, pair={pair})", self.start, self.end))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (u64, u64, &str)) {
        (py.get_type::<Self>(), (self.start, self.end, &self.pair))
    }
}

impl Sentence {
    /// The sentence `text`, which is `start` code points into the whole. `spans` are bytes of `text`.
    pub(crate) fn locate<'p>(
        text: &str,
        start: u64,
        spans: impl Iterator<Item = (Range<usize>, &'p str)>,
    ) -> Self {
        let mut points = CodePoints::new(text.as_bytes());
        let dialog = spans
            .map(|(span, pair)| {
                Dialog::new(start + points.before(span.start), start + points.before(span.end), pair.into())
            })
            .collect();
        Self { text: text.into(), start, end: start + points.before(text.len()), dialog }
    }

    /// Every sentence of `text`.
    pub(crate) fn all(splitter: seams::Splitter<'_>, text: &str) -> Vec<Self> {
        let mut points = CodePoints::new(text.as_bytes());
        let locate = |sentence: seams::Sentence<'_>| {
            let at = sentence.range().start;
            let spans = sentence.dialog().map(|span| (span.start - at..span.end - at, span.pair));
            Self::locate(sentence.text(), points.before(at), spans)
        };
        splitter.sentences(text).map(locate).collect()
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
