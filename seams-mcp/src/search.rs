//! The tool that searches every document.

use std::num::NonZeroUsize;

use schemars::JsonSchema;
use seams_quote::{Answer, DEFAULT_PAGE_SIZE, Document, NearPassage, Passage, Query, Question};
use seams_text::{Format, shown_path};
use serde::Serialize;
use serde_json::{Value, json};

use crate::arguments::{self, SearchArguments, given};
use crate::error::{Error, Result};
use crate::library::Library;

/// A call takes up no further document once it has read so many, or so many bytes.
pub(crate) const MOST_READ: (usize, u64) = (1_000, 64 << 20);

/// What each document or passage takes of a page besides its text, and the least room that is worth filling.
const ENTRY_BYTES: usize = 100;
const LEAST_ROOM: usize = 1_000;

/// The most documents whose nearest passage is given.
const MOST_NEAR: usize = 3;

#[derive(Default, Serialize, JsonSchema)]
pub(crate) struct Results {
    /// How the search was understood.
    understood: String,
    /// Those that have a match, in the order of their paths.
    documents: Vec<Matches>,
    /// If none has, passages that are like the phrase. They are not exact.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    nearest: Vec<Near>,
    /// Why some files could not be searched.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    skipped: Vec<String>,
    /// Present if the search is not finished, even if this page is empty: pass it as `cursor`.
    #[serde(skip_serializing_if = "Option::is_none")]
    next: Option<String>,
    /// What the caller should know.
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct Matches {
    /// What to pass to `quote`.
    path: String,
    /// How often the phrase occurs in the whole document.
    matches: usize,
    /// The sentences that hold it.
    #[schemars(with = "Vec<Passage<'static>>")]
    passages: Value,
    /// What the reader should know of this document, such as that its encoding was guessed.
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct Near {
    /// What to pass to `quote`.
    path: String,
    #[schemars(with = "NearPassage<'static>")]
    near: Value,
}

pub(crate) fn search(library: &Library, arguments: Value) -> Result<Value> {
    let (SearchArguments { text, whole_words, contains, cursor, format }, note) = arguments::read(arguments)?;
    let query = Query::Match { text, from: 1, to: -1, whole_words: whole_words.unwrap_or(false) };
    // A bad phrase is the caller's fault, and no document's.
    Document::new("").answer(&query, None).map_err(Error::new)?;
    // It names the document to go on with, after that document's own cursor if it has been begun.
    let cursor = given(cursor).unwrap_or_else(|| ":".to_owned());
    let (within, first) =
        cursor.split_once(':').ok_or_else(|| Error::new("`cursor` is not the `next` of a search"))?;

    let results = Results { understood: query.to_string(), note, ..Results::default() };
    let mut page = Page {
        library,
        format: arguments::format(format),
        question: query.into(),
        results,
        room: DEFAULT_PAGE_SIZE.get(),
    };
    let mut bytes_read = 0;
    let files = library.files(contains, first);
    for (read, (path, bytes)) in files.enumerate() {
        if page.room < LEAST_ROOM || read == MOST_READ.0 || bytes_read >= MOST_READ.1 {
            page.results.next = Some(format!(":{path}"));
        } else {
            page.add(&path, Some(within).filter(|within| path == first && !within.is_empty()));
            bytes_read += bytes;
        }
        if page.results.next.is_some() {
            break;
        }
    }
    page.results.nearest.retain(|_| page.results.documents.is_empty());
    Ok(json!(page.results))
}

struct Page<'l> {
    library: &'l Library,
    format: Format,
    question: Question,
    results: Results,
    room: usize,
}

impl Page<'_> {
    fn add(&mut self, path: &str, cursor: Option<&str>) {
        let size = NonZeroUsize::new(self.room).unwrap_or(NonZeroUsize::MIN);
        let outcome = match self.library.read(path.as_ref(), self.format) {
            Err(cause) if cause.is_binary() && !seams_batch::is_called_text(path.as_ref()) => Ok(()),
            Err(cause) => Err(cause.to_string()),
            Ok(source) => {
                source.answer(&self.question, cursor, size).map_err(|it| it.to_string()).map(|mut answer| {
                    source.note().iter().for_each(|warnings| answer.add_note(warnings));
                    self.take(path, answer);
                })
            }
        };
        if let Err(cause) = outcome {
            let reason = format!("{}: {cause}", shown_path(path.as_ref()));
            self.room = self.room.saturating_sub(reason.len());
            self.results.skipped.push(reason);
        }
    }

    fn take(&mut self, path: &str, answer: Answer<'_>) {
        let (Results { documents, nearest, next, .. }, path) = (&mut self.results, path.to_owned());
        if answer.passages.is_empty() {
            let near = answer.nearest.first().filter(|_| nearest.len() < MOST_NEAR);
            return nearest.extend(near.map(|near| Near { path, near: json!(near) }));
        }
        let size: usize = answer.passages.iter().map(|passage| passage.text.len().max(ENTRY_BYTES)).sum();
        self.room = self.room.saturating_sub(ENTRY_BYTES + size);
        *next = answer.cursor.filter(|_| answer.more).map(|cursor| format!("{cursor}:{path}"));
        let (matches, passages) = (answer.matches.unwrap_or(0), json!(answer.passages));
        documents.push(Matches { path, matches, passages, note: answer.note });
    }
}
