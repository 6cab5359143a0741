//! A text to quote from, and the steps from a request to its answer.

use std::fmt;
use std::num::NonZeroUsize;

use seams::{Paragraphs, Splitter};
use seams_text::Layout;

use super::cursor::{Cursor, Origin, Seal};
use super::evaluate::Setting;
use super::found::{Found, Need};
use super::index::Index;
use super::nearest;
use super::output::{Answer, NearPassage, OutlineEntry};
use super::page::{self, Page, Passages};
use super::units::Units;
use crate::error::Error;
use crate::message::{counted, quoted};
use crate::query::{MOST_PARTS, Query, Unit};
use crate::request::other_reading;

/// The most bytes of text in one answer, unless [`Document::with_page_size`] says otherwise.
pub const DEFAULT_PAGE_SIZE: NonZeroUsize = NonZeroUsize::new(10_000).unwrap();

/// A text to quote from. Making one costs nothing: each answer reads what it needs.
#[derive(Clone, Copy)]
pub struct Document<'t> {
    text: &'t str,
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

impl<'t> Document<'t> {
    /// A document whose sentences are those of [`seams::ENGLISH`].
    pub fn new(text: &'t str) -> Self {
        Self { text, splitter: seams::ENGLISH, layout: Layout::default(), page_size: DEFAULT_PAGE_SIZE }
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

    /// Sets how the text marks its paragraphs, in any of the ways that [`Layout`] knows.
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
    /// If the request is declined, or as [`Self::answer`] fails.
    pub fn quote(&self, request: &str, cursor: Option<&str>) -> Result<Answer<'t>, Error> {
        let (query, index) = (request.parse()?, self.index());
        let other = || other_reading(request, &query);
        match self.answer_by(&index, &query, cursor) {
            Ok(mut answer) => {
                if let Some(other) = (answer.matches == Some(0)).then(other).flatten() {
                    answer.add_note(outcome(&index, &other));
                }
                Ok(answer)
            }
            Err(error @ (Error::NoSuchSection { .. } | Error::OutOfRange { .. })) => {
                let Some(literal @ Query::Search { .. }) = other() else { return Err(error) };
                let mut answer = self.answer_by(&index, &literal, cursor)?;
                if answer.passages.is_empty() {
                    let text = literal.phrase().unwrap_or_default().to_owned();
                    return Err(Error::NeitherReading { error: error.into(), text });
                }
                answer.add_note(format_args!("This could also mean {query}, but there is no such part."));
                Ok(answer)
            }
            Err(error) => Err(error),
        }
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
        self.answer_by(&self.index(), query, cursor)
    }

    /// Every section, in order. A table of contents is passed over.
    ///
    /// # Errors
    ///
    /// If there are more headings than can be held.
    pub fn outline(&self) -> Result<Vec<OutlineEntry>, Error> {
        let index = self.index();
        let whole = index.whole();
        let (words, mut passages) = (Units::new(&index, &whole, Unit::Word)?, Passages::of(self.text));
        let sections = index.outline()?.within(&whole);
        let entries = (1..).zip(sections.entries()).map(|(number, (title, depth, span))| {
            let words = words.count_before(span.end) - words.count_before(span.start);
            OutlineEntry { number, title, depth, line: passages.at(span.start..span.start).line, words }
        });
        Ok(entries.collect())
    }

    fn index(&self) -> Index<'t> {
        Index::new(self.text, self.splitter, self.layout)
    }

    fn answer_by(&self, index: &Index<'t>, query: &Query, cursor: Option<&str>) -> Result<Answer<'t>, Error> {
        let seal = Seal::of(self.text);
        let cursor = cursor.map(|token| Cursor::read(token, seal, self.text)).transpose()?;
        let resume = cursor.as_ref().and_then(|cursor| cursor.resumes(query));
        let origin = match &resume {
            Some(resume) => resume.origin.clone(),
            None => cursor.as_ref().map(Cursor::origin),
        };
        let from = resume.map(|resume| resume.from);

        // One more than a page can hold shows whether another page follows.
        let need = Need { from: from.unwrap_or(0), stretches: page::capacity(self.page_size.get()) + 1 };
        let found = find(index, query, origin.as_ref(), need)?;
        let page = Page::cut(self.text, found.spans(), from, self.page_size.get());
        // An answer with no text leaves the reader where they were.
        let cursor =
            page.extent().map(|shown| Cursor::new(shown, page.more.then_some((query, origin)))).or(cursor);
        let mut answer = Answer {
            query: query.clone(),
            understood: query.to_string(),
            passages: page.passages(self.text),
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

    fn nearest(&self, index: &Index<'t>, found: &Found) -> Result<Vec<NearPassage<'t>>, Error> {
        let Some((phrase, scope)) = &found.missed else { return Ok(Vec::new()) };
        let near = nearest::passages(index, scope, phrase)?.into_iter().map(|near| {
            let page = Page::cut(self.text, vec![near.span], None, self.page_size.get());
            NearPassage { passage: page.passages(self.text).remove(0), differences: near.differences }
        });
        Ok(near.collect())
    }
}

fn find(index: &Index<'_>, query: &Query, origin: Option<&Origin>, need: Need) -> Result<Found, Error> {
    if query.tree().nth(MOST_PARTS).is_some() {
        return Err(Error::TooManyParts);
    }
    Setting { index, scope: &index.whole(), origin }.find(query, Some(need))
}

/// What the other reading of a request would find, and how to ask for it.
fn outcome(index: &Index<'_>, other: &Query) -> String {
    let found = match find(index, other, None, Need { from: 0, stretches: 1 }) {
        Ok(Found { matches: Some(0), .. }) => "finds nothing either".to_owned(),
        Ok(Found { matches: Some(matches), .. }) => format!("finds {}", counted(matches, "match")),
        Ok(_) => "gives that passage".to_owned(),
        Err(_) => "finds no such part".to_owned(),
    };
    match other.phrase() {
        Some(phrase) => {
            format!("In quotes, {} is searched for as one phrase, which {found}.", quoted(phrase))
        }
        None => format!("After “find”, with no quotes, those words mean {other}, which {found}."),
    }
}
