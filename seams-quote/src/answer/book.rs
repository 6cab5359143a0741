//! What is particular to books: places are those of the body, unless other matter is named.

use std::ops::Range;

use seams_text::{Kind, Paragraph};

use super::evaluate::Setting;
use super::found::{Found, Need, Scope};
use super::index::Index;
use super::units::overlapping;
use crate::error::Error;
use crate::message::counted;
use crate::query::{Query, Unit};
use crate::vocabulary::PAGE;

const LONGEST_BYLINE: usize = 60;

impl Index<'_> {
    /// From the first paragraph of a book's body to the last.
    pub(super) fn body(&self) -> Option<Scope> {
        let mut body = self.document.paragraphs().iter().filter(|it| self.is_book && it.is_body());
        let first = body.next()?;
        let span = first.range.start..body.next_back().unwrap_or(first).range.end;
        Some(Scope { spans: vec![span], is_sections: true, is_story: true, ..self.whole() })
    }

    /// The runs of the story's own paragraphs in a span.
    pub(super) fn story(&self, span: &Range<usize>) -> Vec<Range<usize>> {
        let later = &self.document.paragraphs()[self.document.paragraph_at(span.start)..];
        let runs = later[..later.partition_point(|it| it.range.start < span.end)]
            .split(|it| !it.is_story() || self.is_byline(it));
        let extent = |run: &[Paragraph]| {
            Some(run.first()?.range.start.max(span.start)..run.last()?.range.end.min(span.end))
        };
        runs.filter_map(extent).collect()
    }

    /// A few words in capitals under a heading, with no mark at their end: an author, or a subtitle.
    fn is_byline(&self, paragraph: &Paragraph) -> bool {
        let text = self.text[paragraph.range.clone()].trim_end();
        let above = || self.document.paragraphs()[..self.document.paragraph_at(paragraph.range.start)].last();
        text.len() <= LONGEST_BYLINE
            && text.ends_with(char::is_uppercase)
            && !text.contains(char::is_lowercase)
            && above().is_some_and(|it| it.kind == Kind::Heading)
    }
}

impl Setting<'_, '_> {
    /// What a query asks for in the whole document or, where it names a place in a book, in the body.
    pub(super) fn find_in_book(self, query: &Query, need: Need) -> Result<Found, Error> {
        let Some(body) = self.index.body() else { return self.find(query, need) };
        let in_body = Setting { scope: &body, ..self };
        // No match is ever left out of a count.
        if query.is_every_match() {
            let (all, own) = (self.find(query, need)?, in_body.find(query, need)?.matches);
            let outside = all.matches.zip(own).map(|(all, own)| all - own).filter(|&count| count > 0);
            return Ok(all.noting(outside.map(|count| {
                format!("That includes {} outside the book's body.", counted(count, "match"))
            })));
        } else if *query == Query::Stats {
            let (all, own) = (self.find(query, need)?, in_body.find(query, need)?.stats);
            let own = own.filter(|own| all.stats.is_some_and(|all| all.words > own.words));
            return Ok(
                all.noting(own.map(|own| format!("The book's body has {}.", counted(own.words, "word"))))
            );
        } else if *query == Query::Full || query.tree().any(|part| self.leaves(&body.extent(), part)) {
            return self.find(query, need);
        }
        let found = in_body.find(query, need)?;
        if found.missed.is_none() {
            return Ok(found);
        }
        let elsewhere = self.find(query, need)?;
        let note = elsewhere.missed.is_none().then(|| "This is outside the book's body.".to_owned());
        Ok(elsewhere.noting(note))
    }

    pub(super) fn epigraphs(self) -> Found {
        let runs = self.index.document.paragraphs().split(|it| it.kind != Kind::Epigraph);
        let spans = runs.filter_map(|run| Some(run.first()?.range.start..run.last()?.range.end));
        let found = Found::of(spans.filter(|span| !overlapping(&self.scope.spans, span).is_empty()));
        let note = found.stretches.is_empty().then(|| "No epigraph is found there.".to_owned());
        found.noting(note)
    }

    /// Whether this part of a query is of the whole file, or names something outside the body.
    fn leaves(self, body: &Range<usize>, part: &Query) -> bool {
        let is_outside = |span: &Range<usize>| !body.contains(&span.start);
        match part {
            _ if part.unit() == Some(Unit::Line) => true,
            Query::Step { .. } | Query::NextMatch { .. } | Query::Here => {
                self.origin.is_some_and(|it| is_outside(&it.shown))
            }
            Query::Sections { kind, .. } => kind == "heading" || kind == PAGE,
            Query::Section { name } if name.starts_with("last ") || name.starts_with("next ") => false,
            Query::Section { .. } => self.find(part, Need::All).is_ok_and(|found| {
                (found.is_sections || found.stretches.len() > 1) && found.spans().iter().any(is_outside)
            }),
            _ => false,
        }
    }
}
