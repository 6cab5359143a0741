//! Finds a phrase, and gives the sentences that hold it.

use std::iter;
use std::ops::Range;

use super::cursor::Origin;
use super::folded::{Folded, Markup, fold, is_invisible};
use super::found::{Found, Need, Scope, Stretch};
use super::index::Index;
use super::needle::Needle;
use super::select::{Missing, select};
use super::units::{Units, overlapping};
use crate::error::Error;
use crate::meaning::Meaning;
use crate::message::{counted, quoted, shown};
use crate::query::{MAX_REQUEST, MOST_PASSAGES};
use crate::vocabulary::look_up;

/// The most letters that a note shows on each side of a match.
const LONGEST_WORD: usize = 30;

/// A phrase, and where it is looked for.
pub(super) struct Search<'a, 't> {
    index: &'a Index<'t>,
    scope: &'a Scope,
    text: &'a Folded<'t>,
    phrase: &'a str,
    needle: Needle,
    whole_words: bool,
}

impl<'a, 't> Search<'a, 't> {
    pub(super) fn new(
        index: &'a Index<'t>,
        scope: &'a Scope,
        phrase: &'a str,
        whole_words: bool,
    ) -> Result<Self, Error> {
        let mut needle = Vec::new();
        fold(phrase, Markup::Kept, &mut needle);
        let needle = needle.trim_ascii();
        if needle.is_empty() || phrase.chars().nth(MAX_REQUEST).is_some() {
            return Err(Error::BadPhrase);
        }
        let text = index.folded(Markup::for_phrase(phrase));
        let needle = Needle::new(needle, text);
        Ok(Self { index, scope, text, phrase, needle, whole_words })
    }

    /// The matches with these numbers.
    pub(super) fn numbered(&self, from: i64, to: i64, need: Need) -> Result<Found, Error> {
        let count = self.matches().count();
        if count == 0 {
            return Ok(self.no_match());
        }
        let (indexes, is_cut) = select(from, to, count).map_err(|missing| match missing {
            Missing::Number(number) => self.no_such_match(number, count),
            Missing::Order => self.no_such_match(to, count),
        })?;
        let note = is_cut.then(|| format!("{} has only {}.", self.scope.subject(), counted(count, "match")));
        Ok(self.found(indexes, count, need)?.noting(note))
    }

    /// The matches just after or just before what was last shown.
    pub(super) fn step(&self, by: i64, origin: Option<&Origin>, need: Need) -> Result<Found, Error> {
        let shown = match origin {
            _ if by == 0 => return Err(Error::ZeroStep),
            None if by < 0 => return Err(Error::NoCursor),
            None => {
                return Ok(self
                    .numbered(1, by, need)?
                    .noting("With no cursor, this is from the start.".to_owned()));
            }
            Some(origin) => &origin.shown,
        };
        let edge = self.text.to_folded(if by > 0 { shown.end } else { shown.start });
        let (passed, count) = self
            .matches()
            .fold((0, 0), |(passed, count), at| (passed + usize::from(at.start < edge), count + 1));
        let wanted = usize::try_from(by.unsigned_abs()).unwrap_or(usize::MAX);
        let indexes = if by > 0 {
            passed..passed + wanted.min(count - passed)
        } else {
            passed.saturating_sub(wanted)..passed
        };
        if count == 0 {
            Ok(self.no_match())
        } else if indexes.is_empty() {
            Err(Error::NoFurtherMatch { text: self.phrase.to_owned(), is_forward: by > 0, count })
        } else {
            let note = format!("This begins with match {} of {count}.", indexes.start + 1);
            Ok(self.found(indexes, count, need)?.noting(note))
        }
    }

    /// Those of `units` that begin with the phrase, or end with it.
    pub(super) fn at_edge(&self, units: &Units<'_>, at_end: bool) -> Found {
        let holder = |at| {
            let core = self.text.to_source(at);
            let number = units.count_before(if at_end { core.end } else { core.start + 1 });
            let unit = units.stretch(number.checked_sub(1)?..number)?;
            let beside = if at_end {
                self.index.text.get(core.end..unit.end)
            } else {
                self.index.text.get(unit.start..core.start)
            };
            let is_edge =
                core.start < unit.end && !beside.unwrap_or_default().contains(char::is_alphanumeric);
            is_edge.then_some(unit)
        };
        let found = Found::of(self.matches().filter_map(holder));
        let verb = if at_end { "ends" } else { "begins" };
        let note = found
            .stretches
            .is_empty()
            .then(|| format!("No {} {verb} with {}.", units.unit, quoted(self.phrase)));
        Found { matches: Some(found.stretches.len()), ..found }.noting(note)
    }

    /// The match with this number, and whether it is the phrase to the letter.
    pub(super) fn check(&self, number: i64) -> Result<Found, Error> {
        let found = self.numbered(number, number, Need::All)?;
        let seen = |text: &str| shown(&text.replace(is_invisible, "")).to_string();
        let verdict = found.stretches.first().map(|Stretch { core, .. }| {
            let words = &self.index.text[core.clone()];
            match seen(words) == seen(self.phrase) {
                true => "The quotation is exact.".to_owned(),
                false => format!(
                    "The words are right, but the case or the marks differ: the text has {}.",
                    quoted(words)
                ),
            }
        });
        Ok(found.noting(verdict))
    }

