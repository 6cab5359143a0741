//! Picks the end of one chunk: the last cut of the best rank that fits.
//!
//! With a limit of 40 characters, which falls at the `¦`:
//!
//! ```text
//! "Go home. It is late," she said, turning¦ away.
//!          ^ speech     ^ edge    ^ clause
//! ```
//!
//! No sentence fits, so the next tier is gathered, and the chunk ends at the edge. The lower tiers are
//! never looked for. A search reads only what is [`Known`], and halts where more text could change it.

mod balance;
mod eager;
mod quick;
mod tiers;

use std::ops::Range;

use seams::Words;
use unicode_segmentation::UnicodeSegmentation;

pub(crate) use self::quick::whole_sentences;
pub(crate) use self::tiers::Lists;
use crate::error::{Error, Sure};
use crate::known::Known;
use crate::level::{Cut, Level, Rank};
use crate::scale::{Reach, Scale};
use crate::settings::Settings;

/// A chunk's end, and the size that it gives.
#[derive(Clone, Copy, Debug)]
pub(crate) struct End {
    pub(crate) cut: Cut,
    pub(crate) size: usize,
}

/// What searches share.
#[derive(Clone, Debug)]
pub(crate) struct Tools<'t> {
    pub(crate) settings: Settings<'t>,
    pub(crate) scale: Scale<'t>,
    /// The marks of a clause that are better cuts than a comma.
    strong: Words<'static>,
}

pub(crate) struct Search<'a, 't> {
    tools: &'a mut Tools<'t>,
    known: &'a Known<'a>,
    start: usize,
    /// Where the text starts that no chunk has had. It is past `start` by the overlap.
    fresh: usize,
    /// The chunk ends after this, and before that.
    floor: usize,
    ceiling: usize,
    min: usize,
    reach: Reach,
    /// The best end that was passed over as too short.
    short: Option<End>,
}

impl<'t> Tools<'t> {
    pub(crate) fn new(settings: Settings<'t>) -> Self {
        let strong = seams::CLAUSES.words("chunk-strong");
        Self { scale: Scale::new(settings.size.clone(), settings.max), settings, strong }
    }
}

impl<'a, 't> Search<'a, 't> {
    #[inline]
    pub(crate) fn new(tools: &'a mut Tools<'t>, known: &'a Known<'a>, start: usize, fresh: usize) -> Self {
        let (min, reach) = (tools.settings.min, Scale::begin(start));
        Self { tools, known, start, fresh, floor: fresh, ceiling: usize::MAX, min, reach, short: None }
    }

    /// Only for ends strictly between those of `bounds`.
    #[inline]
    pub(crate) fn within(self, bounds: Range<usize>) -> Self {
        Self { floor: bounds.start, ceiling: bounds.end, ..self }
    }

    /// `None` if nothing fits.
    #[inline(always)]
    pub(crate) fn run(&mut self, lists: &mut Lists, is_first: bool) -> Sure<Option<End>> {
        loop {
            let probe = self.tools.scale.probe(self.known, &self.reach);
            if self.tools.settings.eager
                && let Some(end) = self.first_stop(probe.saturating_add(1).min(self.ceiling), is_first)?
            {
                return Ok(Some(end));
            }
            if self.tools.scale.extend(self.known, &mut self.reach, probe)? {
                self.reach.cap(self.ceiling);
                return self.best_end(lists);
            }
        }
    }

    #[inline(always)]
    fn best_end(&mut self, lists: &mut Lists) -> Sure<Option<End>> {
        let (known, over) = (self.known, self.reach.over());
        known.settle(over)?;
        let mut cuts = known.cuts_in(self.floor + 1..over);
        if let Some(last) = known.last_cut().filter(|last| last.at < over) {
            lists.candidates.clear();
            lists.candidates.extend(cuts.iter().chain([&last]));
            cuts = &lists.candidates;
        }
        match self.choose(cuts, Rank::SENTENCE)? {
            None => self.finer_end(lists),
            end => Ok(end),
        }
    }

    /// The best of `cuts` from the rank `least` up that gives a chunk of a good size.
    #[inline(always)]
    fn choose(&mut self, cuts: &[Cut], least: Rank) -> Sure<Option<End>> {
        while let Some(end) = self.best_of(cuts, least)? {
            let min = match (end.cut.rank, end.cut.level) {
                // `"Yes,"`, `He said:` or `But, alas!` is better packed with a lower cut than left alone.
                (Rank::EDGE | Rank::STRONG_CLAUSE, _) | (Rank::FINE, Level::Sentence) => {
                    self.tools.settings.tiny()
                }
                (Rank::JOINT, _) => self.min.max(self.tools.settings.max / 2),
                _ => self.min,
            };
            if end.size >= min || end.cut.rank == Rank::END {
                return self.balance(end, cuts).map(Some);
            }
            self.short.get_or_insert(end);
            self.floor = end.cut.at;
        }
        Ok(None)
    }

    /// The last of `cuts` of the best rank that fits, if that rank is at least `least`.
    #[inline(always)]
    fn best_of(&mut self, cuts: &[Cut], least: Rank) -> Sure<Option<End>> {
        let Self { tools, known, floor, reach, .. } = self;
        loop {
            let (guess, over) = (tools.scale.guess(reach), reach.over());
            let within = |range: Range<usize>| cuts.iter().filter(move |cut| range.contains(&cut.at));
            let best =
                within(*floor + 1..guess + 1).max_by_key(|cut| cut.merit()).filter(|it| it.rank >= least);
            // One beyond the guess wins if it fits after all. If it does not, the others beyond need no test.
            let rivals =
                within(guess.max(*floor) + 1..over).filter(|it| it.rank >= best.map_or(least, |it| it.rank));
            let rival = if guess + 1 < over { rivals.min_by_key(|cut| cut.at) } else { None };
            let Some(&cut) = rival.or(best) else { return Ok(None) };
            if let Some(size) = tools.scale.fit(known.text, reach, cut.at)?.filter(|_| rival.is_none()) {
                return Ok(Some(End { cut, size }));
            }
        }
    }

    #[inline]
    fn measure(&mut self, range: Range<usize>) -> Result<usize, Error> {
        self.tools.scale.measure(self.known.text, range)
    }
}

/// The first grapheme from `start`, for when a search finds nothing.
pub(crate) fn one_grapheme(tools: &mut Tools<'_>, known: &Known<'_>, start: usize) -> Sure<End> {
    let grapheme = known.text[start..].graphemes(true).next().unwrap_or_default();
    known.arrive(start + grapheme.len())?;
    let cut = Cut::new(start + grapheme.trim_end().len(), Rank::GRAPHEME, Level::Grapheme);
    match (tools.scale.measure(known.text, start..cut.at)?, tools.settings.max) {
        (size, max) if size > max => Err(Error::Grapheme { offset: start, size, max }.into()),
        (size, _) => Ok(End { cut, size }),
    }
}
