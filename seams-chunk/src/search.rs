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

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use crate::error::{Error, Halt, Sure};
use crate::finer::{Window, clauses_so_far};
use crate::known::Known;
use crate::level::{Cut, Level, Rank};
use crate::scale::{Reach, Scale};
use crate::settings::Settings;

/// The lowest rank of each tier of cuts, in the order in which they are gathered.
const TIERS: [Rank; 6] =
    [Rank::Sentence, Rank::Edge, Rank::Fine, Rank::BareEdge, Rank::GuardedWord, Rank::Grapheme];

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
    candidates: Vec<Cut>,
    clauses: Vec<usize>,
    fine_ends: Vec<usize>,
}

pub(crate) struct Search<'a, 't> {
    tools: &'a mut Tools<'t>,
    known: Known<'a>,
    start: usize,
    /// Where the text starts that no chunk has had. It is past `start` by the overlap.
    fresh: usize,
    /// The chunk ends after this.
    floor: usize,
    min: usize,
    reach: Reach,
    has_clauses: bool,
    /// The last span that was weighed, and whether it would fit in a chunk.
    weighed: Option<(Range<usize>, bool)>,
}

impl<'t> Tools<'t> {
    pub(crate) fn new(settings: Settings<'t>) -> Self {
        let scale = Scale::new(settings.size.clone(), settings.max);
        Self { settings, scale, candidates: Vec::new(), clauses: Vec::new(), fine_ends: Vec::new() }
    }
}

impl<'a, 't> Search<'a, 't> {
    #[inline]
    pub(crate) fn new(tools: &'a mut Tools<'t>, known: Known<'a>, start: usize, fresh: usize) -> Self {
        let (min, reach) = (tools.settings.min, Scale::begin(start));
        Self { tools, known, start, fresh, floor: fresh, min, reach, has_clauses: false, weighed: None }
    }

    /// `None` if nothing fits.
    #[inline(always)]
    pub(crate) fn run(mut self, is_first: bool) -> Sure<Option<End>> {
        loop {
            let probe = self.tools.scale.probe(&self.known, &self.reach);
            if self.tools.settings.eager
                && let Some(end) = self.first_stop(probe.saturating_add(1), is_first)?
            {
                return Ok(Some(end));
            }
            if self.tools.scale.extend(&self.known, &mut self.reach, probe)? {
                return match self.easy_end()? {
                    None => self.best_end(),
                    end => Ok(end),
                };
            }
        }
    }

    /// The first sentence end before `over` that is past the minimum; for the first chunk, or clause end.
    fn first_stop(&mut self, over: usize, is_first: bool) -> Sure<Option<End>> {
        let known = self.known;
        let (clauses, clauses_settled) = match is_first {
            true => clauses_so_far(&known, self.tools.settings.clauses(), self.start..over),
            false => (Vec::new(), usize::MAX),
        };
        let settle_clauses = |at| if at <= clauses_settled { Ok(()) } else { Err(Halt::NeedMore) };
        let mut clauses = clauses.into_iter().peekable();
        let mut sentences = known.cuts_in(self.floor + 1..over).filter(|cut| cut.ends_sentence()).peekable();
        loop {
            let cut = match clauses.next_if(|&at| sentences.peek().is_none_or(|cut| at < cut.at)) {
                Some(at) => {
                    known.settle(at + 1)?;
                    if known.spans_around(at).next().is_some() {
                        continue;
                    }
                    Cut::new(at, Rank::Clause, Level::Clause)
                }
                None => match sentences.next() {
                    Some(cut) => settle_clauses(cut.at).map(|()| cut)?,
                    None => return settle_clauses(over).and(known.settle(over)).map(|()| None),
                },
            };
            let size = self.measure(self.start..cut.at)?;
            if cut.at > self.floor && (self.min..=self.tools.settings.max).contains(&size) {
                return Ok(Some(End { cut, size }));
            }
        }
    }

    /// What [`Self::best_end`] gives for most chunks, found without a list of candidates: the limit's place
    /// is known exactly, a sentence fits, and nothing calls for another cut.
    #[inline(always)]
    fn easy_end(&mut self) -> Sure<Option<End>> {
        let over = self.reach.over();
        self.known.settle(over)?;
        if !self.reach.covers(over - 1) || over > self.known.text.len() {
            return Ok(None);
        }
        let best = self.known.cuts_in(self.floor + 1..over).max_by_key(|cut| cut.rank);
        let Some(cut) = best.filter(|cut| cut.rank >= Rank::Sentence) else { return Ok(None) };
        let end = End { cut, size: self.tools.scale.measure_within(self.known.text, &self.reach, cut.at)? };
        let is_easy = (self.min..=self.tools.settings.max).contains(&end.size)
            && self.near_boundary(end, self.tools.settings.tiny())?.is_none();
        Ok(is_easy.then_some(end))
    }

