//! Follows a query's tree.

use std::ops::Range;

use seams_text::lines;

use super::cursor::Origin;
use super::found::{Found, Need, Scope};
use super::index::Index;
use super::output::Stats;
use super::search::Search;
use super::sections::Sections;
use super::units::{Units, overlapping};
use super::{headings, printed};
use crate::error::Error;
use crate::query::{MOST_PASSAGES, Query, Unit};
use crate::vocabulary::{EPIGRAPH, PAGE, TITLE};

/// Speech of more bytes than this seldom reads as one sentence.
const SHORT_SPEECH: usize = 300;
/// The most parts whose matches are counted in a note.
const MOST_TALLIES: usize = 200;

/// Where a query is asked.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a, 't> {
    pub(super) index: &'a Index<'t>,
    pub(super) scope: &'a Scope,
    pub(super) origin: Option<&'a Origin>,
    /// Whether the first match is known to be the one that is meant.
    pub(super) is_first_meant: bool,
}

impl<'a> Setting<'a, '_> {
    /// What the query asks for.
    pub(super) fn find(self, query: &Query, need: Need) -> Result<Found, Error> {
        let search = |phrase, whole_words| Search::new(self.index, self.scope, phrase, whole_words);
        match query {
            &Query::Slice { unit, from, to } => self.slice(unit, from, to),
            &Query::Middle { unit } => self.units(unit)?.middle(),
            &Query::Step { unit, by } => self.units(unit)?.step(by, self.origin),
            &Query::Each { unit } => self.units(unit)?.each(),
            Query::Section { name } => self.section(name),
            Query::Sections { kind, from, to } if kind == PAGE => self.index.pages_by_order(*from, *to),
            Query::Sections { kind, from, to } => self.sections()?.by_number(kind, *from, *to),
            Query::Search { text, all } => {
                self.matches(&search(text, false)?, 1, if *all { -1 } else { 1 }, need)
            }
            Query::Match { text, from, to, whole_words } => {
                self.matches(&search(text, *whole_words)?, *from, *to, need)
            }
            Query::NextMatch { text, by, whole_words } => {
                search(text, *whole_words)?.step(*by, self.origin, need)
            }
            Query::Check { text, speaker: None } => search(text, true)?.check(1),
            Query::Check { text, speaker: Some(speaker) } => self.claim(&search(text, true)?, speaker),
            Query::Speech { speaker, text, from, to } => {
                self.speech(speaker.as_deref(), text.as_deref(), (*from, *to))
            }
            Query::Edge { unit, text, at_end } => {
                Ok(search(text, true)?.at_edge(&self.units(*unit)?, *at_end))
            }
            Query::Stats => self.stats(),
            Query::Full => Ok(self.full()),
            Query::Here => Ok(Found::of([self.origin.ok_or(Error::NowhereYet)?.shown.clone()])),
            Query::Within { query, scope, each } => self.within(query, scope, *each, need),
            Query::Range { start, end } => self.range(start.as_deref(), end.as_deref()),
            Query::Before { of } => self.beside(of, "before", |passage| 0..passage.start),
            Query::After { of } => self.beside(of, "after", |passage| passage.end..usize::MAX),
            Query::Around { of, unit, from, to } => {
                // A heading is not "the next paragraph".
                let is_beside = (*from, *to) != (0, 0) && matches!(unit, Unit::Sentence | Unit::Paragraph);
                let is_sections = is_beside || self.scope.is_sections && self.scope.name.is_some();
                let scope = Scope { is_sections, ..self.scope.clone() };
                // Speech is one sentence, but what stands beside a few of its words is more of it.
                let is_fine = is_beside && *unit == Unit::Sentence && of.is_search();
                let of = self.find(of, Need::Cores)?;
                let index = is_fine.then(|| self.index.fine()).flatten().unwrap_or(self.index);
                Units::new(index, &scope, *unit)?.around(of, *from, *to)
            }
            Query::SectionOf { of, kind } if kind == PAGE => {
                self.index.pages_holding(self.find(of, Need::All)?)
            }
            Query::SectionOf { of, kind } => self.sections()?.holding(self.find(of, Need::All)?, kind),
            Query::Several { queries } => self.several(queries, query.left_out().is_some()),
        }
    }

    /// A warning, if one of the first passages is a sentence that a reader would take for many.
    fn long_speech(self, found: &Found) -> Option<String> {
        let sentences = self.index.sentences().ok()?;
        let mut holders =
            found.stretches.iter().take(10).filter_map(|it| overlapping(sentences, &it.core).first());
        let note = "Speech counts as one sentence, with its tag. The spec `auto-fine` splits inside it.";
        holders.any(|it| it.len() > SHORT_SPEECH && self.index.has_dialog(it)).then(|| note.to_owned())
    }

    fn slice(self, unit: Unit, from: i64, to: i64) -> Result<Found, Error> {
        let found = self.units(unit)?.slice(from, to)?;
        let note = (unit == Unit::Sentence).then(|| self.long_speech(&found)).flatten();
        let found = found.noting(note);
        let Some(passage) = found.spans().pop() else { return Ok(found) };
        if self.scope.name.is_none() {
            let may_surprise = (from, to) != (1, -1) && !self.scope.is_story;
            return Ok(found.noting(
                may_surprise.then(|| headings::counted(self.index, unit, from, &passage)).flatten(),
            ));
        }
        // What lies between the passages of a scope is no part of it.
        let spans = overlapping(&self.scope.spans, &passage).iter();
        let spans: Vec<_> =
            spans.map(|span| span.start.max(passage.start)..span.end.min(passage.end)).collect();
        Ok(if spans.len() > 1 { found.showing(spans) } else { found })
    }

    fn matches(self, search: &Search<'_, '_>, from: i64, to: i64, need: Need) -> Result<Found, Error> {
        let found = search.numbered(from, to, need)?;
        let is_first = (from, to) == (1, 1);
        let others = found.matches.filter(|&count| count > 1 && is_first && !self.is_first_meant);
        let looked_at = if is_first { 1 } else { MOST_PASSAGES };
        Ok(found.noting(others.map(|count| search.others(count))).noting(search.inside_words(looked_at)))
    }

    /// `is_all_but` is whether they are the two sides of a passage, of which either may be empty.
    fn several(self, queries: &[Query], is_all_but: bool) -> Result<Found, Error> {
        let mut all = Found::default();
        for (at, query) in queries.iter().enumerate() {
            let mut found = self.find(query, Need::All)?;
            // The first and the last match of a phrase have one count between them.
            let is_counted =
                query.phrase().is_some() && queries[..at].iter().any(|it| it.phrase() == query.phrase());
            found.matches = found.matches.filter(|_| !is_counted);
            if !is_all_but || !found.stretches.is_empty() || found.matches.is_some() {
                all = all.and(found);
            }
        }
        let is_empty = is_all_but && all.stretches.is_empty() && all.notes.is_empty();
        Ok(all.noting(is_empty.then(|| "Nothing else is left.".to_owned())))
    }

    fn units(self, unit: Unit) -> Result<Units<'a>, Error> {
        Units::new(self.index, self.scope, unit)
    }

    fn sections(self) -> Result<Sections<'a>, Error> {
        Ok(self.index.outline()?.within(self.scope))
    }

    fn section(self, name: &str) -> Result<Found, Error> {
        if let Some(label) = printed::label(name) {
            return self.index.page(label);
        } else if name.strip_prefix("last ") == Some(PAGE) {
            return self.index.pages_by_order(-1, -1);
        } else if name == TITLE && self.scope.is_named_section {
            let outline = self.index.outline()?;
            return Ok(Found::of(
                self.scope.spans.iter().filter_map(|span| outline.heading_spans(span).next()),
            ));
        } else if name == EPIGRAPH && self.scope.name.is_some() {
            return Ok(self.epigraphs());
        }
        self.sections()?.named(name, self.origin, |at| self.units(Unit::Paragraph)?.slice(at, at))
    }

    fn full(self) -> Found {
        match self.scope.name {
            Some(_) => Found { is_sections: self.scope.is_sections, ..Found::of(self.scope.spans.clone()) },
            None if self.index.text.is_empty() => {
                Found::default().noting("The document is empty.".to_owned())
            }
            None => Found::of(Some(0..self.index.text.len())),
        }
    }

    /// The scope as sections, whose headings are passed over, and without the document's title.
    fn body(self) -> Found {
        let start = headings::title(self.index).filter(|_| !self.scope.is_story).map_or(0, |title| title.end);
        let spans =
            self.scope.spans.iter().filter_map(|span| self.index.trimmed(span.start.max(start)..span.end));
        Found { is_sections: true, ..Found::of(spans) }
    }

    fn stats(self) -> Result<Found, Error> {
        let with_headings = Scope { is_sections: false, ..self.scope.clone() };
        let texts = || self.scope.spans.iter().map(|span| &self.index.text[span.clone()]);
        let (headings, bytes) = match self.scope.name {
            None => (self.index.headings().count(), self.index.text.len()),
            Some(_) => {
                let outline = self.index.outline()?;
                (
                    self.scope.spans.iter().flat_map(|span| outline.heading_spans(span)).count(),
                    texts().map(str::len).sum(),
                )
            }
        };
        let (document, holds) =
            (self.index.document, |at: usize| !overlapping(&self.scope.spans, &(at..at + 1)).is_empty());
        let stats = Stats {
            words: Units::new(self.index, &with_headings, Unit::Word)?.count,
            lines: Setting { scope: &with_headings, ..self }.source_lines()?,
            sentences: self.units(Unit::Sentence)?.count,
            paragraphs: self.units(Unit::Paragraph)?.count,
            headings,
            chapters: document
                .chapters()
                .filter(|it| holds(document.paragraphs()[it.paragraphs.start].range.start))
                .count(),
            pages: document.pages().iter().filter(|it| self.scope.name.is_none() || holds(it.start)).count(),
            characters: texts().map(|text| text.chars().count()).sum(),
            bytes,
        };
        let note = "Headings count among the words and lines, but not among the sentences or paragraphs.";
        let note = (self.scope.is_sections && headings > 0).then(|| note.to_owned());
        Ok(Found { stats: Some(stats), ..Found::default() }.noting(note))
    }

    fn source_lines(self) -> Result<usize, Error> {
        match self.index.markup() {
            None => Ok(self.units(Unit::Line)?.count),
            Some(document) if self.scope.name.is_none() => Ok(lines(document.source()).count()),
            Some(document) => {
                let excerpts = self.scope.spans.iter().flat_map(|span| document.locate(span.clone()));
                Ok(excerpts.map(|excerpt| lines(&excerpt.text).count()).sum())
            }
        }
    }

    fn within(self, query: &Query, scope: &Query, each: bool, need: Need) -> Result<Found, Error> {
        let outer = if *scope == Query::Full { self.body() } else { self.find(scope, Need::All)? };
        if outer.stretches.is_empty() {
            return Ok(outer);
        }
        let (mut spans, name) = (outer.spans(), scope.to_string());
        if let (Query::Section { name }, Some(unit @ (Unit::Sentence | Unit::Paragraph))) =
            (scope, query.unit())
            && printed::label(name).is_some()
        {
            spans = vec![self.index.begun_in(spans.remove(0), unit)?];
        }
        let is_named_section =
            outer.is_sections && !matches!(scope, Query::Before { .. } | Query::After { .. });
        let ask = |spans| {
            let (is_sections, is_story) = (outer.is_sections, self.index.is_book && outer.is_sections);
            let scope = Scope { spans, is_sections, is_named_section, is_story, name: Some(name.clone()) };
            Setting { scope: &scope, is_first_meant: self.is_first_meant || each, ..self }
                .find(query, if each { Need::All } else { need })
                .map_err(|error| error.within(&name))
        };
        let found = if each {
            in_turn(spans.into_iter().map(|span| ask(vec![span])), query.is_every_match())?
        } else {
            ask(spans)?
        };
        let note = (scope.is_search() && query.is_search()).then(|| self.long_speech(&found)).flatten();
        Ok(outer.notes.into_iter().fold(found, Found::noting).noting(note))
    }

    fn range(self, start: Option<&Query>, end: Option<&Query>) -> Result<Found, Error> {
        let (mut span, mut ends) = (self.scope.extent(), Found::default());
        for (query, is_start) in [(start, true), (end, false)] {
            let Some(query) = query else { continue };
            let found =
                match (!is_start && start.is_some()).then(|| self.next_from(span.start, query)).flatten() {
                    Some(found) => found,
                    None => self.find(query, Need::All)?,
                };
            let spans = found.spans();
            let Some((first, last)) = spans.first().zip(spans.last()) else { return Ok(found) };
            span = if is_start { first.start..span.end } else { span.start..last.end };
            ends = ends.and(found);
        }
        if let Some((start, end)) = start.zip(end).filter(|_| span.is_empty()) {
            return Err(Error::OutOfOrder { start: start.to_string(), end: end.to_string() });
        }
        Ok(Found { matches: None, ..ends }.showing(self.index.trimmed(span)))
    }

    /// A phrase that ends a range is its first match from the start of that range on, if there is one.
    fn next_from(self, start: usize, query: &Query) -> Option<Found> {
        let Query::Search { all: false, .. } = query else { return None };
        let spans =
            self.scope.spans.iter().filter_map(|span| self.index.trimmed(span.start.max(start)..span.end));
        let scope = Scope { spans: spans.collect(), ..self.scope.clone() };
        let found = Setting { scope: &scope, is_first_meant: true, ..self }.find(query, Need::All);
        found.ok().filter(|found| !found.stretches.is_empty())
    }

    /// What the scope has on one side of a passage.
    fn beside(
        self,
        of: &Query,
        side: &str,
        beyond: fn(Range<usize>) -> Range<usize>,
    ) -> Result<Found, Error> {
        let found = self.find(of, Need::All)?;
        let cores = || found.stretches.iter().map(|stretch| &stretch.core);
        let Some((start, end)) = cores().map(|core| core.start).min().zip(cores().map(|core| core.end).max())
        else {
            return Ok(found);
        };
        let beyond = beyond(start..end);
        let clipped =
            |span: &Range<usize>| self.index.trimmed(span.start.max(beyond.start)..span.end.min(beyond.end));
        let spans: Vec<_> = self.scope.spans.iter().filter_map(clipped).collect();
        let note = spans.is_empty().then(|| format!("Nothing comes {side} {of}."));
        Ok(Found { matches: None, ..found }.showing(spans).noting(note))
    }
}

