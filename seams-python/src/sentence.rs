//! Sentences as Python sees them. Neighbours share a copy of their text, and make their fields only when asked.

use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString, PyTuple, PyType};
use seams::CodePoints;

use crate::dialog::Dialog;
use crate::text::{Utf8, as_str};

/// This many new objects are enough to start the garbage collector.
const MANY: usize = 700;
/// The most text that one sentence keeps alive, unless it is longer itself.
const LOT_BYTES: usize = 16 << 10;

/// One sentence. `whole[sentence.start:sentence.end] == sentence.text`.
#[pyclass(module = "seams", frozen, eq, hash)]
pub(crate) struct Sentence {
    lot: Arc<Lot>,
    index: usize,
}

/// Neighbouring sentences.
#[derive(Default)]
struct Lot {
    /// Theirs, end to end.
    text: Vec<u8>,
    sentences: Vec<Place>,
    /// The code points of each span, and which of `kinds` has its other fields.
    spans: Vec<(Range<u64>, usize)>,
    kinds: Vec<Dialog>,
}

struct Place {
    /// In its lot's text.
    bytes: Range<usize>,
    points: Range<u64>,
    /// Its spans follow those of the sentence before it, and end here.
    spans_end: usize,
}

#[pymethods]
impl Sentence {
    #[new]
    fn new(text: String, start: u64, end: u64, dialog: Vec<Dialog>) -> Self {
        let place = Place { bytes: 0..text.len(), points: start..end, spans_end: dialog.len() };
        let spans = dialog.iter().map(Dialog::place).zip(0..).collect();
        Self {
            lot: Arc::new(Lot { text: text.into(), sentences: vec![place], spans, kinds: dialog }),
            index: 0,
        }
    }

    /// The sentence, exactly as it stands in the text.
    #[getter]
    fn text<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyString>> {
        PyString::from_bytes(py, self.utf8())
    }

    /// The index in the whole text of its first character.
    #[getter]
    fn start(&self) -> u64 {
        self.place().points.start
    }

    /// The index past its last character.
    #[getter]
    fn end(&self) -> u64 {
        self.place().points.end
    }

    /// Its outermost pairs, such as quotes and brackets, in order.
    #[getter]
    fn dialog<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.spans())
    }

    /// Return its fields, as a row of `seams split --format jsonl` has them.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (row, dialog) = (PyDict::new(py), self.spans().map(|span| span.to_dict(py)));
        row.set_item("start", self.start())?;
        row.set_item("end", self.end())?;
        row.set_item("text", self.text(py)?)?;
        row.set_item("dialog", dialog.collect::<PyResult<Vec<_>>>()?)?;
        Ok(row)
    }

    fn __str__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyString>> {
        self.text(py)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let (text, dialog) = (self.text(py)?.repr()?, self.dialog(py)?.repr()?);
        Ok(format!("Sentence(text={text}, start={}, end={}, dialog={dialog})", self.start(), self.end()))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, Bound<'py, PyTuple>)> {
        let fields = (self.text(py)?, self.start(), self.end(), Vec::from_iter(self.spans()));
        Ok((py.get_type::<Self>(), fields.into_pyobject(py)?))
    }
}

impl Sentence {
    fn place(&self) -> &Place {
        &self.lot.sentences[self.index]
    }

    fn utf8(&self) -> &[u8] {
        &self.lot.text[self.place().bytes.clone()]
    }

    fn spans(&self) -> impl ExactSizeIterator<Item = Dialog> {
        let Lot { sentences, spans, kinds, .. } = &*self.lot;
        let first = sentences[..self.index].last().map_or(0, |previous| previous.spans_end);
        spans[first..self.place().spans_end].iter().map(|(points, kind)| kinds[*kind].moved(points.clone()))
    }
}

/// Runs `make` with the garbage collector paused. Before Python 3.12, that would go over the new objects again and
/// again while they are made. `make` must keep the interpreter lock, so that no other code sees the pause.
fn without_collections<T>(py: Python<'_>, make: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
    let gc = py.import("gc")?;
    if !gc.call_method0("isenabled")?.is_truthy()? {
        return make();
    }
    let enable = gc.getattr("enable")?;
    gc.call_method0("disable")?;
    let made = make();
    enable.call0()?;
    made
}

impl PartialEq for Sentence {
    fn eq(&self, other: &Self) -> bool {
        self.place().points == other.place().points
            && self.utf8() == other.utf8()
            && self.spans().eq(other.spans())
    }
}

impl Hash for Sentence {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.utf8(), &self.place().points).hash(state);
    }
}

/// The sentences of a text. Gathering them needs no interpreter lock.
#[derive(Default)]
pub(crate) struct Sentences(Vec<Lot>);

impl Sentences {
    pub(crate) fn find<'t>(choose: impl FnOnce(&str) -> seams_text::Choice<'t>, text: &Utf8) -> Self {
        let (mut found, mut points) = (Self::default(), CodePoints::new(text));
        let (is_ascii, text) = (matches!(text, Utf8::Ascii(_)), as_str(text));
        let mut point = |offset: usize| if is_ascii { offset as u64 } else { points.before(offset) };
        choose(text)
            .each_sentence(text, |range, sentence| found.push(text, range, sentence.dialog(), &mut point));
        found
    }

    /// Adds the sentence at `bytes` of `text`. `point` turns its offsets and those of its spans into code points.
    #[inline(always)]
    pub(crate) fn push<'p>(
        &mut self,
        text: &str,
        bytes: Range<usize>,
        dialog: impl Iterator<Item = seams::Dialog<'p>>,
        mut point: impl FnMut(usize) -> u64,
    ) {
        if self.0.last().is_none_or(|lot| lot.text.len() + bytes.len() > LOT_BYTES) {
            let text = Vec::with_capacity(LOT_BYTES.min(text.len() - bytes.start));
            self.0.push(Lot { text, ..Lot::default() });
        }
        let (lot, start) = (self.0.last_mut().expect("there is a lot"), point(bytes.start));
        for span in dialog {
            let kind = lot.kinds.iter().position(|kind| kind.is_like(&span)).unwrap_or_else(|| {
                lot.kinds.push(Dialog::of(span.moved(0, 0)));
                lot.kinds.len() - 1
            });
            lot.spans.push((point(span.start)..point(span.end), kind));
        }
        let (at, points) = (lot.text.len(), start..point(bytes.end));
        lot.text.extend_from_slice(&text.as_bytes()[bytes]);
        lot.sentences.push(Place { bytes: at..lot.text.len(), points, spans_end: lot.spans.len() });
    }

    pub(crate) fn into_list(self, py: Python<'_>) -> PyResult<Bound<'_, PyList>> {
        let count = self.0.iter().map(|lot| lot.sentences.len()).sum();
        let mut sentences = Vec::with_capacity(count);
        for lot in self.0.into_iter().map(Arc::new) {
            sentences.extend((0..lot.sentences.len()).map(|index| Sentence { lot: lot.clone(), index }));
        }
        let list = || PyList::new(py, sentences);
        if count < MANY { list() } else { without_collections(py, list) }
    }
}
