//! The tools: their arguments, their results and their work.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use schemars::JsonSchema;
use seams_quote::{DEFAULT_PAGE_SIZE, Query};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Roots;
use crate::error::{Error, Result};
use crate::input::Input;
use crate::options::LoadedSpec;
use crate::quote::Source;

pub(super) const LIST: &str = "list_documents";
pub(super) const QUOTE: &str = "quote";

/// The most documents in one listing.
pub(super) const LISTED: usize = 200;
pub(super) const MAX_PAGE_SIZE: usize = 100_000;

/// The documents on offer, and how to read them.
pub(crate) struct Library {
    pub(crate) roots: Roots,
    pub(crate) spec: LoadedSpec,
    pub(crate) encoding: Option<&'static Encoding>,
    pub(crate) max_bytes: usize,
}

pub(super) fn named(name: &str) -> Option<fn(&Library, Value) -> Result<Value>> {
    match name {
        LIST => Some(|library, arguments| Ok(json!(library.list(read(arguments)?)))),
        QUOTE => Some(|library, arguments| library.quote(read(arguments)?)),
        _ => None,
    }
}

fn read<Arguments: DeserializeOwned>(arguments: Value) -> Result<Arguments> {
    serde_json::from_value(arguments).map_err(|cause| Error::usage(format!("bad arguments: {cause}")))
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct ListArguments {
    /// List only the paths that hold this text, in any case.
    contains: Option<String>,
    /// The `next` of an earlier listing.
    after: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Listing {
    documents: Vec<Listed>,
    /// Present if there are more: pass it as `after`.
    #[serde(skip_serializing_if = "Option::is_none")]
    next: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct Listed {
    /// What to pass to `quote`.
    path: String,
    /// The size of the file.
    bytes: u64,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct QuoteArguments {
    /// The document, as `list_documents` gives it.
    path: PathBuf,
    /// What to quote, in plain English.
    request: Option<String>,
    /// What to quote, in place of `request`.
    query: Option<Query>,
    /// From an earlier answer about this document.
    cursor: Option<String>,
    /// The most bytes of text to give.
    #[schemars(range(max = MAX_PAGE_SIZE))]
    page_size: Option<NonZeroUsize>,
}

impl Library {
    fn list(&self, ListArguments { contains, after }: ListArguments) -> Listing {
        let contains = contains.unwrap_or_default().to_lowercase();
        let is_new = |path: &str| after.as_ref().is_none_or(|after| Path::new(path) > Path::new(after));
        let mut wanted =
            self.roots.files().filter(|(path, _)| is_new(path) && path.to_lowercase().contains(&contains));
        let documents: Vec<_> =
            wanted.by_ref().take(LISTED).map(|(path, bytes)| Listed { path, bytes }).collect();
        let next = wanted.next().and(documents.last()).map(|last| last.path.clone());
        Listing { documents, next }
    }

    fn quote(
        &self,
        QuoteArguments { path, request, query, cursor, page_size }: QuoteArguments,
    ) -> Result<Value> {
        // Some agents fill in every argument, with nothing.
        let [request, cursor] = [request, cursor].map(|text| text.filter(|text| !text.is_empty()));
        let query = match (request, query) {
            (Some(request), None) => request.parse().map_err(Error::fault)?,
            (None, Some(query)) => query,
            _ => return Err(Error::usage("give either `request` or `query`, and not both")),
        };
        let page_size = page_size.unwrap_or(DEFAULT_PAGE_SIZE);
        if page_size.get() > MAX_PAGE_SIZE {
            return Err(Error::usage(format!("`page_size` may be at most {MAX_PAGE_SIZE}")));
        }
        let source = self.source(&path)?;
        let answer = source
            .answer(&self.spec, &query, cursor.as_deref(), page_size)
            .map_err(|cause| Error::at(&path, cause))?;
        Ok(json!(answer))
    }

    /// The file as it is now: nothing is kept between calls.
    fn source(&self, path: &Path) -> Result<Source> {
        let fault = |cause| Error::at(path, cause);
        let file = self.roots.open_file(path).map_err(fault)?;
        let version =
            || file.metadata().map(|metadata| (metadata.len(), metadata.modified().ok())).map_err(fault);
        let before @ (size, _) = version()?;
        if size > self.max_bytes as u64 {
            return Err(Error::at(
                path,
                format!("the file is larger than the limit of {} MiB", self.max_bytes >> 20),
            ));
        }
        let input =
            file.try_clone().and_then(|file| Input::file(path, file, size, self.encoding)).map_err(fault)?;
        let bytes = input.into_bytes(path, self.max_bytes)?;
        if version()? != before {
            return Err(Error::at(path, "the file changed while it was read: ask again"));
        }
        Ok(Source::new(bytes))
    }
}
