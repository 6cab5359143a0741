//! Takes text from Python, and lets other threads run while it is read.

use pyo3::exceptions::{PyTypeError, PyUnicodeEncodeError};
use pyo3::marker::Ungil;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyBytes, PyString};

/// Less text than this takes about a microsecond to split, while getting the interpreter lock back
/// from a busy thread takes five milliseconds.
const DETACH_BYTES: usize = 2048;

/// The UTF-8 of a `str`, which errors call `name`.
///
/// Borrowing it instead would leave a copy cached in the caller's string for as long as that lives.
pub(crate) fn encode(text: &Bound<'_, PyAny>, name: impl std::fmt::Display) -> PyResult<PyBackedBytes> {
    let Ok(text) = text.cast::<PyString>() else {
        let advice = if text.is_instance_of::<PyBytes>() { "; decode it first" } else { "" };
        let found = text.get_type().name()?;
        return Err(PyTypeError::new_err(format!("{name} must be str, not {found}{advice}")));
    };
    let py = text.py();
    match text.encode_utf8() {
        Ok(bytes) => Ok(bytes.into()),
        Err(error) if error.is_instance_of::<PyUnicodeEncodeError>(py) => {
            error.value(py).setattr("reason", format!("{name} holds a lone surrogate"))?;
            Err(error)
        }
        Err(error) => Err(error),
    }
}

/// The UTF-8 of each `str` in an iterable.
pub(crate) fn encode_each(texts: &Bound<'_, PyAny>) -> PyResult<Vec<PyBackedBytes>> {
    if texts.is_instance_of::<PyString>() {
        return Err(PyTypeError::new_err("texts must be an iterable of str, not one str"));
    }
    texts
        .try_iter()?
        .enumerate()
        .map(|(index, text)| encode(&text?, format_args!("texts[{index}]")))
        .collect()
}

/// What [`encode`] gave, or a stretch of it between characters.
pub(crate) fn as_str(encoded: &[u8]) -> &str {
    simdutf8::basic::from_utf8(encoded).expect("Python's encoder gives UTF-8")
}

/// Does `work` on so many `bytes` of text, without the interpreter lock unless they are few.
pub(crate) fn detach<T: Ungil>(py: Python<'_>, bytes: usize, work: impl Ungil + FnOnce() -> T) -> T {
    if bytes < DETACH_BYTES { work() } else { py.detach(work) }
}
