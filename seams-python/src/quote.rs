//! Answers requests for `seams.quote`, which gives the answers their Python types.

use std::num::NonZeroUsize;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use seams_quote::{Document, Error, Query};
use seams_text::{Format, Notice};

use crate::read::value_error;
use crate::sentence::CodePoints;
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
/// `request` is plain English, or with `is_query` the JSON of a query.
#[pyfunction]
pub(crate) fn answer_json(
    text: &Bound<'_, PyAny>,
    request: &str,
    is_query: bool,
    cursor: Option<&str>,
    page_size: Option<isize>,
    splitter: &Splitter,
    format: &str,
) -> PyResult<String> {
    let (py, text) = (text.py(), Utf8::of(text, "text")?);
    let page_size = page_size.map_or(Ok(NonZeroUsize::MAX), positive_page_size)?;
    let query = is_query.then(|| parse_query(request)).transpose()?;
    let format: Format = format.parse().map_err(value_error)?;
    detach(py, text.len(), || {
        let (text, layout) = (as_str(&text), splitter.paragraphs);
        let parsed = (format != Format::Text).then(|| seams_text::Document::parse(text, format));
        let parsed = parsed.transpose().map_err(value_error)?;
        let (document, notices) = match &parsed {
            Some(parsed) => (Document::from(parsed), parsed.notices().to_vec()),
            None => {
                (Document::new(text).with_layout(layout), Vec::from_iter(Notice::of_layout(text, layout)))
            }
        };
        let document = document.with_splitter(splitter.splitter()).with_page_size(page_size);
        let answer =
            query.map_or_else(|| document.quote(request, cursor), |query| document.answer(&query, cursor));
        let mut answer = answer.map_err(quote_error)?;
        notices.iter().for_each(|notice| answer.add_note(format_args!("Warning: {notice:#}.")));
        let mut points = CodePoints::new(text.as_bytes());
        for passage in
            answer.passages.iter_mut().chain(answer.nearest.iter_mut().map(|near| &mut near.passage))
        {
            passage.start = points.before(passage.start) as usize;
            passage.end = points.before(passage.end) as usize;
        }
        Ok(serde_json::to_string(&answer).expect("an answer is plain data"))
    })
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
