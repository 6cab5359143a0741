//! Maps any span of a document's plain text to its source and back, in code points.

use std::collections::HashMap;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::document::Parsed;

/// The offset of every so many code points is kept.
const STRIDE: usize = 128;

/// Made only when a span is asked for, as it takes a pass over both texts.
#[pyclass(module = "seams._native", frozen)]
pub(crate) struct Spans {
    parsed: Py<Parsed>,
    plain: Ruler,
    /// For each part, or else for none, where it starts in the source.
    sources: HashMap<Option<String>, (usize, Ruler)>,
}

#[pymethods]
impl Spans {
    #[new]
    fn new(parsed: Py<Parsed>) -> Self {
        let Parsed(document) = parsed.get();
        let parts = document.parts().iter().map(|part| (Some(part.name.clone()), part.range.clone()));
        let whole = document.parts().is_empty().then(|| (None, 0..document.source().len()));
        let sources = parts
            .chain(whole)
            .map(|(name, range)| (name, (range.start, Ruler::of(&document.source()[range]))));
        Self { plain: Ruler::of(document.plain()), sources: sources.collect(), parsed }
    }

    /// The part, the start and the end of each excerpt.
    fn locate(&self, start: usize, end: usize) -> PyResult<Vec<(Option<&str>, usize, usize)>> {
        let Parsed(document) = self.parsed.get();
        let (start, end) = self.plain.bytes(document.plain(), start, end)?;
        let excerpts = document.locate(start..end).filter(|_| start < end).map(|it| {
            let (_, ruler) = &self.sources[&it.part.map(str::to_owned)];
            (it.part, ruler.points(it.whole, it.range.start), ruler.points(it.whole, it.range.end))
        });
        Ok(excerpts.collect())
    }

    fn in_plain(&self, part: Option<String>, start: usize, end: usize) -> PyResult<Option<(usize, usize)>> {
        let Parsed(document) = self.parsed.get();
        let unknown = || PyValueError::new_err("`part` must be one of the keys of `sources`");
        let (origin, ruler) = self.sources.get(&part).ok_or_else(unknown)?;
        let (start, end) = ruler.bytes(&document.source()[*origin..], start, end)?;
        let points = |offset| self.plain.points(document.plain(), offset);
        Ok(document.in_plain(part.as_deref(), start..end).map(|it| (points(it.start), points(it.end))))
    }
}

/// Turns offsets in one text from code points to bytes and back.
struct Ruler {
    marks: Vec<usize>,
    points: usize,
}

impl Ruler {
    fn of(text: &str) -> Self {
        Self { marks: boundaries(text).step_by(STRIDE).collect(), points: text.chars().count() }
    }

    fn bytes(&self, text: &str, start: usize, end: usize) -> PyResult<(usize, usize)> {
        let offset = |point: usize| {
            let mark = self.marks[point / STRIDE];
            mark + boundaries(&text[mark..]).nth(point % STRIDE).expect("it is in the text")
        };
        if start > end || end > self.points {
            return Err(PyValueError::new_err(format!(
                "{start}:{end} is no span of a text of length {}",
                self.points
            )));
        }
        Ok((offset(start), offset(end)))
    }

    fn points(&self, text: &str, offset: usize) -> usize {
        let last = self.marks.partition_point(|&mark| mark <= offset) - 1;
        last * STRIDE + text[self.marks[last]..offset].chars().count()
    }
}

fn boundaries(text: &str) -> impl Iterator<Item = usize> {
    text.char_indices().map(|(at, _)| at).chain([text.len()])
}
