//! A dialog span as Python sees it, with offsets in code points.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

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

    /// Whether `span` differs from this only in its place.
    pub(crate) fn is_like<T>(&self, span: &seams::Dialog<'_, T>) -> bool {
        self.continues == span.continues
            && self.pair == span.pair
            && self.role.as_deref() == span.role.map(|role| role.name())
    }

    pub(crate) fn place(&self) -> Range<u64> {
        self.start..self.end
    }

    pub(crate) fn moved(&self, Range { start, end }: Range<u64>) -> Self {
        Self { start, end, ..self.clone() }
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
    pub(crate) fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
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
