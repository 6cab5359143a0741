//! Quotes from a file's bytes, for the command line and the MCP server alike.

mod format;

use std::num::NonZeroUsize;

use seams_quote::{Answer, Declined, Document, Query};

pub(crate) use self::format::{Format, print_query};
use crate::options::LoadedSpec;

/// Stands in for a byte that is not UTF-8. It takes one byte, so that offsets remain the file's.
const SUBSTITUTE: &str = "\u{1a}";

/// A query, and the request that it was read from, if there was one.
pub(crate) struct Question {
    pub(crate) query: Query,
    request: Option<String>,
}

impl Question {
    pub(crate) fn read(request: String) -> Result<Self, Declined> {
        Ok(Self { query: request.parse()?, request: Some(request) })
    }
}

impl From<Query> for Question {
    fn from(query: Query) -> Self {
        Self { query, request: None }
    }
}

/// A document's text, which may have stray bytes.
pub(crate) struct Source {
    text: String,
    /// The bytes as they were read, if they differ from the text.
    original: Option<Vec<u8>>,
}

impl Source {
    pub(crate) fn new(bytes: Vec<u8>) -> Self {
        let original = match String::from_utf8(bytes) {
            Ok(text) => return Self { text, original: None },
            Err(error) => error.into_bytes(),
        };
        let mut text = String::with_capacity(original.len());
        for chunk in original.utf8_chunks() {
            text.push_str(chunk.valid());
            text.extend(chunk.invalid().iter().map(|_| SUBSTITUTE));
        }
        Self { text, original: Some(original) }
    }

    pub(crate) fn document<'a>(&'a self, spec: &'a LoadedSpec) -> Document<'a> {
        Document::new(&self.text).with_splitter(spec.splitter()).with_paragraphs(spec.paragraphs)
    }

    /// The answer, with U+FFFD for stray bytes.
    pub(crate) fn answer<'a>(
        &'a self,
        spec: &'a LoadedSpec,
        question: &Question,
        cursor: Option<&str>,
        page_size: NonZeroUsize,
    ) -> Result<Answer<'a>, seams_quote::Error> {
        let document = self.document(spec).with_page_size(page_size);
        let mut answer = match &question.request {
            Some(request) => document.quote(request, cursor),
            None => document.answer(&question.query, cursor),
        }?;
        if let Some(original) = &self.original {
            for passage in
                answer.passages.iter_mut().chain(answer.nearest.iter_mut().map(|near| &mut near.passage))
            {
                passage.text = String::from_utf8_lossy(&original[passage.start..passage.end]);
            }
        }
        Ok(answer)
    }
}