    fn best_end(&mut self) -> Sure<Option<End>> {
        self.known.settle(self.reach.over())?;
        self.tools.candidates.clear();
        let mut short: Option<End> = None;
        for tier in TIERS {
            if tier == Rank::GuardedWord
                && let Some(short) = short
                && self.spares_a_word_cut(short.cut)?
            {
                return Ok(Some(short));
            }
            if tier == Rank::Grapheme && short.is_some() {
                break;
            }
            self.gather(tier)?;
            while let Some(end) = self.best_of(tier)? {
                // `"Yes,"` or `He said,` is better packed with a lower cut than left alone.
                let least = if end.cut.rank == Rank::Edge {
                    self.min.max(self.tools.settings.tiny())
                } else {
                    self.min
                };
                if end.size >= least || end.cut.rank == Rank::End {
                    return self.balance(end).map(Some);
                }
                short.get_or_insert(end);
                self.floor = end.cut.at;
            }
        }
        Ok(short)
    }

    /// Whether the chunk after `cut` would end better than at a word.
    fn spares_a_word_cut(&mut self, cut: Cut) -> Sure<bool> {
        let start = self.known.start_after(cut.at);
        let kept = (self.tools.candidates.clone(), self.tools.clauses.clone());
        let reach = self.tools.scale.reach(&self.known, start)?;
        let next = Search { min: 0, reach, ..Search::new(self.tools, self.known, start, start) }.best_end();
        (self.tools.candidates, self.tools.clauses) = kept;
        Ok(next?.is_some_and(|end| end.cut.rank > Rank::Word))
    }

    /// Adds the cuts of one tier to the candidates.
    #[inline]
    fn gather(&mut self, tier: Rank) -> Sure<()> {
        let (known, over) = (self.known, self.reach.over());
        let cuts = known.cuts_in(self.floor + 1..over);
        if tier == Rank::Sentence {
            self.tools.candidates.extend(cuts.filter(|cut| cut.rank >= tier).chain(known.last_cut()));
            return Ok(());
        }
        let (window, old) = (Window::new(known, self.start..over)?, self.tools.candidates.len());
        let quotes = if tier == Rank::Edge { window.quotes()? } else { &[] };
        let has_edge = quotes.iter().any(|quote| quote.start > self.floor || quote.end < over);
        if !self.has_clauses && (tier == Rank::BareEdge || has_edge) {
            self.tools.clauses.clear();
            window.find_ends(self.tools.settings.clauses(), &mut self.tools.clauses);
            self.has_clauses = true;
        }
        let Tools { settings, candidates, clauses, fine_ends, .. } = &mut *self.tools;
        match tier {
            Rank::Edge => {
                candidates.extend(cuts.filter(|cut| (tier..Rank::Sentence).contains(&cut.rank)));
                candidates.extend(window.edges(quotes, clauses));
            }
            Rank::Fine => {
                candidates.extend(cuts.filter(|cut| cut.rank == tier));
                settings.fine().into_iter().for_each(|fine| window.find_ends(fine, fine_ends));
                candidates.extend(fine_ends.drain(..).map(|at| window.fine_cut(at)));
            }
            Rank::BareEdge => {
                candidates.extend(clauses.iter().map(|&at| Cut::new(at, Rank::Clause, Level::Clause)));
            }
            Rank::GuardedWord => {
                candidates.extend(cuts.filter(|cut| cut.rank == Rank::AfterHeading));
                candidates.extend(window.words());
            }
            _ => {
                candidates.extend(window.graphemes());
                return Ok(());
            }
        }
        self.guard(old)
    }

    /// Lowers each candidate from `first` on that would cut a span that fits in a chunk.
    fn guard(&mut self, first: usize) -> Sure<()> {
        if first == self.tools.candidates.len() || !self.known.has_spans_in(self.start..self.reach.over()) {
            return Ok(());
        }
        for index in first..self.tools.candidates.len() {
            let Cut { at, rank, .. } = self.tools.candidates[index];
            // Nothing tells where code may be cut, so its marks are no better than its spaces.
            let rank = if self.known.is_opaque_at(at) { rank.min(Rank::Word) } else { rank };
            let is_guarded = rank != Rank::AfterHeading && self.is_guarded(at)?;
            self.tools.candidates[index].rank = match is_guarded {
                true if rank > Rank::Word => Rank::Guarded,
                true => Rank::GuardedWord,
                false => rank,
            };
        }
        Ok(())
    }

