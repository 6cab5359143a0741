//! Finds the sections that a name, a number or a passage points to.

use std::ops::Range;

use seams_text::HeadingWords;

use super::name::{Name, words};
use super::outline::Sections;
use crate::answer::cursor::Origin;
use crate::answer::found::Found;
use crate::answer::select::select;
use crate::error::Error;
use crate::message::{counted, shown};
use crate::vocabulary::{OUTLINE, SAME_SECTION};

/// The most headings that an error lists.
const LISTED: usize = 100;

impl Sections<'_> {
    /// `paragraph` gives the first or the last, which stands in for a missing introduction or conclusion.
    pub(in crate::answer) fn named(
        &self,
        name: &str,
        origin: Option<&Origin>,
        paragraph: impl Fn(i64) -> Result<Found, Error>,
    ) -> Result<Found, Error> {
        let wanted = Name::new(name);
        let by_name = || self.by_name(&wanted, 0..self.names.len());
        if let Some(found) = self.nested(name).or_else(by_name).or_else(|| self.by_order(&wanted)) {
            return Ok(found);
        }
        let stand_in = |at, which| {
            Ok(paragraph(at)?.noting(format!("No section has that name, so this is the {which} paragraph.")))
        };
        match name.to_lowercase().split_once(' ') {
            _ if wanted.is("introduction") => stand_in(1, "first"),
            _ if wanted.is("conclusion") => stand_in(-1, "last"),
            _ if wanted.is(OUTLINE) && !self.headings.is_empty() => {
                let spans = self.headings.iter().map(|heading| heading.span.clone());
                Ok(Found::of(spans).noting("These are the headings.".to_owned()))
            }
            Some(("previous", _)) if origin.is_none() => Err(Error::NoCursor),
            Some((which, kind)) => self.relative(which, kind, origin).ok_or_else(|| self.unknown(name)),
            None => Err(self.unknown(name)),
        }
    }

    pub(in crate::answer) fn by_number(&self, kind: &str, from: i64, to: i64) -> Result<Found, Error> {
        let peers = self.of_kind(kind);
        let (indexes, is_cut) =
            select(from, to, peers.len()).map_err(|_| self.unknown(&format!("{kind} {from}")))?;
        let note = is_cut.then(|| format!("There is no more than {}.", counted(peers.len(), shown(kind))));
        Ok(self.found(peers[indexes].iter().copied()).noting(note))
    }

    /// The section of this kind that holds each of the stretches.
    pub(in crate::answer) fn holding(&self, of: Found, kind: &str) -> Result<Found, Error> {
        let peers = self.of_kind(if kind == "section" { "heading" } else { kind });
        let last_begun =
            |offset| peers[..peers.partition_point(|&at| self.headings[at].span.start <= offset)].last();
        let mut holders: Vec<_> =
            of.stretches.iter().map(|it| (last_begun(it.core.start), it.core.start)).collect();
        holders.dedup_by_key(|(at, _)| *at);
        let holds =
            |&(at, offset): &(Option<&usize>, usize)| Some(self.span(*at?)).filter(|span| offset < span.end);
        let spans: Vec<_> = holders.iter().filter_map(holds).collect();
        let note = (spans.len() < holders.len()).then(|| format!("Some of it lies in no {}.", shown(kind)));
        let is_plural = of.matches.is_some() && of.stretches.len() > 1;
        let note = note.or_else(|| {
            is_plural.then(|| format!("The matches are in {}.", counted(spans.len(), shown(kind))))
        });
        // With no section to show, the matches themselves are more use than nothing.
        Ok(if spans.is_empty() { of } else { Found { is_sections: true, ..of.showing(spans) } }.noting(note))
    }

    fn found(&self, sections: impl IntoIterator<Item = usize>) -> Found {
        Found { is_sections: true, ..Found::of(sections.into_iter().map(|at| self.span(at))) }
    }

    /// "Book 2 chapter 3".
    fn nested(&self, name: &str) -> Option<Found> {
        let outer = HeadingWords::english().label(name).filter(|outer| {
            HeadingWords::english().label(outer.title).is_some_and(|inner| inner.kind.is_some())
        })?;
        let label = Some((outer.kind, outer.number));
        let at = self.names.iter().position(|name| name.label == label)?;
        self.by_name(&Name::new(outer.title), at + 1..self.end(at))
    }

    /// The best fit among these headings.
    fn by_name(&self, wanted: &Name, among: Range<usize>) -> Option<Found> {
        let synonyms = SAME_SECTION.iter().filter(|names| names.iter().any(|name| wanted.is(name)));
        let synonyms: Vec<_> = synonyms.flat_map(|names| names.iter().map(|name| words(name))).collect();
        let fits: Vec<_> = self.names[among.clone()].iter().map(|name| wanted.fit(&synonyms, name)).collect();
        let best = fits.iter().copied().max()??;
        let mut equals = (0..fits.len()).filter(|&at| fits[at] == Some(best));
        let (first, others) = (equals.next()?, equals.count());
        let hint = wanted
            .kind()
            .map_or("", |_| " For another, name its volume, book or part too, as in “book 2 chapter 3”.");
        let note = (others > 0)
            .then(|| format!("{} sections fit that name, and this is the first.{hint}", others + 1));
        Some(self.found([among.start + first]).noting(note))
    }

    /// "Section 2" where the headings have no numbers, or "the first chapter" of a part whose numbers run on.
    fn by_order(&self, wanted: &Name) -> Option<Found> {
        let (number, kind): (usize, _) = (wanted.bare_number()?.parse().ok()?, wanted.kind()?);
        let (peers, reason) = if self.names.iter().all(|name| name.label.is_none()) {
            (
                matches!(kind, "section" | "chapter" | "part").then(|| self.main())?,
                "The headings have no numbers, so this is main section",
            )
        } else {
            (
                self.is_scoped.then(|| self.of_kind(kind))?,
                "No heading there has that number, so this is its section",
            )
        };
        let at = *peers.get(number.checked_sub(1)?)?;
        Some(self.found([at]).noting(format!("{reason} {number} of {}.", peers.len())))
    }

    /// "Last chapter", "next section".
    fn relative(&self, which: &str, kind: &str, origin: Option<&Origin>) -> Option<Found> {
        let mut peers = self.of_kind(kind).into_iter();
        let shown = origin.map(|origin| &origin.shown);
        let at = match which {
            "last" => peers.next_back(),
            "next" => peers.find(|&at| shown.is_none_or(|shown| self.headings[at].span.start >= shown.end)),
            "previous" => peers.rfind(|&at| shown.is_some_and(|shown| self.span(at).end <= shown.start)),
            _ => None,
        };
        Some(self.found([at?]))
    }

    fn unknown(&self, name: &str) -> Error {
        let count = self.headings.len();
        let headings = (0..count.min(LISTED)).map(|at| self.title(at)).collect();
        Error::NoSuchSection { name: name.to_owned(), headings, count }
    }
}
