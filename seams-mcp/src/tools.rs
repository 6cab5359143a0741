//! The tools that list documents, quote one and give its outline.

use schemars::JsonSchema;
use seams_quote::{DEFAULT_PAGE_SIZE, OutlineEntry, Query, Question};
use serde::Serialize;
use serde_json::{Value, json};

use crate::arguments::{self, ListArguments, MAX_PAGE_SIZE, OutlineArguments, QuoteArguments, given};
use crate::error::{Error, Result};
use crate::library::Library;

/// The most documents in one listing, and the most sections in one outline.
pub(crate) const LISTED: usize = 200;

#[derive(Serialize, JsonSchema)]
pub(crate) struct Listing {
    documents: Vec<Listed>,
    /// Present if there are more: pass it as `after`.
    #[serde(skip_serializing_if = "Option::is_none")]
    next: Option<String>,
    /// What the caller should know.
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct Listed {
    /// What to pass to `quote`.
    path: String,
    /// The size of the file.
    bytes: u64,
}

pub(crate) fn list(library: &Library, arguments: Value) -> Result<Value> {
    let (ListArguments { contains, after }, note) = arguments::read(arguments)?;
    let after = after.unwrap_or_default();
    let mut wanted = library.files(contains, &after).filter(|(path, _)| *path != after);
    let documents: Vec<_> =
        wanted.by_ref().take(LISTED).map(|(path, bytes)| Listed { path, bytes }).collect();
    let next = wanted.next().and(documents.last()).map(|last| last.path.clone());
    Ok(json!(Listing { documents, next, note }))
}

pub(crate) fn quote(library: &Library, arguments: Value) -> Result<Value> {
    let (QuoteArguments { path, request, query, within, cursor, page_size, format }, note) =
        arguments::read(arguments)?;
    let mut question = match (given(request), query) {
        (Some(request), None) => Question::read(request).map_err(Error::new)?,
        (None, Some(query)) => arguments::query(query)?.into(),
        _ => return Err(Error::new("give either `request` or `query`, and not both")),
    };
    if let Some(within) = given(within) {
        // A bare title, as an outline gives it, is no request.
        question = question.within(within.parse().unwrap_or(Query::Section { name: within }));
    }
    let page_size = page_size.unwrap_or(DEFAULT_PAGE_SIZE);
    if page_size.get() > MAX_PAGE_SIZE {
        return Err(Error::new(format!("bad arguments: `page_size` may be at most {MAX_PAGE_SIZE}")));
    }
    let source = library.source(&path, arguments::format(format))?;
    let answer = source.answer(&question, given(cursor).as_deref(), page_size);
    let warnings = source.note();
    let mut answer = answer.map_err(|cause| {
        Error::at(&path, joined([Some(cause.to_string()), warnings.clone()], "\n").unwrap_or_default())
    })?;
    warnings.iter().chain(&note).for_each(|note| answer.add_note(note));
    Ok(json!(answer))
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Outline {
    sections: Vec<OutlineEntry>,
    /// Present if there are more: pass it as `after`.
    #[serde(skip_serializing_if = "Option::is_none")]
    next: Option<usize>,
    /// What the caller should know.
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
}

pub(crate) fn outline(library: &Library, arguments: Value) -> Result<Value> {
    let (OutlineArguments { path, depth, after, format }, note) = arguments::read(arguments)?;
    let source = library.source(&path, arguments::format(format))?;
    let all = source.document().outline().map_err(|cause| Error::at(&path, cause))?;
    let note = joined(
        [all.is_empty().then(|| "The document has no headings.".to_owned()), source.note(), note],
        " ",
    );
    let mut wanted = all
        .into_iter()
        .skip(after.unwrap_or(0))
        .filter(|it| depth.is_none_or(|depth| it.depth <= depth.get()));
    let sections: Vec<_> = wanted.by_ref().take(LISTED).collect();
    let next = wanted.next().and(sections.last()).map(|last| last.number);
    Ok(json!(Outline { sections, next, note }))
}

fn joined<const N: usize>(notes: [Option<String>; N], gap: &str) -> Option<String> {
    notes.into_iter().flatten().reduce(|notes, note| notes + gap + &note)
}
