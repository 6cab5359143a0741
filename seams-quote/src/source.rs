//! A file that has been read for quoting, and a question to put to it.

use std::num::NonZeroUsize;

use seams_text::{Choice, Input, Rules};

use crate::answer::{Answer, Document};
use crate::declined::Declined;
use crate::error::Error;
use crate::query::Query;
use crate::request::titled_readings;

/// A query, and the request that it was read from, if there was one.
#[derive(Clone, Debug)]
pub struct Question {
    query: Query,
    request: Option<String>,
    scope: Option<Query>,
}

impl Question {
    /// Reads a request in plain English.
    ///
    /// # Errors
    ///
    /// If it does not ask for a passage.
    pub fn read(request: String) -> Result<Self, Declined> {
        // Only the document can tell whether some words are a title.
        let titled = |declined| titled_readings(&request).into_iter().next().ok_or(declined);
        Ok(Self { query: request.parse().or_else(titled)?, request: Some(request), scope: None })
    }

    /// The same question, of a part of the document.
    #[must_use]
    pub fn within(self, scope: Query) -> Self {
        Self { scope: Some(scope), ..self }
    }

    /// What it asks.
    pub fn query(&self) -> Query {
        self.query.clone().in_scope(self.scope.as_ref())
    }
}

impl From<Query> for Question {
    fn from(query: Query) -> Self {
        Self { query, request: None, scope: None }
    }
}

/// A file of any format, with the spec that has been chosen for it.
#[derive(Debug)]
pub struct Source<'t> {
    document: seams_text::Document<'static>,
    choice: Choice<'t>,
}

impl<'t> Source<'t> {
    /// Reads an input that has at most `limit` bytes of text. JSON lines are taken as they stand.
    ///
    /// # Errors
    ///
    /// If it cannot be read, is not text, is damaged or protected, or is over a limit.
    pub fn read(input: Input<'_>, rules: Rules<'t>, limit: usize) -> Result<Self, seams_text::Error> {
        let (document, choice) = seams_text::Source::whole(input.into_one_text(), rules, limit)?;
        Ok(Self { document, choice })
    }

    /// How it is split.
    pub fn choice(&self) -> Choice<'t> {
        self.choice
    }

    /// What was guessed or found odd in reading it.
    pub fn notices(&self) -> &[seams_text::Notice] {
        self.document.notices()
    }

    /// Each of those as a sentence, for a reader who sees only an answer.
    pub fn note(&self) -> Option<String> {
        self.notices()
            .iter()
            .map(|notice| format!("Warning: {notice}."))
            .reduce(|all, next| all + " " + &next)
    }

    /// The document, to quote from.
    pub fn document(&self) -> Document<'_> {
        Document::from(&self.document).with_splitter(self.choice.splitter)
    }

    /// Answers a question, with at most `page_size` bytes of text.
    ///
    /// # Errors
    ///
    /// As [`Document::quote`] fails.
    pub fn answer(
        &self,
        question: &Question,
        cursor: Option<&str>,
        page_size: NonZeroUsize,
    ) -> Result<Answer<'_>, Error> {
        let document = self.document().with_page_size(page_size);
        match &question.request {
            Some(request) => document.quote_within(request, question.scope.as_ref(), cursor),
            None => document.answer(&question.query(), cursor),
        }
    }
}
