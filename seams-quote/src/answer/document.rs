//! A text to quote from, and the steps from a request to its answer.

use std::fmt;
use std::num::NonZeroUsize;
use std::ops::Range;

use seams::{Paragraphs, Splitter};
use seams_text::{Format, Layout, Rules};

use super::cursor::{Cursor, Seal};
use super::evaluate::Setting;
use super::found::{Found, Need};
use super::index::Index;
use super::nearest;
use super::output::{Answer, NearPassage, OutlineEntry, Passage};
use super::page::{self, Page};
use super::passages::{Passages, cited};
use super::request::Request;
use super::units::Units;
use crate::error::Error;
use crate::query::{MOST_PARTS, Query, Unit};

/// The most bytes of text in one answer, unless [`Document::with_page_size`] says otherwise.
pub const DEFAULT_PAGE_SIZE: NonZeroUsize = NonZeroUsize::new(10_000).unwrap();

/// A text to quote from. Making one costs nothing: each answer reads it anew.
#[derive(Clone, Copy)]
pub struct Document<'t> {
    text: &'t str,
    /// What the text is the plain text of, if it has been parsed.
    parsed: Option<&'t seams_text::Document<'t>>,
    splitter: Splitter<'t>,
    layout: Layout,
    page_size: NonZeroUsize,
}

/// Leaves out the text, which may be huge.
impl fmt::Debug for Document<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Document")
            .field("bytes", &self.text.len())
            .field("layout", &self.layout)
            .field("page_size", &self.page_size)
            .finish_non_exhaustive()
    }
}

/// A document that has been read from a file or parsed. With markup, requests are put to what a reader sees, and
/// each [passage](crate::Passage) has both that and its source.
impl<'t> From<&'t seams_text::Document<'t>> for Document<'t> {
    fn from(document: &'t seams_text::Document<'t>) -> Self {
        Self { parsed: Some(document), layout: document.layout(), ..Self::new(document.plain()) }
    }
}

impl<'t> Document<'t> {
    /// A document whose sentences are those of [`seams::ENGLISH`].
    pub fn new(text: &'t str) -> Self {
        Self {
            text,
            parsed: None,
            splitter: seams::ENGLISH,
            layout: Layout::default(),
            page_size: DEFAULT_PAGE_SIZE,
        }
    }

    /// Takes sentences from another splitter. Paragraphs remain as [`Self::with_paragraphs`] sets them.
    #[must_use]
    pub fn with_splitter(self, splitter: Splitter<'t>) -> Self {
        Self { splitter, ..self }
    }

    /// Sets what ends a paragraph: a blank line, or any line end.
    #[must_use]
    pub fn with_paragraphs(self, paragraphs: Paragraphs) -> Self {
        self.with_layout(paragraphs.into())
    }

    /// Sets how the text marks its paragraphs, in any of the ways that [`Layout`] knows. By default that is told
    /// from its look.
    #[must_use]
    pub fn with_layout(self, layout: Layout) -> Self {
        Self { layout, ..self }
    }

    /// Sets the most bytes of text in one answer. A page always holds at least one character.
    #[must_use]
    pub fn with_page_size(self, page_size: NonZeroUsize) -> Self {
        Self { page_size, ..self }
    }

