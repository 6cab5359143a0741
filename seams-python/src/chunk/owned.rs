//! A chunker that owns its tables, and may measure by a Python function.

use std::sync::{Mutex, PoisonError};

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::marker::Ungil;
use pyo3::prelude::*;
use pyo3::types::PyString;
use seams_chunk::{Builder, Chunker, Error, Size, Specs};
use seams_text::{Choice, Document, Format, Layout, LoadedRules};
use seams_tools::Tables;

use crate::read::value_error;
use crate::splitter::Splitter;
use crate::text::detach;

pub(super) struct Owned {
    builder: Builder<'static>,
    rules: LoadedRules,
    layout: Layout,
    fine: Option<Tables>,
    pub(super) calls_python: bool,
}

impl Owned {
    /// `size` is the name of a unit, or a function.
    pub(super) fn new(
        builder: Builder<'static>,
        size: &Bound<'_, PyAny>,
        splitter: &Splitter,
    ) -> PyResult<Self> {
        let (py, calls_python) = (size.py(), !size.is_instance_of::<PyString>());
        let builder = builder.size(if calls_python { function(size.clone().unbind()) } else { unit(size)? });
        builder.clone().build().map_err(|error: Error| PyValueError::new_err(error.to_string()))?;
        let (rules, layout) = (splitter.rules.clone(), splitter.paragraphs);
        Ok(Self {
            builder,
            fine: rules.tables().and_then(|tables| fine(py, tables)),
            rules,
            layout,
            calls_python,
        })
    }

    pub(super) fn for_text(&self, text: &str) -> Chunker<'_> {
        let choice = self.rules.rules().choose(text, self.layout);
        self.chunker(choice, choice.layout)
    }

    pub(super) fn parse<'a>(&self, text: &'a str, format: Format) -> PyResult<Document<'a>> {
        Document::parse_with(text, format, self.layout, self.rules.rules()).map_err(value_error)
    }

    pub(super) fn for_document(&self, document: &Document<'_>) -> Chunker<'_> {
        let choice = document.choose(self.rules.rules());
        self.chunker(choice, choice.layout)
    }

    /// With no text to go by, `auto` is English.
    pub(super) fn for_stream(&self) -> Chunker<'_> {
        self.chunker(self.rules.rules().choose("", self.layout), self.layout)
    }

    fn chunker<'a>(&'a self, choice: Choice<'a>, layout: Layout) -> Chunker<'a> {
        let specs = Specs::chosen(choice, self.fine.as_ref().map(Tables::splitter));
        self.builder.clone().specs(specs).paragraphs(layout).build().expect("the limits have been checked")
    }

    /// Does `work` without the interpreter lock, unless it would keep asking for it back.
    pub(super) fn detach<T: Ungil>(
        &self,
        py: Python<'_>,
        bytes: usize,
        work: impl Ungil + FnOnce() -> T,
    ) -> T {
        detach(py, if self.calls_python { 0 } else { bytes }, work)
    }
}

fn unit(name: &Bound<'_, PyAny>) -> PyResult<Size<'static>> {
    Size::named(name.extract()?).ok_or_else(|| {
        let choices = "'chars', 'bytes', 'words', a function, a tokenizer or the path of a tokenizer.json";
        PyValueError::new_err(format!("size must be {choices}, not '{name}'"))
    })
}

fn function(size: Py<PyAny>) -> Size<'static> {
    let call = move |py: Python<'_>, text: &str| {
        let found = size.bind(py).call1((text,))?;
        found.extract().map_err(|_: PyErr| {
            PyTypeError::new_err(format!("the size function must return an int of 0 or more, not {found:?}"))
        })
    };
    Size::try_function(move |text| Ok(Python::attach(|py| call(py, text))?))
}

/// Process pools unpickle a chunker for every task, and need prove a spec's fine form only once.
fn fine(py: Python<'_>, tables: &Tables) -> Option<Tables> {
    static LAST: Mutex<Option<(u64, Option<Tables>)>> = Mutex::new(None);
    let (last, key) =
        (|| LAST.lock().unwrap_or_else(PoisonError::into_inner), tables.splitter().fingerprint());
    let known = last().clone().filter(|(other, _)| *other == key);
    let fine = known.map_or_else(|| py.detach(|| tables.fine()), |(_, fine)| fine);
    *last() = Some((key, fine.clone()));
    fine
}
