//! `seams.Splitter` and `seams.split`.

use std::ffi::OsString;
use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};
use seams_text::{Choice, Layout, LoadedRules, Rules};

use crate::arrow::{self, ArrowColumn};
use crate::batch;
use crate::read::value_error;
use crate::sentence::Sentences;
use crate::spec::{self, Chain, name_or_path};
use crate::stream::SentenceStream;
use crate::text::{Utf8, as_str, detach};

/// Return the sentences of `text`, exactly as they stand in it, by its own language and layout.
///
/// For offsets, dialog or a spec of your choice, use a `Splitter`.
#[pyfunction]
pub(crate) fn split<'py>(text: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyList>> {
    split_by(&|text| Rules::Auto.choose(text, Layout::Auto), text)
}

/// Splits text into sentences. It is immutable, can be shared by threads, and pickles.
///
/// `spec` is "auto" or "auto-fine" for that of each text's language, a name from `seams.specs()`, a language's
/// code, or the path of a spec file, which is read and proved now. A fault in it raises `SpecError`.
///
/// `paragraphs` is "blank" if a blank line ends a paragraph, "line" if every line end does, "indent",
/// "double" or "double-indent" for indented and double-spaced text, or "auto" to tell from each text.
#[pyclass(module = "seams", frozen)]
pub(crate) struct Splitter {
    /// The name or path of the spec.
    #[pyo3(get)]
    pub(crate) spec: OsString,
    pub(crate) paragraphs: Layout,
    pub(crate) rules: LoadedRules,
}

#[pymethods]
impl Splitter {
    #[new]
    #[pyo3(
        signature = (spec = "auto".into(), *, paragraphs = "auto"),
        text_signature = "(spec='auto', *, paragraphs='auto')"
    )]
    fn new(
        py: Python<'_>,
        #[pyo3(from_py_with = name_or_path)] spec: PathBuf,
        paragraphs: &str,
    ) -> PyResult<Self> {
        let paragraphs = paragraphs.parse().map_err(value_error)?;
        Ok(Self { rules: spec::load(py, &spec)?, spec: spec.into(), paragraphs })
    }

    /// Return the sentences of `text`, exactly as they stand in it.
    fn split<'py>(&self, text: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyList>> {
        split_by(&|text| self.choose(text), text)
    }

    /// Return the sentences of `text`, each with its offsets and dialog.
    fn sentences<'py>(&self, text: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyList>> {
        let (py, text) = (text.py(), Utf8::of(text, "text")?);
        detach(py, text.len(), || Sentences::find(|text| self.choose(text), &text)).into_list(py)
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
        let results = batch::map(py, &texts, jobs, |text| slices(&|text| self.choose(text), text))?;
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
        let found = batch::map(py, &texts, jobs, |text| Sentences::find(|text| self.choose(text), text))?;
        found.into_iter().map(|sentences| sentences.into_list(py)).collect()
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
        arrow::sentences(&|text| self.choose(text), column, details, jobs)
    }

    /// Return a new stream, for text that arrives in chunks. There "auto" is English.
    fn stream(&self) -> SentenceStream {
        SentenceStream::new(self.rules.clone(), self.paragraphs)
    }

    /// How texts mark their paragraphs, such as "blank" or "line".
    #[getter]
    fn paragraphs(&self) -> &'static str {
        self.paragraphs.name()
    }

    /// A hash of the spec's tables, to tell whether stored results came from the same rules.
    #[getter]
    fn fingerprint(&self) -> u64 {
        self.rules.rules().fingerprint()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let spec = self.spec.as_os_str().into_pyobject(py)?.repr()?;
        Ok(format!("Splitter({spec}, paragraphs='{}')", self.paragraphs()))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let unpickle = py.import("seams._native")?.getattr("_unpickle_splitter_v1")?;
        (unpickle, (&self.spec, self.paragraphs(), spec::chain(&self.rules))).into_pyobject(py)
    }
}

impl Splitter {
    pub(crate) fn choose(&self, text: &str) -> Choice<'_> {
        self.rules.rules().choose(text, self.paragraphs)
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
    let rules = if chain.is_empty() {
        spec::load(py, spec.as_ref())
    } else {
        spec::restore(py, &chain).map(LoadedRules::Named)
    }?;
    Ok(Splitter { spec, paragraphs: paragraphs.parse().map_err(value_error)?, rules })
}

/// Gives the choice for a text.
type Choose<'a, 't> = &'a (dyn Fn(&str) -> Choice<'t> + Sync);

fn split_by<'py>(choose: Choose<'_, '_>, text: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyList>> {
    let (py, text) = (text.py(), Utf8::of(text, "text")?);
    strings(py, &detach(py, text.len(), || slices(choose, &text)))
}

fn slices<'t>(choose: Choose<'_, '_>, text: &'t [u8]) -> Vec<&'t [u8]> {
    let (text, mut slices) = (as_str(text), Vec::new());
    choose(text).each_sentence(text, |range, _| slices.push(&text.as_bytes()[range]));
    slices
}

fn strings<'py>(py: Python<'py>, slices: &[&[u8]]) -> PyResult<Bound<'py, PyList>> {
    let strings = slices.iter().map(|slice| PyString::from_bytes(py, slice));
    PyList::new(py, strings.collect::<PyResult<Vec<_>>>()?)
}