    /// Says that only the first match was taken, and how to get the rest.
    pub(super) fn others(&self, count: usize) -> String {
        let phrase = quoted(self.phrase);
        format!(
            "This is from the first of {count} matches. For the others, ask for every mention of {phrase}."
        )
    }

    /// A warning, if one of the first so many matches is only a piece of a word. A plural is the same word.
    pub(super) fn inside_words(&self, looked_at: usize) -> Option<String> {
        let is_word = |at: &Range<usize>| {
            let is_plural =
                self.text.bytes.get(at.end) == Some(&b's') && self.text.is_whole_words(at.start..at.end + 1);
            is_plural || self.text.is_whole_words(at.clone())
        };
        let at = self.matches().take(if self.whole_words { 0 } else { looked_at }).find(|at| !is_word(at))?;
        let (text, piece) = (self.index.text, self.text.to_source(at));
        let letters = |chars: &mut dyn Iterator<Item = char>| -> usize {
            chars.take(LONGEST_WORD).take_while(|c| c.is_alphanumeric()).map(char::len_utf8).sum()
        };
        let start = piece.start - letters(&mut text[..piece.start].chars().rev());
        let word = quoted(&text[start..piece.end + letters(&mut text[piece.end..].chars())]);
        Some(format!("Parts of words match too, as in {word}. To leave those out, add “as a whole word”."))
    }

    /// Where each match is in the folded text.
    fn matches(&self) -> impl Iterator<Item = Range<usize>> {
        self.scope.spans.iter().flat_map(move |span| {
            let Range { mut start, end } = self.text.to_folded(span.start)..self.text.to_folded(span.end);
            let mut finds = self.needle.finds(&self.text.bytes[..end]);
            iter::from_fn(move || {
                loop {
                    let at = finds.next_from(start)?;
                    let is_match = !self.whole_words || self.text.is_whole_words(at.clone());
                    start = if is_match { at.end } else { at.start + 1 };
                    if is_match {
                        return Some(at);
                    }
                }
            })
        })
    }

    fn found(&self, indexes: Range<usize>, count: usize, need: Need) -> Result<Found, Error> {
        let sentences = if matches!(need, Need::Cores) { &[] } else { self.index.sentences()? };
        let matches = self.matches().skip(indexes.start).take(indexes.len());
        let stretches = match need {
            Need::Page { from, stretches } => {
                self.each_sentence_once(matches, sentences, from).take(stretches).collect()
            }
            _ if indexes.len() > MOST_PASSAGES => return Err(Error::TooManyPassages),
            _ => matches.map(|at| self.stretch(at, sentences)).collect(),
        };
        Ok(Found { stretches, matches: Some(count), ..Found::default() })
    }

    /// A match, with its sentence or all that it runs across.
    fn stretch(&self, at: Range<usize>, sentences: &[Range<usize>]) -> Stretch {
        let core = self.text.to_source(at);
        match overlapping(sentences, &core) {
            [first, .., last] | [first @ last] => Stretch { span: first.start..last.end, core },
            [] => core.into(),
        }
    }

    /// Further matches in a sentence that has been given are passed over before they cost anything.
    fn each_sentence_once(
        &self,
        mut matches: impl Iterator<Item = Range<usize>>,
        sentences: &[Range<usize>],
        from: usize,
    ) -> impl Iterator<Item = Stretch> {
        let read = &sentences[..sentences.partition_point(|sentence| sentence.end <= from)];
        let mut given = read.last().map_or(0, |sentence| sentence.end);
        iter::from_fn(move || {
            let edge = self.text.to_folded(given);
            let mut stretch = self.stretch(matches.find(|at| at.end > edge)?, sentences);
            stretch.span.start = stretch.span.start.max(given);
            given = stretch.span.end;
            Some(stretch)
        })
    }

    fn no_such_match(&self, number: i64, count: usize) -> Error {
        Error::NoSuchMatch { text: self.phrase.to_owned(), number, count }
    }

    fn no_match(&self) -> Found {
        let place = self.scope.name.as_ref().map_or(String::new(), |name| format!(" in {name}"));
        let but =
            self.bare_phrase().map_or(String::new(), |bare| format!(", but {} does occur", quoted(bare)));
        let words = if self.whole_words { " as whole words" } else { "" };
        let missed = Some((self.phrase.to_owned(), self.scope.clone()));
        let found = Found { matches: Some(0), missed, ..Found::default() };
        found.noting(format!("No match for {}{words}{place}{but}.", quoted(self.phrase)))
    }

    /// "The budget" and "the second Nora" may find nothing where "budget" and "Nora" would.
    fn bare_phrase(&self) -> Option<&str> {
        let without_first = |phrase: &&'a str| {
            let (first, rest) = phrase.split_once(' ')?;
            let meaning = look_up(&first.to_lowercase())?;
            (matches!(meaning, Meaning::The | Meaning::A | Meaning::Ordinal(_) | Meaning::Next))
                .then_some(rest)
        };
        let occurs = |bare: &&str| {
            Search::new(self.index, self.scope, bare, self.whole_words)
                .is_ok_and(|it| it.matches().next().is_some())
        };
        iter::successors(Some(self.phrase), without_first).skip(1).take(2).find(occurs)
    }
}
