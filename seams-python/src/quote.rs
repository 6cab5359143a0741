//! Answers requests for `seams.quote`, which gives the answers their Python types.

use std::num::NonZeroUsize;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use seams::CodePoints;
use seams_quote::{Answer, Document, Error, Query};
use seams_text::{Choice, Notice, Part};

use crate::document::Parsed;
use crate::splitter::Splitter;
use crate::text::{Utf8, as_str, detach};

pyo3::create_exception!(
    seams,
    QuoteError,
    PyValueError,
    "A request has no answer. The message says what the text does have, or what to do instead."
);

pyo3::create_exception!(
    seams,
    DeclinedError,
    QuoteError,
    "A request does not ask for a passage of the text. The message lists requests that work."
);

/// What `seams quote --format json` prints, but with offsets in code points.
///
/// `text` is a `str` or a `Parsed`. `request` is plain English, or with `is_query` the JSON of a query.
#[pyfunction]
pub(crate) fn answer_json(
    text: &Bound<'_, PyAny>,
    request: &str,
    is_query: bool,
    cursor: Option<&str>,
    page_size: Option<isize>,
    splitter: &Splitter,
) -> PyResult<String> {
    let page_size = page_size.map_or(Ok(NonZeroUsize::MAX), positive_page_size)?;
    let query = is_query.then(|| parse_query(request)).transpose()?;
    let answer =
        |document: Document<'_>, choice: Choice<'_>, notices: &[Notice], source: &str, parts: &[Part]| {
            let document = document.with_splitter(choice.splitter).with_page_size(page_size);
            let answer = query
                .as_ref()
                .map_or_else(|| document.quote(request, cursor), |query| document.answer(query, cursor));
            let mut answer = answer.map_err(quote_error)?;
            notices.iter().for_each(|notice| answer.add_note(format_args!("Warning: {notice:#}.")));
            count_code_points(&mut answer, source, parts);
            Ok(serde_json::to_string(&answer).expect("an answer is plain data"))
        };
    if let Ok(parsed) = text.cast::<Parsed>() {
        let Parsed(it) = parsed.get();
        return text.py().detach(|| {
            answer(it.into(), it.choose(splitter.rules.rules()), it.notices(), it.source(), it.parts())
        });
    }
    let (py, text) = (text.py(), Utf8::of(text, "text")?);
    detach(py, text.len(), || {
        let (text, choice) = (as_str(&text), splitter.choose(as_str(&text)));
        answer(Document::new(text).with_layout(choice.layout), choice, &[], text, &[])
    })
}

/// Turns each passage's offsets into code points of the source, or of its part of a book.
fn count_code_points(answer: &mut Answer<'_>, source: &str, parts: &[Part]) {
    let mut points = CodePoints::new(source.as_bytes());
    for passage in answer.passages.iter_mut().chain(answer.nearest.iter_mut().map(|near| &mut near.passage)) {
        let part = passage.part.and_then(|name| parts.iter().find(|part| part.name == name));
        let origin = part.map_or(0, |part| part.range.start);
        let before = if part.is_some() { points.before(origin) } else { 0 };
        passage.start = (points.before(origin + passage.start) - before) as usize;
        passage.end = (points.before(origin + passage.end) - before) as usize;
    }
}

/// By way of a value, or errors would give a column in JSON that the caller never saw.
fn parse_query(json: &str) -> PyResult<Query> {
    let query = serde_json::from_str(json).and_then(serde_json::from_value);
    query.map_err(|error| QuoteError::new_err(format!("not a query: {error}")))
}

fn positive_page_size(size: isize) -> PyResult<NonZeroUsize> {
    let positive = usize::try_from(size).ok().and_then(NonZeroUsize::new);
    positive
        .ok_or_else(|| PyValueError::new_err(format!("page_size must be at least 1, or None, not {size}")))
}

fn quote_error(error: Error) -> PyErr {
    match error {
        Error::Declined(_) => DeclinedError::new_err(error.to_string()),
        _ => QuoteError::new_err(error.to_string()),
    }
}
