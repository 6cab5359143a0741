//! The headings that begin sections, and where each section ends.

use std::ops::Range;

use seams_text::{Heading, Section};

use super::name::Name;
use crate::answer::found::Scope;
use crate::error::Error;
use crate::query::MOST_HEADINGS;

/// The most bytes of a heading that a listing gives.
const TITLE_BYTES: usize = 200;

pub(in crate::answer) struct Outline<'t> {
    text: &'t str,
    headings: Vec<Heading<'t>>,
    names: Vec<Name>,
    /// The document's own section for each heading, or none at all.
    sections: &'t [Section],
}

/// The part of an outline that lies in a scope.
pub(in crate::answer) struct Sections<'o> {
    /// Up to the end of the scope.
    text: &'o str,
    pub(super) headings: &'o [Heading<'o>],
    pub(super) names: &'o [Name],
    sections: &'o [Section],
    pub(super) is_scoped: bool,
}

impl<'t> Outline<'t> {
    pub(in crate::answer) fn new(
        text: &'t str,
        headings: impl Iterator<Item = Heading<'t>>,
        sections: &'t [Section],
    ) -> Result<Self, Error> {
        let headings: Vec<_> = headings.take(MOST_HEADINGS + 1).collect();
        if headings.len() > MOST_HEADINGS {
            return Err(Error::TooManyHeadings);
        }
        let names =
            (0..).zip(&headings).map(|(at, heading)| Name::of(heading.text, sections.get(at))).collect();
        Ok(Self { text, headings, names, sections })
    }

    /// A section is not among its own sections.
    pub(in crate::answer) fn within(&self, scope: &Scope) -> Sections<'_> {
        let extent = scope.extent();
        let mut among = self.beginning_in(&extent);
        let is_own = |first: &Heading<'_>| {
            first.span.start == extent.start
                && self.headings[among.start + 1..among.end].iter().all(|it| first.holds(it))
        };
        among.start +=
            usize::from(scope.is_named_section && self.headings[among.clone()].first().is_some_and(is_own));
        let (headings, names) = (&self.headings[among.clone()], &self.names[among.clone()]);
        let sections = self.sections.get(among).unwrap_or_default();
        Sections {
            text: &self.text[..extent.end],
            headings,
            names,
            sections,
            is_scoped: scope.name.is_some(),
        }
    }

    /// The headings in a span. One that runs into its text, as "Abstract: We study tides" does, ends before that.
    pub(in crate::answer) fn heading_spans(&self, span: &Range<usize>) -> impl Iterator<Item = Range<usize>> {
        self.headings[self.beginning_in(span)].iter().map(|heading| {
            let after =
                self.text[heading.span.clone()].split_once(heading.text).filter(|_| !heading.is_marked_up());
            let text =
                after.map_or("", |(_, after)| after.trim_start_matches([':', '—', '.', '*', '_', ' ']));
            heading.span.start..heading.span.end - text.len()
        })
    }

    fn beginning_in(&self, span: &Range<usize>) -> Range<usize> {
        let before = |offset| self.headings.partition_point(|heading| heading.span.start < offset);
        before(span.start)..before(span.end)
    }
}

impl Sections<'_> {
    /// The title, the depth from 1 and the span of each.
    pub(in crate::answer) fn entries(&self) -> impl Iterator<Item = (String, usize, Range<usize>)> {
        let mut open_until = Vec::new();
        (0..self.headings.len()).map(move |at| {
            open_until.retain(|&end| end > at);
            open_until.push(self.end(at));
            (self.title(at), open_until.len(), self.span(at))
        })
    }

    /// The first heading that no longer stands under this one.
    pub(super) fn end(&self, at: usize) -> usize {
        at + 1 + self.headings[at + 1..].iter().take_while(|later| self.headings[at].holds(later)).count()
    }

    pub(super) fn span(&self, at: usize) -> Range<usize> {
        let start = self.headings[at].span.start;
        let end = self.headings.get(self.end(at)).map_or(self.text.len(), |next| next.span.start);
        start..start + self.text[start..end].trim_end().len()
    }

    /// The start of a heading, on one line.
    pub(super) fn title(&self, at: usize) -> String {
        let text = self.headings[at].text;
        text[..text.floor_char_boundary(TITLE_BYTES)].split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// The sections of a kind, or what stands for them where none is called so.
    pub(super) fn of_kind(&self, kind: &str) -> Vec<usize> {
        let all = || 0..self.names.len();
        let is_chapter =
            |at: usize| kind == "chapter" && self.sections.get(at).is_some_and(|it| it.is_chapter);
        let mut peers = Vec::from_iter(all().filter(|&at| is_chapter(at)));
        if peers.is_empty() {
            peers.extend(all().filter(|&at| kind == "heading" || self.names[at].kind() == Some(kind)));
        }
        if peers.is_empty() && kind == "chapter" {
            peers.extend(all().filter(|&at| matches!(self.names[at].label, Some((None, _)))));
            let top = peers.iter().map(|&at| self.headings[at].level).min();
            peers.retain(|&at| Some(self.headings[at].level) == top);
        }
        if peers.is_empty() && matches!(kind, "section" | "chapter") {
            peers = self.main();
        }
        peers
    }

    /// The headings of the highest level that has more than one: a title alone divides nothing.
    pub(super) fn main(&self) -> Vec<usize> {
        let at_level = |level| (0..self.headings.len()).filter(move |&at| self.headings[at].level == level);
        let levels = || 0..=self.headings.iter().map(|heading| heading.level).max().unwrap_or(0);
        let level = levels().find(|&level| at_level(level).nth(1).is_some()).or(levels().next_back());
        level.into_iter().flat_map(at_level).collect()
    }
}