    /// Answers a request in plain English. See [`Self::answer`] for the cursor.
    ///
    /// Some words could be either a scope or part of the phrase, as in "find Nora in chapter 2". If the reading
    /// that is chosen finds nothing, the note says what the other would find. If there is no such scope, and the
    /// whole phrase does occur, that is the answer.
    ///
    /// # Errors
    ///
    /// If the request is declined, if a word that could change the answer had no part in the reading, or as
    /// [`Self::answer`] fails.
    pub fn quote(&self, request: &str, cursor: Option<&str>) -> Result<Answer<'t>, Error> {
        self.quote_within(request, None, cursor)
    }

    /// The same, in a scope that is given apart from the request.
    pub(crate) fn quote_within(
        &self,
        request: &str,
        scope: Option<&Query>,
        cursor: Option<&str>,
    ) -> Result<Answer<'t>, Error> {
        self.indexed(|index| {
            let answer = |query: &Query, is_first_meant| self.answer_by(index, query, cursor, is_first_meant);
            Request { text: request, scope, index, answer: &answer }.answer()
        })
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
        self.indexed(|index| self.answer_by(index, query, cursor, false))
    }

    /// Every section, in order. A table of contents is passed over.
    ///
    /// # Errors
    ///
    /// If there are more headings than can be held.
    pub fn outline(&self) -> Result<Vec<OutlineEntry>, Error> {
        self.indexed(|index| self.outline_by(index))
    }

    fn outline_by(&self, index: &Index<'_>) -> Result<Vec<OutlineEntry>, Error> {
        let whole = index.whole();
        let (words, mut passages) =
            (Units::new(index, &whole, Unit::Word)?, Passages::new(self.text, self.parsed));
        let sections = index.outline()?.within(&whole);
        let entries = (1..).zip(sections.entries()).map(|(number, (title, depth, span))| {
            let words = words.count_before(span.end) - words.count_before(span.start);
            let first = passages.of(span.start..self.text.ceil_char_boundary(span.start + 1)).pop();
            let (line, part) =
                first.map_or((1, None), |(_, first)| (first.line, first.part.map(str::to_owned)));
            OutlineEntry { number, title, depth, line, part, words }
        });
        Ok(entries.collect())
    }

    fn indexed<T>(&self, work: impl FnOnce(&Index<'_>) -> Result<T, Error>) -> Result<T, Error> {
        let own;
        let document = match self.parsed {
            Some(document) => document,
            None => {
                let parsed = seams_text::Document::parse_with(
                    self.text,
                    Format::Text,
                    self.layout,
                    Rules::Named(self.splitter),
                );
                own = parsed.map_err(|_| Error::OutOfMemory)?;
                &own
            }
        };
        work(&Index::new(document, self.splitter, self.layout))
    }

    fn answer_by(
        &self,
        index: &Index<'_>,
        query: &Query,
        cursor: Option<&str>,
        is_first_meant: bool,
    ) -> Result<Answer<'t>, Error> {
        if query.tree().nth(MOST_PARTS).is_some() {
            return Err(Error::TooManyParts);
        }
        let has_lines = !matches!(index.document.format(), Format::Epub | Format::Docx);
        let query = &if has_lines { query.clone() } else { query.clone().by_sentences() };
        let (token, seal) = (cursor, Seal::of(self.text));
        let cursor = token.map(|token| Cursor::read(token, seal, self.text)).transpose();
        if let Some(document) = self.parsed.filter(|_| has_lines && index.markup().is_some()) {
            // A cursor goes on in the text that it was given for, which is the source after a request for lines.
            let is_of_source =
                |token| Cursor::read(token, Seal::of(document.source()), document.source()).is_ok();
            if query.tree().any(|it| it.unit() == Some(Unit::Line))
                || cursor.is_err() && token.is_some_and(is_of_source)
            {
                return self.answer_from_source(document, query, token, is_first_meant);
            }
        }
        let cursor = cursor?;
        let resume = cursor.as_ref().and_then(|cursor| cursor.resumes(query));
        let origin = match &resume {
            Some(resume) => resume.origin.clone(),
            None => cursor.as_ref().map(Cursor::origin),
        };
        let from = resume.map(|resume| resume.from);

        // One more than a page can hold shows whether another page follows.
        let need =
            Need::Page { from: from.unwrap_or(0), stretches: page::capacity(self.page_size.get()) + 1 };
        let found = Setting { index, scope: &index.whole(), origin: origin.as_ref(), is_first_meant }
            .find_in_book(query, need)?;
        let asks_who =
            query.tree().any(|it| matches!(it, Query::Speech { .. } | Query::Check { speaker: Some(_), .. }));
        let (page, passages) = self.page(&found.spans(), from);
        let passages =
            passages.into_iter().map(|(span, passage)| cited(index, &span, passage, asks_who)).collect();
        // An answer with no text leaves the reader where they were.
        let cursor =
            page.extent().map(|shown| Cursor::new(shown, page.more.then_some((query, origin)))).or(cursor);
        let mut answer = Answer {
            query: query.clone(),
            understood: query.to_string(),
            passages,
            nearest: self.nearest(index, &found)?,
            matches: found.matches,
            stats: found.stats,
            note: None,
            cursor: cursor.map(|cursor| cursor.write(seal)),
            more: page.more,
        };
        found.notes.iter().for_each(|note| answer.add_note(note));
        if !answer.nearest.is_empty() {
            answer.add_note("The nearest passages are not exact matches.");
        }
        Ok(answer)
    }

    /// Lines are those of the file, as in an editor, and markup hides some of them.
    fn answer_from_source(
        &self,
        document: &'t seams_text::Document<'t>,
        query: &Query,
        cursor: Option<&str>,
        is_first_meant: bool,
    ) -> Result<Answer<'t>, Error> {
        let source = Self { text: document.source(), parsed: None, ..*self };
        let mut answer = source.indexed(|index| source.answer_by(index, query, cursor, is_first_meant))?;
        for passage in answer.passages.iter_mut().chain(answer.nearest.iter_mut().map(|it| &mut it.passage)) {
            passage.text = document.mended(&source.text[passage.start..passage.end]);
        }
        answer.add_note("Lines, and their cursors, are those of the source, so it was read as plain text.");
        Ok(answer)
    }

    /// Markup makes passages longer than their spans, so a page may have to be cut again.
    fn page(&self, spans: &[Range<usize>], from: Option<usize>) -> (Page, Vec<(Range<usize>, Passage<'t>)>) {
        let mut size = self.page_size.get();
        loop {
            let (page, mut source) =
                (Page::cut(self.text, spans, from, size), Passages::new(self.text, self.parsed));
            let passages: Vec<_> = page.spans.iter().flat_map(|span| source.of(span.clone())).collect();
            if size == 1
                || passages.iter().map(|(_, it)| it.end - it.start).sum::<usize>() <= self.page_size.get()
            {
                return (page, passages);
            }
            size -= size.div_ceil(4);
        }
    }

    fn nearest(&self, index: &Index<'_>, found: &Found) -> Result<Vec<NearPassage<'t>>, Error> {
        let Some((phrase, scope)) = &found.missed else { return Ok(Vec::new()) };
        let near = nearest::passages(index, scope, phrase)?.into_iter().filter_map(|near| {
            let (span, passage) = self.page(&[near.span], None).1.into_iter().next()?;
            Some(NearPassage { passage: cited(index, &span, passage, false), differences: near.differences })
        });
        Ok(near.collect())
    }
}
