//! Reads files as the command line does, for `seams.read_text` and `seams.read_records`.

use std::fmt::Display;
use std::io::Cursor;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use pyo3::exceptions::{PyLookupError, PyOSError, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use seams_text::{BadRecords, Error, Format, Input, Options, TEXT_LIMIT};

pyo3::create_exception!(
    seams,
    ReadError,
    PyValueError,
    "A file is not text, is damaged or protected, or is over a limit."
);

/// A file's path, or its contents.
#[derive(FromPyObject)]
pub(crate) enum Source {
    Contents(PyBackedBytes),
    Path(PathBuf),
}

impl Source {
    pub(crate) fn open(&self, options: Options) -> Result<Input<'static>, Error> {
        match self {
            Self::Contents(bytes) => Input::file(Cursor::new(bytes.to_vec()), bytes.len() as u64, options),
            Self::Path(path) => Input::open(path, options),
        }
    }

    pub(crate) fn error(&self, error: Error) -> PyErr {
        let path = if let Self::Path(path) = self { Some(path) } else { None };
        match (error, path) {
            // From these arguments Python makes the right subclass, such as `FileNotFoundError`.
            (Error::Io(cause), Some(path)) if cause.raw_os_error().is_some() => PyOSError::new_err((
                cause.raw_os_error(),
                cause.kind().to_string(),
                path.as_os_str().to_owned(),
            )),
            (error, Some(path)) => ReadError::new_err(format!("{path:?}: {error:#}")),
            (error, None) => ReadError::new_err(worded(error)),
        }
    }
}

/// A notice or an error, with its remedy as a keyword argument.
pub(crate) fn worded(message: impl Display) -> String {
    format!("{message:#}")
}

pub(crate) fn value_error(error: impl Display) -> PyErr {
    PyValueError::new_err(worded(error))
}

pub(crate) fn options(encoding: Option<&str>) -> PyResult<Options> {
    let find = |label| {
        seams_text::encoding_for_label(label)
            .ok_or_else(|| PyLookupError::new_err(format!("unknown encoding: {label:?}")))
    };
    Ok(Options::default().with_encoding(encoding.map(find).transpose()?))
}

/// The text of a file, and what is noticed in it.
#[pyfunction]
pub(crate) fn decode(
    py: Python<'_>,
    source: Source,
    encoding: Option<&str>,
) -> PyResult<(String, Vec<String>)> {
    let options = options(encoding)?;
    py.detach(|| {
        let decoded = source.open(options).and_then(|input| input.decode(TEXT_LIMIT));
        let decoded = decoded.map_err(|error| source.error(error))?;
        let notices = decoded.notices.iter().map(worded).collect();
        Ok((decoded.into_string(), notices))
    })
}

/// Some records, each with its number, and what is noticed in them.
type Lot = (Vec<(u64, String)>, Vec<String>);

/// The records of JSON lines, a lot at a time.
#[pyclass(module = "seams._native", frozen)]
pub(crate) struct Records {
    source: Source,
    lots: Mutex<(seams_text::Records<'static>, BadRecords)>,
}

#[pymethods]
impl Records {
    #[new]
    fn new(py: Python<'_>, source: Source) -> PyResult<Self> {
        let options = Options::default().with_format(Format::Jsonl);
        let lots = py.detach(|| source.open(options).and_then(seams_text::Records::new));
        Ok(Self {
            lots: Mutex::new((lots.map_err(|error| source.error(error))?, BadRecords::default())),
            source,
        })
    }

    fn next_lot(&self, py: Python<'_>, field: &str) -> PyResult<Option<Lot>> {
        py.detach(|| {
            let (lots, bad) = &mut *self.lots.lock().unwrap_or_else(PoisonError::into_inner);
            let Some(lot) = lots.next().transpose().map_err(|error| self.source.error(error))? else {
                return Ok(None);
            };
            let (mut texts, mut notices): Lot = (Vec::new(), lot.notices.iter().map(worded).collect());
            for record in lot.texts(field) {
                match record {
                    Ok((number, text)) => texts.push((number, text.into_owned())),
                    Err(record) => notices.extend(bad.add(record).map(worded)),
                }
            }
            Ok(Some((texts, notices)))
        })
    }
}
