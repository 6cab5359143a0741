//! The pages of the printed book.

use std::ops::Range;

use super::found::Found;
use super::index::Index;
use super::select::select;
use super::units::overlapping;
use crate::error::Error;
use crate::query::Unit;
use crate::vocabulary::PAGE;

/// The label in a name such as "page 171".
pub(super) fn label(name: &str) -> Option<&str> {
    let (kind, label) = name.split_once(' ')?;
    (kind.eq_ignore_ascii_case(PAGE) && !label.contains(' ')).then_some(label)
}

impl Index<'_> {
    pub(super) fn page(&self, label: &str) -> Result<Found, Error> {
        let at = self.document.pages().iter().position(|page| page.label.eq_ignore_ascii_case(label));
        Ok(self.pages(Some(at.ok_or_else(|| self.no_page(label))?)))
    }

    pub(super) fn pages_by_order(&self, from: i64, to: i64) -> Result<Found, Error> {
        let (indexes, _) =
            select(from, to, self.document.pages().len()).map_err(|_| self.no_page(&from.to_string()))?;
        Ok(self.pages(indexes))
    }

    /// The page on which each stretch begins.
    pub(super) fn pages_holding(&self, of: Found) -> Result<Found, Error> {
        let pages = self.document.pages();
        let holder = |at: usize| pages.partition_point(|page| page.start <= at).checked_sub(1);
        let held = self.pages(of.stretches.iter().filter_map(|it| holder(it.core.start)));
        if pages.is_empty() {
            Err(self.no_page("to name"))
        } else {
            Ok(Found { stretches: held.stretches, ..of })
        }
    }

    /// The sentences or paragraphs of a page are those that begin on it, whole, unless one runs right through it.
    pub(super) fn begun_in(&self, page: Range<usize>, unit: Unit) -> Result<Range<usize>, Error> {
        let units = if unit == Unit::Sentence { self.sentences()? } else { self.paragraphs()? };
        let units = overlapping(units, &page);
        let own = &units[usize::from(units.len() > 1 && units[0].start < page.start)..];
        Ok(own.first().zip(own.last()).map_or(page, |(first, last)| first.start..last.end))
    }

    fn pages(&self, indexes: impl IntoIterator<Item = usize>) -> Found {
        let pages = self.document.pages();
        let span = |at: usize| pages[at].start..pages.get(at + 1).map_or(self.text.len(), |next| next.start);
        let found = Found {
            is_sections: true,
            ..Found::of(indexes.into_iter().filter_map(|at| self.trimmed(span(at))))
        };
        let note = found.stretches.is_empty().then(|| "That page has no text.".to_owned());
        found.noting(note)
    }

    fn no_page(&self, label: &str) -> Error {
        let pages = self.document.pages();
        let pages =
            pages.first().zip(pages.last()).map(|(first, last)| (first.label.clone(), last.label.clone()));
        Error::NoSuchPage { label: label.to_owned(), pages }
    }
}
