//! `seams.Splitter` and `seams.split`.

use std::ffi::OsString;
use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};
use seams_text::Layout;
use seams_tools::Tables;

use crate::arrow::{self, ArrowColumn};
use crate::batch;
use crate::read::value_error;
use crate::sentence::{Places, Sentence};
use crate::spec::{self, Chain, name_or_path};
use crate::stream::SentenceStream;
use crate::text::{Utf8, detach};

/// Return the sentences of `text` by the spec "english", exactly as they stand in it.
///
/// For offsets, dialog or another spec, use a `Splitter`.
#[pyfunction]
pub(crate) fn split<'py>(text: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyList>> {
    split_by(seams::ENGLISH, Layout::Blank, text)
}

/// Splits text by one spec. It is immutable, can be shared by threads, and pickles.
///
/// `spec` is a name from `seams.specs()`, a language's code, or the path of a spec file, which is read
/// and proved now. A fault in it raises `SpecError`.
///
/// `paragraphs` is "blank" if a blank line ends a paragraph, "line" if every line end does, "indent",
/// "double" or "double-indent" for indented and double-spaced text, or "auto" to tell from each text.
#[pyclass(module = "seams", frozen)]
pub(crate) struct Splitter {
    /// The name or path of the spec.
    #[pyo3(get)]
    pub(crate) spec: OsString,
    pub(crate) paragraphs: Layout,
    pub(crate) tables: Tables,
}

#[pymethods]
impl Splitter {
    #[new]
    #[pyo3(
        signature = (spec = "english".into(), *, paragraphs = "blank"),
        text_signature = "(spec='english', *, paragraphs='blank')"
    )]
    fn new(
        py: Python<'_>,
        #[pyo3(from_py_with = name_or_path)] spec: PathBuf,
        paragraphs: &str,
    ) -> PyResult<Self> {
        let paragraphs = paragraphs.parse().map_err(value_error)?;
        Ok(Self { tables: spec::load(py, &spec)?, spec: spec.into(), paragraphs })
    }

    /// Return the sentences of `text`, exactly as they stand in it.
    fn split<'py>(&self, text: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyList>> {
        split_by(self.splitter(), self.paragraphs, text)
    }

    /// Return the sentences of `text`, each with its offsets and dialog.
    fn sentences<'py>(&self, text: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyList>> {
        let (py, text) = (text.py(), Utf8::of(text, "text")?);
        let places = detach(py, text.len(), || Places::find(self.splitter(), self.paragraphs, &text));
        Sentence::list(py, text, places)
    }

    /// Return what `split` gives for each of `texts`, in order.
    ///
    /// It uses at most `jobs` threads: by default, one a core.
    #[pyo3(signature = (texts, *, jobs = None))]
    fn split_batch<'py>(
        &self,
        texts: &Bound<'py, PyAny>,
        jobs: Option<isize>,
    ) -> PyResult<Vec<Bound<'py, PyList>>> {
        let (py, texts) = (texts.py(), Utf8::of_each(texts)?);
        let results = batch::map(py, &texts, jobs, |text| slices(self.splitter(), self.paragraphs, text))?;
        results.iter().map(|slices| strings(py, slices)).collect()
    }

    /// Return what `sentences` gives for each of `texts`, in order.
    ///
    /// It uses at most `jobs` threads: by default, one a core.
    #[pyo3(signature = (texts, *, jobs = None))]
    fn sentences_batch<'py>(
        &self,
        texts: &Bound<'py, PyAny>,
        jobs: Option<isize>,
    ) -> PyResult<Vec<Bound<'py, PyList>>> {
        let (py, texts) = (texts.py(), Utf8::of_each(texts)?);
        let places =
            batch::map(py, &texts, jobs, |text| Places::find(self.splitter(), self.paragraphs, text))?;
        texts.into_iter().zip(places).map(|(text, places)| Sentence::list(py, text, places)).collect()
    }

    /// Return what `split` gives for each row of an Arrow column of strings, as a column of lists.
    ///
    /// With `details`, a sentence is a struct of `start`, `end`, `text` and `dialog`, whose offsets count
    /// bytes of UTF-8. A null gives a null. It uses at most `jobs` threads: by default, one a core.
    #[pyo3(signature = (column, *, details = false, jobs = None))]
    fn split_arrow(
        &self,
        column: &Bound<'_, PyAny>,
        details: bool,
        jobs: Option<isize>,
    ) -> PyResult<ArrowColumn> {
        arrow::sentences((self.splitter(), self.paragraphs), column, details, jobs)
    }

    /// Return a new stream, for text that arrives in chunks.
    fn stream(&self) -> SentenceStream {
        SentenceStream::new(self.tables.clone(), self.paragraphs)
    }

    /// How texts mark their paragraphs, such as "blank" or "line".
    #[getter]
    fn paragraphs(&self) -> &'static str {
        self.paragraphs.name()
    }

    /// A hash of the spec's tables, to tell whether stored results came from the same rules.
    #[getter]
    fn fingerprint(&self) -> u64 {
        self.splitter().fingerprint()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let spec = self.spec.as_os_str().into_pyobject(py)?.repr()?;
        Ok(format!("Splitter({spec}, paragraphs='{}')", self.paragraphs()))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let unpickle = py.import("seams._native")?.getattr("_unpickle_splitter_v1")?;
        (unpickle, (&self.spec, self.paragraphs(), spec::chain(&self.tables))).into_pyobject(py)
    }
}

impl Splitter {
    pub(crate) fn splitter(&self) -> seams::Splitter<'_> {
        self.paragraphs.splitter(self.tables.splitter())
    }
}

/// Stored pickles call this, so its name and parameters can never change.
#[pyfunction(name = "_unpickle_splitter_v1")]
pub(crate) fn unpickle_splitter_v1(
    py: Python<'_>,
    spec: OsString,
    paragraphs: &str,
    chain: Chain,
) -> PyResult<Splitter> {
    let tables = if chain.is_empty() { spec::load(py, spec.as_ref()) } else { spec::restore(py, &chain) }?;
    Ok(Splitter { spec, paragraphs: paragraphs.parse().map_err(value_error)?, tables })
}

fn split_by<'py>(
    splitter: seams::Splitter<'_>,
    layout: Layout,
    text: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyList>> {
    let (py, text) = (text.py(), Utf8::of(text, "text")?);
    strings(py, &detach(py, text.len(), || slices(splitter, layout, &text)))
}

fn slices<'t>(splitter: seams::Splitter<'_>, layout: Layout, text: &'t [u8]) -> Vec<&'t [u8]> {
    let layout = layout.resolve(text);
    layout.splitter(splitter).sentences(&*layout.view_bytes(text)).map(|it| &text[it.range()]).collect()
}

fn strings<'py>(py: Python<'py>, slices: &[&[u8]]) -> PyResult<Bound<'py, PyList>> {
    let strings = slices.iter().map(|slice| PyString::from_bytes(py, slice));
    PyList::new(py, strings.collect::<PyResult<Vec<_>>>()?)
}
