//! Splits text that arrives piece by piece.

use pyo3::prelude::*;
use pyo3::types::PyList;
use seams::CodePoints;
use seams_text::{Chooser, Layout, LoadedRules, Stream};

use crate::sentence::Sentences;
use crate::text::{Utf8, as_str, detach};

self_cell::self_cell! {
    struct Running {
        owner: LoadedRules,
        #[covariant]
        dependent: Live,
    }
}

type Live<'t> = (Stream<'t>, Chooser<'t>);

/// Splits text that arrives in chunks. Get one from `Splitter.stream()`.
///
/// Chunks may be cut anywhere, and the sentences are those of the whole text, with offsets from
/// its start. It holds the sentence in progress and little more. Use it from one thread at a time.
#[pyclass(module = "seams")]
pub(crate) struct SentenceStream {
    running: Running,
    layout: Layout,
    /// Code points taken in, and given out as sentences or gaps.
    pushed: u64,
    given: u64,
}

#[pymethods]
impl SentenceStream {
    /// Take the next chunk, and return the sentences that it decides.
    fn push<'py>(&mut self, chunk: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyList>> {
        let (py, chunk) = (chunk.py(), Utf8::of(chunk, "chunk")?);
        let found = detach(py, chunk.len(), || {
            self.pushed += code_points(&chunk);
            self.running.with_dependent_mut(|_, (stream, chooser)| {
                chooser.push(as_str(&chunk)).into_iter().for_each(|choice| stream.start_again(choice));
                stream.push(as_str(&chunk));
            });
            self.drain()
        });
        found.into_list(py)
    }

    /// End the text, and return the sentences that are left.
    ///
    /// What is pushed next is a new text, whose offsets go on from this one's.
    fn finish<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let found = detach(py, self.running.borrow_dependent().0.held(), || {
            self.running.with_dependent_mut(|_, (stream, _)| stream.finish());
            let (found, layout) = (self.drain(), self.layout);
            self.running.with_dependent_mut(|rules, live| *live = start(rules, layout));
            found
        });
        found.into_list(py)
    }

    /// How many characters have been pushed and are not yet decided.
    #[getter]
    fn held(&self) -> u64 {
        self.pushed - self.given
    }
}

impl SentenceStream {
    pub(crate) fn new(rules: LoadedRules, layout: Layout) -> Self {
        Self { running: Running::new(rules, |rules| start(rules, layout)), layout, pushed: 0, given: 0 }
    }

    /// The sentences that are decided.
    fn drain(&mut self) -> Sentences {
        let mut found = Sentences::default();
        self.running.with_dependent_mut(|_, (stream, _)| {
            while let Some(stretch) = stream.next_stretch() {
                let text = stretch.text.as_bytes();
                if stretch.is_sentence() {
                    let mut points = CodePoints::new(text);
                    found.push(stretch.text, 0..text.len(), stretch.dialog(), |at| {
                        self.given + points.before(at)
                    });
                }
                self.given += code_points(text);
            }
        });
        found
    }
}

fn start(rules: &LoadedRules, layout: Layout) -> Live<'_> {
    let chooser = Chooser::new(rules.rules().live(), layout, "");
    (Stream::new(chooser.choice(), layout == Layout::Auto), chooser)
}

fn code_points(text: &[u8]) -> u64 {
    bytecount::num_chars(text) as u64
}
