//! Takes text from Python, and lets other threads run while it is read.

use std::fmt::Display;
use std::ops::Deref;

use encoding_rs::mem::decode_latin1;
use pyo3::exceptions::{PyTypeError, PyUnicodeEncodeError};
use pyo3::intern;
use pyo3::marker::Ungil;
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use pyo3::types::{PyBytes, PyString};

/// A shorter text takes only microseconds, which repays neither a faster way to encode it nor
/// letting go of the interpreter lock: getting that back from a busy thread takes milliseconds.
const LONG: usize = 2048;

/// The UTF-8 of a `str`.
///
/// Only ASCII is borrowed, since CPython would keep the UTF-8 of any other string until that dies.
pub(crate) enum Utf8 {
    Ascii(PyBackedStr),
    Owned(Vec<u8>),
    Encoded(PyBackedBytes),
}

impl Utf8 {
    /// Errors call the text `name`.
    pub(crate) fn of(text: &Bound<'_, PyAny>, name: impl Display) -> PyResult<Self> {
        let py = text.py();
        let Ok(text) = text.cast::<PyString>() else {
            let advice = if text.is_instance_of::<PyBytes>() { "; decode it first" } else { "" };
            let found = text.get_type().name()?;
            return Err(PyTypeError::new_err(format!("{name} must be str, not {found}{advice}")));
        };
        // A subclass may have changed the methods that the faster ways call.
        if text.is_exact_instance_of::<PyString>() {
            if text.call_method0(intern!(py, "isascii"))?.is_truthy()? {
                return Ok(Self::Ascii(text.clone().try_into()?));
            }
            if text.len()? >= LONG
                && let Some(utf8) = by_way_of_latin1(text)
            {
                return Ok(Self::Owned(utf8.into()));
            }
        }
        match text.encode_utf8() {
            Ok(bytes) => Ok(Self::Encoded(bytes.into())),
            Err(error) if error.is_instance_of::<PyUnicodeEncodeError>(py) => {
                error.value(py).setattr("reason", format!("{name} holds a lone surrogate"))?;
                Err(error)
            }
            Err(error) => Err(error),
        }
    }

    /// The UTF-8 of each `str` in an iterable.
    pub(crate) fn of_each(texts: &Bound<'_, PyAny>) -> PyResult<Vec<Self>> {
        if texts.is_instance_of::<PyString>() {
            return Err(PyTypeError::new_err("texts must be an iterable of str, not one str"));
        }
        let numbered = texts.try_iter()?.enumerate();
        numbered.map(|(index, text)| Self::of(&text?, format_args!("texts[{index}]"))).collect()
    }
}

impl Deref for Utf8 {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::Ascii(text) => text.as_bytes(),
            Self::Owned(text) => text,
            Self::Encoded(text) => text,
        }
    }
}

/// CPython makes UTF-8 a character at a time, but Latin-1 by copying, if the string fits it.
fn by_way_of_latin1(text: &Bound<'_, PyString>) -> Option<String> {
    let latin1 = text.call_method1(intern!(text.py(), "encode"), ("latin-1",)).ok()?;
    Some(decode_latin1(latin1.extract().ok()?).into_owned())
}

/// Bytes that are known to be whole characters.
pub(crate) fn as_str(utf8: &[u8]) -> &str {
    simdutf8::basic::from_utf8(utf8).expect("a Python string's UTF-8 is cut only between characters")
}

/// Does `work` on so many `bytes` of text, without the interpreter lock unless they are few.
pub(crate) fn detach<T: Ungil>(py: Python<'_>, bytes: usize, work: impl Ungil + FnOnce() -> T) -> T {
    if bytes < LONG { work() } else { py.detach(work) }
}