/// The answers from the passages of a scope. A passage that has none is passed over, unless all are.
fn in_turn(answers: impl Iterator<Item = Result<Found, Error>>, is_count: bool) -> Result<Found, Error> {
    let (mut all, mut failure, mut asked, mut answered) = (Found::default(), None, 0, 0);
    let mut tallies = Vec::new();
    for answer in answers {
        asked += 1;
        tallies.extend(answer.as_ref().ok().and_then(|found| found.matches).map(|count| count.to_string()));
        match answer {
            Ok(found) if found.matches != Some(0) => (all, answered) = (all.and(found), answered + 1),
            Err(error @ (Error::TooManyPassages | Error::OutOfMemory)) => return Err(error),
            nothing => failure = failure.or(Some(nothing)),
        }
        // Notes may differ from passage to passage.
        all.notes.truncate(3);
        if all.stretches.len() > MOST_PASSAGES {
            return Err(Error::TooManyPassages);
        }
    }
    let is_tallied = is_count && tallies.len() == asked && (2..=MOST_TALLIES).contains(&asked);
    all = all
        .noting(is_tallied.then(|| format!("The matches in each part, in order: {}.", tallies.join(", "))));
    match failure {
        Some(nothing) if answered == 0 => nothing,
        Some(_) => Ok(all.noting(format!("Only {answered} of the {asked} parts have that."))),
        None => Ok(all),
    }
}
