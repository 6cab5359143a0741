//! Finds the section that a name means.

mod contents;
mod name;

use std::ops::Range;

use seams_text::{Heading, Label};

use self::contents::contents_entries;
use self::name::{Name, words};
use super::cursor::Origin;
use super::{Document, Found};
use crate::vocabulary::{OUTLINE, SAME_SECTION};
use crate::{Error, Unit};

/// The most headings that an error lists, and the most bytes of each.
const LISTED: usize = 100;
const LISTED_BYTES: usize = 200;

impl<'t> Document<'t> {
    pub(super) fn section(&self, name: &str, origin: Option<&Origin>) -> Result<Found, Error> {
        let outline = Outline::new(self.text, self.headings().collect());
        let wanted = Name::new(name);
        let by_name = || outline.by_name(&wanted, 0..outline.names.len());
        if let Some(found) = outline.nested(name).or_else(by_name).or_else(|| outline.by_order(&wanted)) {
            return Ok(found);
        }
        let stand_in = |at, which| {
            let note = format!("No section has that name, so this is the {which} paragraph.");
            Ok(Found { note: Some(note), ..self.units(Unit::Paragraph).slice(at, at)? })
        };
        match name.to_lowercase().split_once(' ') {
            _ if wanted.is("introduction") => stand_in(1, "first"),
            _ if wanted.is("conclusion") => stand_in(-1, "last"),
            _ if wanted.is(OUTLINE) && !outline.headings.is_empty() => {
                let spans = outline.headings.into_iter().map(|heading| heading.span).collect();
                Ok(Found { spans, note: Some("These are the headings.".to_owned()), ..Found::default() })
            }
            Some(("previous", _)) if origin.is_none() => Err(Error::NoCursor),
            Some((which, kind)) => outline.relative(which, kind, origin).ok_or_else(|| outline.unknown(name)),
            None => Err(outline.unknown(name)),
        }
    }
}

/// The headings that begin sections.
struct Outline<'t> {
    text: &'t str,
    headings: Vec<Heading<'t>>,
    names: Vec<Name>,
}

impl<'t> Outline<'t> {
    fn new(text: &'t str, headings: Vec<Heading<'t>>) -> Self {
        let names: Vec<_> = headings.iter().map(|heading| Name::new(heading.text)).collect();
        let entries = contents_entries(text, &headings, &names);
        let sections = headings.into_iter().zip(names).zip(entries).filter(|(_, is_entry)| !is_entry);
        let (headings, names) = sections.map(|(section, _)| section).unzip();
        Self { text, headings, names }
    }

    /// "Book 2 chapter 3".
    fn nested(&self, name: &str) -> Option<Found> {
        let outer = Label::read(name)
            .filter(|outer| Label::read(outer.title).is_some_and(|inner| inner.kind.is_some()))?;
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
        Some(Found::one(self.span(among.start + first), note))
    }

    /// "Section 2" of a document whose headings have no numbers.
    fn by_order(&self, wanted: &Name) -> Option<Found> {
        let number: usize = wanted.bare_number()?.parse().ok()?;
        let applies = matches!(wanted.kind(), Some("section" | "chapter" | "part"))
            && self.names.iter().all(|name| name.label.is_none());
        let main = self.main_sections();
        let at = *main.get(number.checked_sub(1)?).filter(|_| applies)?;
        let note =
            format!("The headings have no numbers, so this is main section {number} of {}.", main.len());
        Some(Found::one(self.span(at), Some(note)))
    }

    /// "Last chapter", "next section".
    fn relative(&self, which: &str, kind: &str, origin: Option<&Origin>) -> Option<Found> {
        let mut peers: Vec<_> =
            (0..self.names.len()).filter(|&at| self.names[at].kind() == Some(kind)).collect();
        if peers.is_empty() && kind == "chapter" {
            peers.extend((0..self.names.len()).filter(|&at| matches!(self.names[at].label, Some((None, _)))));
            let top = peers.iter().map(|&at| self.headings[at].level).min();
            peers.retain(|&at| Some(self.headings[at].level) == top);
        }
        if peers.is_empty() && matches!(kind, "section" | "chapter") {
            peers = self.main_sections();
        }
        let shown = origin.map(|origin| &origin.shown);
        let at = match which {
            "last" => peers.last().copied(),
            "next" => peers
                .into_iter()
                .find(|&at| shown.is_none_or(|shown| self.headings[at].span.start >= shown.end)),
            "previous" => {
                peers.into_iter().rfind(|&at| shown.is_some_and(|shown| self.span(at).end <= shown.start))
            }
            _ => None,
        };
        Some(Found::one(self.span(at?), None))
    }

    /// The headings of the highest level that has more than one: a title alone divides nothing.
    fn main_sections(&self) -> Vec<usize> {
        let at_level = |level| (0..self.headings.len()).filter(move |&at| self.headings[at].level == level);
        let levels = || 0..=self.headings.iter().map(|heading| heading.level).max().unwrap_or(0);
        let level = levels().find(|&level| at_level(level).nth(1).is_some()).or(levels().next_back());
        level.into_iter().flat_map(at_level).collect()
    }

    /// The first heading that no longer stands under this one.
    fn end(&self, at: usize) -> usize {
        at + 1 + self.headings[at + 1..].iter().take_while(|later| self.headings[at].holds(later)).count()
    }

    fn span(&self, at: usize) -> Range<usize> {
        let end = self.headings.get(self.end(at)).map_or(self.text.len(), |next| next.span.start);
        self.headings[at].span.start..self.text[..end].trim_end().len()
    }

    fn unknown(&self, name: &str) -> Error {
        let one_line = |heading: &Heading<'_>| {
            let text = &heading.text[..heading.text.floor_char_boundary(LISTED_BYTES)];
            text.split_whitespace().collect::<Vec<_>>().join(" ")
        };
        let headings = self.headings.iter().take(LISTED).map(one_line).collect();
        Error::NoSuchSection { name: name.to_owned(), headings, count: self.headings.len() }
    }
}
