//! Chooses among the readings of a request by what the document has.

use super::evaluate::Setting;
use super::found::{Found, Need};
use super::index::Index;
use super::output::Answer;
use crate::error::Error;
use crate::message::{counted, quoted};
use crate::query::{Query, Unit};
use crate::request::{
    articleless, asks_for_first, numbers_lines, other_reading, swallowed, titled_readings, unheeded,
};

pub(super) struct Request<'a, 'i, 't> {
    pub(super) text: &'a str,
    /// One that is given apart from the request.
    pub(super) scope: Option<&'a Query>,
    pub(super) index: &'a Index<'i>,
    /// Answers a query, given whether its first match is known to be meant.
    pub(super) answer: &'a dyn Fn(&Query, bool) -> Result<Answer<'t>, Error>,
}

impl<'t> Request<'_, '_, 't> {
    pub(super) fn answer(&self) -> Result<Answer<'t>, Error> {
        let query: Query = match self.text.parse() {
            Ok(query) => query,
            Err(declined) => return self.titled(None).ok_or(Error::Declined(declined)),
        };
        let title = self.index.document.title().unwrap_or_default().to_lowercase();
        let mut words = unheeded(self.text, &query);
        words.retain(|words| !title.contains(&words.to_lowercase()));
        if !words.is_empty() {
            return self
                .titled(Some(&query))
                .ok_or_else(|| Error::Unheeded { words, understood: query.to_string() });
        }
        // "The Note on the Text" has only words for the document.
        if let Some(section) = (query == Query::Full).then(|| self.titled(Some(&query))).flatten() {
            return Ok(section);
        }
        match self.ask(&query) {
            Ok(empty) if empty.matches == Some(0) => Ok(self
                .titled(Some(&query))
                .or_else(|| self.without_article(&query))
                .unwrap_or_else(|| self.explained(empty, &query))),
            Err(error @ Error::NoSuchSection { .. }) => {
                self.literal(&query, error).or_else(|error| self.titled(Some(&query)).ok_or(error))
            }
            Err(error @ Error::OutOfRange { .. }) => self.literal(&query, error),
            Err(error @ (Error::NoOneSpeaker { .. } | Error::Within { .. })) => {
                self.titled(Some(&query)).ok_or(error)
            }
            outcome => outcome,
        }
    }

    /// In a book, a line that is not called by its number is a sentence, since its lines are only how it was wrapped.
    fn ask(&self, query: &Query) -> Result<Answer<'t>, Error> {
        let query = query.clone().in_scope(self.scope);
        let goes_on = matches!(query, Query::Step { unit: Unit::Line, .. });
        let is_loose = self.index.is_book && !goes_on && !numbers_lines(self.text);
        (self.answer)(&if is_loose { query.by_sentences() } else { query }, asks_for_first(self.text))
    }

    /// The answer if some of the words are a section's title.
    fn titled(&self, tried: Option<&Query>) -> Option<Answer<'t>> {
        let is_search = tried.is_some_and(Query::is_search);
        let is_new = |it: &&Query| Some(*it) != tried && !(is_search && matches!(it, Query::Section { .. }));
        titled_readings(self.text).iter().filter(is_new).find_map(|it| self.ask(it).ok())
    }

    /// "Is a boat mentioned?" is answered by "the boat".
    fn without_article(&self, query: &Query) -> Option<Answer<'t>> {
        let bare = articleless(self.text, query)?;
        let mut answer = self.ask(&bare).ok().filter(|it| !it.passages.is_empty())?;
        answer.add_note(format_args!("There is no match for {}.", quoted(query.phrase()?)));
        Some(answer)
    }

    /// Adds to an answer with no match what the request might have meant.
    fn explained(&self, mut empty: Answer<'t>, query: &Query) -> Answer<'t> {
        let other = other_reading(self.text, query).map(|other| self.outcome(&other.in_scope(self.scope)));
        other.into_iter().chain(swallowed(self.text, query)).for_each(|note| empty.add_note(note));
        empty
    }

    /// The answer if the words that named a missing part belong to the phrase.
    fn literal(&self, query: &Query, error: Error) -> Result<Answer<'t>, Error> {
        let Some(literal @ Query::Search { .. }) = other_reading(self.text, query) else { return Err(error) };
        let mut answer = self.ask(&literal)?;
        if answer.passages.is_empty() {
            let text = literal.phrase().unwrap_or_default().to_owned();
            return Err(Error::NeitherReading { error: error.into(), text });
        }
        answer.add_note(format_args!("This could also mean {query}, but there is no such part."));
        Ok(answer)
    }

    /// What the other reading would find, and how to ask for it.
    fn outcome(&self, other: &Query) -> String {
        let setting =
            Setting { index: self.index, scope: &self.index.whole(), origin: None, is_first_meant: true };
        let found = match setting.find(other, Need::Page { from: 0, stretches: 1 }) {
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
}
