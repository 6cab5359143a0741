//! Answers a query from a document.

mod cursor;
mod folded;
mod output;
mod page;
mod positions;
mod search;
mod sections;
mod units;
mod words;

use std::fmt;
use std::num::NonZeroUsize;
use std::ops::Range;

use seams::{Paragraphs, Splitter};
use seams_text::{Heading, Layout};

use self::cursor::{Cursor, Seal};
pub use self::output::{Answer, Passage, Stats};
use self::page::Page;
use crate::{Error, Query, Unit};

/// The most bytes of text in one answer, unless [`Document::with_page_size`] says otherwise.
pub const DEFAULT_PAGE_SIZE: NonZeroUsize = NonZeroUsize::new(10_000).unwrap();

/// A text to quote from. Making one costs nothing: each answer reads what it needs.
#[derive(Clone, Copy)]
pub struct Document<'t> {
    text: &'t str,
    splitter: Splitter<'t>,
    paragraphs: Paragraphs,
    page_size: NonZeroUsize,
}

/// Leaves out the text, which may be huge.
impl fmt::Debug for Document<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Document")
            .field("bytes", &self.text.len())
            .field("paragraphs", &self.paragraphs)
            .field("page_size", &self.page_size)
            .finish_non_exhaustive()
    }
}

/// What a query found, before it is cut down to a page.
#[derive(Default)]
struct Found {
    spans: Vec<Range<usize>>,
    matches: Option<usize>,
    stats: Option<Stats>,
    note: Option<String>,
}

impl Found {
    fn one(span: Range<usize>, note: Option<String>) -> Self {
        Self { spans: vec![span], note, ..Self::default() }
    }
}

impl<'t> Document<'t> {
    /// A document whose sentences are those of [`seams::ENGLISH`].
    pub fn new(text: &'t str) -> Self {
        Self {
            text,
            splitter: seams::ENGLISH,
            paragraphs: Paragraphs::default(),
            page_size: DEFAULT_PAGE_SIZE,
        }
    }

    /// Takes sentences from another splitter. Paragraphs remain as [`Self::with_paragraphs`] sets them.
    #[must_use]
    pub fn with_splitter(self, splitter: Splitter<'t>) -> Self {
        Self { splitter: splitter.with_paragraphs(self.paragraphs), ..self }
    }

    /// Sets what ends a paragraph: a blank line, or any line end.
    #[must_use]
    pub fn with_paragraphs(self, paragraphs: Paragraphs) -> Self {
        Self { paragraphs, ..self }.with_splitter(self.splitter)
    }

    /// Sets the most bytes of text in one answer. A page always holds at least one character.
    #[must_use]
    pub fn with_page_size(self, page_size: NonZeroUsize) -> Self {
        Self { page_size, ..self }
    }

    /// Answers a request in plain English. See [`Self::answer`] for the cursor.
    ///
    /// # Errors
    ///
    /// If the request is declined, or as [`Self::answer`] fails.
    pub fn quote(&self, request: &str, cursor: Option<&str>) -> Result<Answer<'t>, Error> {
        self.answer(&request.parse()?, cursor)
    }

    /// Answers a query.
    ///
    /// `cursor` comes from an earlier answer. Steps are taken from it. If that answer had [`Answer::more`]
    /// and was to this same query, the result is its next page.
    ///
    /// # Errors
    ///
    /// If the document has no such position or section, or the cursor is not of this text.
    pub fn answer(&self, query: &Query, cursor: Option<&str>) -> Result<Answer<'t>, Error> {
        let seal = Seal::of(self.text);
        let cursor = cursor.map(|token| Cursor::read(token, seal, self.text)).transpose()?;
        let resume = cursor.as_ref().and_then(|cursor| cursor.resumes(query));
        let origin = match &resume {
            Some(resume) => resume.origin.clone(),
            None => cursor.as_ref().map(Cursor::origin),
        };
        let from = resume.map(|resume| resume.from);

        let Found { spans, matches, stats, note } = self.find(query, origin.as_ref(), from.unwrap_or(0))?;
        let page = Page::cut(self.text, spans, from, self.page_size.get());
        // An answer with no text leaves the reader where they were.
        let cursor =
            page.extent().map(|shown| Cursor::new(shown, page.more.then_some((query, origin)))).or(cursor);
        Ok(Answer {
            query: query.clone(),
            passages: page.passages(self.text),
            matches,
            stats,
            note,
            cursor: cursor.map(|cursor| cursor.write(seal)),
            more: page.more,
        })
    }

    /// What the query asks for. Anything that ends before `from` may be left out.
    fn find(&self, query: &Query, origin: Option<&cursor::Origin>, from: usize) -> Result<Found, Error> {
        match *query {
            Query::Slice { unit, from, to } => self.units(unit).slice(from, to),
            Query::Middle { unit } => self.units(unit).middle(),
            Query::Step { unit, by } => self.units(unit).step(by, origin),
            Query::Section { ref name } => self.section(name, origin),
            Query::Search { ref text, all } => self.search(text, all, from),
            Query::Stats => Ok(Found { stats: Some(self.stats()), ..Found::default() }),
            Query::Full if self.text.is_empty() => {
                Ok(Found { note: Some("The document is empty.".to_owned()), ..Found::default() })
            }
            Query::Full => Ok(Found::one(0..self.text.len(), None)),
        }
    }

    fn headings(&self) -> impl Iterator<Item = Heading<'t>> {
        seams_text::headings(self.text, Layout::from(self.paragraphs))
    }

    fn stats(&self) -> Stats {
        Stats {
            words: self.units(Unit::Word).count,
            lines: self.units(Unit::Line).count,
            sentences: self.units(Unit::Sentence).count,
            paragraphs: self.units(Unit::Paragraph).count,
            headings: self.headings().count(),
            characters: self.text[self.body_start()..].chars().count(),
            bytes: self.text.len(),
        }
    }
}