    #[inline]
    fn is_guarded(&mut self, at: usize) -> Sure<bool> {
        for span in self.known.spans_around(at) {
            if span.start >= self.fresh && self.would_fit(span.clone())? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn would_fit(&mut self, span: Range<usize>) -> Sure<bool> {
        if self.reach.covers(span.end) {
            return Ok(true);
        }
        if let Some((_, fits)) = self.weighed.as_ref().filter(|(other, _)| *other == span) {
            return Ok(*fits);
        }
        let over = match span.start == self.start || span.end < self.reach.over() {
            true => self.reach.over(),
            false => self.tools.scale.reach(&self.known, span.start)?.over(),
        };
        self.known.settle(over)?;
        // At a flush, what is open ends with the text.
        let end = if self.known.end.is_some() { span.end.min(self.known.text.len()) } else { span.end };
        let fits = end < over && self.measure(span.start..end)? <= self.tools.settings.max;
        self.weighed = Some((span, fits));
        Ok(fits)
    }

    /// The last candidate of the best rank that fits, if that rank is at least `least`.
    #[inline]
    fn best_of(&mut self, least: Rank) -> Sure<Option<End>> {
        let Self { tools, known, floor, reach, .. } = self;
        loop {
            let (guess, over) = (tools.scale.guess(reach), reach.over());
            let open =
                || tools.candidates.iter().filter(|it| it.rank >= least && *floor < it.at && it.at < over);
            let best = open().filter(|cut| cut.at <= guess).max_by_key(|cut| (cut.rank, cut.at));
            // One beyond the guess wins if it fits after all. If it does not, the others beyond need no test.
            let is_rival = |cut: &&Cut| cut.at > guess && best.is_none_or(|best| cut.rank >= best.rank);
            let rival =
                if guess + 1 < over { open().filter(is_rival).min_by_key(|cut| cut.at) } else { None };
            let Some(&cut) = rival.or(best) else { return Ok(None) };
            if let Some(size) = tools.scale.fit(known.text, reach, cut.at)?.filter(|_| rival.is_none()) {
                return Ok(Some(End { cut, size }));
            }
        }
    }

    /// Moves `end` back to a cut as good, if it would leave a tiny last piece of what is being cut.
    #[inline]
    fn balance(&mut self, end: End) -> Sure<End> {
        let (tiny, max) = (self.tools.settings.tiny(), self.tools.settings.max);
        let Some(last) = self.near_boundary(end, tiny)? else { return Ok(end) };
        if self.measure(self.known.start_after(end.cut.at)..last)? >= tiny {
            return Ok(end);
        }
        let is_peer = |cut: &Cut| cut.rank == end.cut.rank && self.floor < cut.at && cut.at < end.cut.at;
        let mut peers: Vec<Cut> = self.tools.candidates.iter().copied().filter(is_peer).collect();
        peers.sort_unstable_by_key(|cut| cut.at);
        // Halving keeps the measurements few where the peers are words or graphemes.
        let (mut low, mut high, mut found) = (0, peers.len(), None);
        while low < high {
            let middle = low.midpoint(high);
            match self.measure(self.known.start_after(peers[middle].at)..last)? {
                rest if rest >= tiny => (low, found) = (middle + 1, Some((peers[middle], rest))),
                _ => high = middle,
            }
        }
        let Some((cut, _)) = found.filter(|&(_, rest)| rest <= max) else { return Ok(end) };
        let size = self.measure(self.start..cut.at)?;
        Ok(if (tiny..=max).contains(&size) { End { cut, size } } else { end })
    }

    /// The end of the sentence or greater unit that `end` cuts, if that is about `tiny` away or less.
    #[inline(always)]
    fn near_boundary(&self, end: End, tiny: usize) -> Sure<Option<usize>> {
        if end.cut.rank == Rank::End || end.size <= tiny {
            return Ok(None);
        }
        let bytes = (end.cut.at - self.start).saturating_mul(tiny).div_ceil(end.size);
        let over = self.known.start_after(end.cut.at).saturating_add(bytes);
        let mut later = self.known.cuts_in(end.cut.at + 1..over);
        let boundary = later.find(|cut| cut.rank > end.cut.rank && cut.rank >= Rank::Sentence);
        match boundary.or(self.known.last_cut().filter(|cut| cut.at < over)) {
            Some(cut) => Ok(Some(cut.at)),
            None => self.known.settle(over).map(|()| None),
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
    let cut = Cut::new(start + grapheme.trim_end().len(), Rank::Grapheme, Level::Grapheme);
    match (tools.scale.measure(known.text, start..cut.at)?, tools.settings.max) {
        (size, max) if size > max => Err(Error::Grapheme { offset: start, size, max }.into()),
        (size, _) => Ok(End { cut, size }),
    }
}
