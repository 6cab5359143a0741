//! Cuts a sentence that does not fit, looking for each tier of cuts only if those above it have failed.

use std::ops::Range;

use super::{End, Search};
use crate::error::Sure;
use crate::finer::Window;
use crate::level::{Cut, Rank};

/// The lowest rank of each tier of cuts, in the order in which they are gathered.
const TIERS: [Rank; 5] = [Rank::EDGE, Rank::FINE, Rank::BARE_EDGE, Rank::GUARDED_WORD, Rank::GRAPHEME];

/// What one search has found. Its memory serves the next.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lists {
    pub(super) candidates: Vec<Cut>,
    clauses: Vec<usize>,
    has_clauses: bool,
    /// The last span that was weighed, and whether it would fit in a chunk.
    weighed: Option<(Range<usize>, bool)>,
}

impl Search<'_, '_> {
    #[inline(never)]
    pub(super) fn finer_end(&mut self, lists: &mut Lists) -> Sure<Option<End>> {
        let window = Window::new(self.known, self.start..self.reach.over())?;
        lists.candidates.clear();
        (lists.has_clauses, lists.weighed) = (false, None);
        for tier in TIERS {
            if let Some(short) = self.short
                && (tier == Rank::GRAPHEME
                    || tier == Rank::GUARDED_WORD && self.spares_a_word_cut(short.cut)?)
            {
                break;
            }
            let old = lists.candidates.len();
            self.gather(tier, &window, lists)?;
            if tier != Rank::GRAPHEME {
                self.guard(old, &window, lists)?;
            }
            if let Some(end) = self.choose(&lists.candidates, tier)? {
                return Ok(Some(end));
            }
        }
        Ok(self.short)
    }

    /// Whether the chunk after `cut` would end better than at a word.
    #[cold]
    fn spares_a_word_cut(&mut self, cut: Cut) -> Sure<bool> {
        let start = self.known.start_after(cut.at);
        let reach = self.tools.scale.reach(self.known, start)?;
        let mut next = Search { min: 0, reach, ..Search::new(self.tools, self.known, start, start) };
        Ok(next.best_end(&mut Lists::default())?.is_some_and(|end| end.cut.rank > Rank::JOINT))
    }

    /// Adds the cuts of one tier to the candidates.
    #[inline]
    fn gather(&self, tier: Rank, window: &Window<'_>, lists: &mut Lists) -> Sure<()> {
        let (settings, over) = (&self.tools.settings, self.reach.over());
        let cuts = self.known.cuts_in(self.floor + 1..over).iter().copied();
        let Lists { candidates, clauses, has_clauses, .. } = lists;
        let quotes = if tier == Rank::EDGE { window.quotes()? } else { &[] };
        let has_edge = quotes.iter().any(|quote| quote.start > self.floor || quote.end < over);
        if !*has_clauses && (tier == Rank::BARE_EDGE || has_edge) {
            clauses.clear();
            window.find_ends(settings.clauses(), |at| clauses.push(at));
            *has_clauses = true;
        }
        match tier {
            Rank::EDGE => {
                candidates.extend(cuts.filter(|cut| (tier..Rank::SENTENCE).contains(&cut.rank)));
                if has_edge {
                    window.find_edges(quotes, clauses, candidates);
                }
            }
            Rank::FINE => {
                candidates.extend(cuts.filter(|cut| cut.rank == tier));
                if let Some(fine) = settings.fine() {
                    window.find_ends(fine, |at| candidates.push(window.fine_cut(at)));
                }
            }
            Rank::BARE_EDGE => {
                candidates.extend(clauses.iter().map(|&at| window.clause_cut(at, self.tools.strong)));
            }
            Rank::GUARDED_WORD => {
                candidates.extend(cuts.filter(|cut| cut.rank == Rank::AFTER_HEADING));
                candidates.extend(window.ranked_words(settings.specs.sentences));
            }
            _ => candidates.extend(window.graphemes()),
        }
        Ok(())
    }

    /// Lowers each candidate from `first` on that would cut a span that fits in a chunk.
    #[inline]
    fn guard(&mut self, first: usize, window: &Window<'_>, lists: &mut Lists) -> Sure<()> {
        if window.spans.opaque.is_empty() && window.spans.all().all(|span| span.start < self.fresh) {
            return Ok(());
        }
        for Cut { at, rank, .. } in &mut lists.candidates[first..] {
            let around = window.spans.reaching(*at..*at);
            // Nothing tells where code may be cut, so its marks are no better than its spaces.
            if !around.opaque.is_empty() {
                *rank = Rank::WORD.min(*rank);
            }
            for span in around.all().filter(|_| *rank != Rank::AFTER_HEADING) {
                if span.start >= self.fresh && self.would_fit(span.clone(), &mut lists.weighed)? {
                    *rank = if *rank > Rank::JOINT { Rank::GUARDED } else { Rank::GUARDED_WORD };
                    break;
                }
            }
        }
        Ok(())
    }

    fn would_fit(&mut self, span: Range<usize>, weighed: &mut Option<(Range<usize>, bool)>) -> Sure<bool> {
        if self.reach.covers(span.end) {
            return Ok(true);
        }
        if let Some((_, fits)) = weighed.as_ref().filter(|(other, _)| *other == span) {
            return Ok(*fits);
        }
        let over = match span.start == self.start || span.end < self.reach.over() {
            true => self.reach.over(),
            false => self.tools.scale.reach(self.known, span.start)?.over(),
        };
        self.known.settle(over)?;
        // At a flush, what is open ends with the text.
        let end = if self.known.end.is_some() { span.end.min(self.known.text.len()) } else { span.end };
        let fits = end < over && self.measure(span.start..end)? <= self.tools.settings.max;
        *weighed = Some((span, fits));
        Ok(fits)
    }
}
