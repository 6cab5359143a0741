//! The cuts below a sentence, found on demand in the stretch that one chunk could cover.
//!
//! The specs start afresh in each window. `clauses` has no state to lose, and a fine spec splits in any.

use std::ops::Range;

use seams::{Event, Splitter};
use unicode_segmentation::UnicodeSegmentation;

use crate::error::Sure;
use crate::known::{Known, trim_back};
use crate::level::{Cut, Level, Rank};

/// How many bytes past a window a spec is shown, so that it can decide the seams near the end.
const LOOK_AHEAD: usize = 24;
const NO_BREAK_SPACES: [char; 3] = ['\u{A0}', '\u{2007}', '\u{202F}'];

/// A stretch of text from a chunk's start, in which cuts before `over` are wanted.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Window<'a> {
    known: Known<'a>,
    start: usize,
    over: usize,
    end: usize,
}

impl<'a> Window<'a> {
    /// Waits for the text that the specs may read.
    pub(crate) fn new(known: Known<'a>, range: Range<usize>) -> Sure<Self> {
        let end = known.arrive(range.end + LOOK_AHEAD)?;
        Ok(Self { known, start: range.start, over: range.end.min(known.text.len()), end })
    }

    /// The window of a finished chunk.
    pub(crate) fn exactly(known: Known<'a>, range: Range<usize>) -> Self {
        Self { known, start: range.start, over: range.end, end: range.end }
    }

    /// Adds the end of each of a spec's sentences to `ends`.
    pub(crate) fn find_ends(self, spec: Splitter<'a>, ends: &mut Vec<usize>) {
        // The iterator is large, so it is not moved into an adaptor.
        for sentence in &mut spec.sentences(&self.known.view[self.start..self.end]) {
            match trim_back(self.known.text, self.start + sentence.range().end) {
                at if at < self.over => ends.push(at),
                _ => break,
            }
        }
    }

    /// The cut at the end of one of the fine spec's sentences.
    pub(crate) fn fine_cut(self, at: usize) -> Cut {
        let level = if self.known.quotes_in(at..at).is_empty() { Level::Sentence } else { Level::Speech };
        Cut::new(at, Rank::Fine, level)
    }

    /// The quotations that may have a cut beside them. The last may open just past the window.
    pub(crate) fn quotes(self) -> Sure<&'a [Range<usize>]> {
        let text = &self.known.text[..self.end];
        let rest = text[text.floor_char_boundary(self.over - 1)..].trim_start().trim_start_matches(is_mark);
        let over = self.over.max(text.len() - rest.len());
        self.known.settle(over).map(|()| self.known.quotes_in(self.start..over))
    }

    /// A cut beside each edge of `quotes`. It is a good one if a clause ends there too.
    pub(crate) fn edges(self, quotes: &[Range<usize>], clauses: &[usize]) -> impl Iterator<Item = Cut> {
        let edge = move |marks: Range<usize>, gap: Option<usize>, edge: usize| {
            let clause = clauses[clauses.partition_point(|&at| at < marks.start)..].first();
            let marked = clause.filter(|&&at| at <= marks.end).map(|&at| (at, Rank::Edge));
            let bare = gap.map_or((edge, Rank::Tight), |at| (at, Rank::BareEdge));
            marked.into_iter().chain([bare]).map(|(at, rank)| Cut::new(at, rank, Level::Quotation))
        };
        let text = &self.known.text[..self.end];
        quotes.iter().flat_map(move |quote| {
            let opening = (quote.start > self.start).then(|| {
                let before = text[self.start..quote.start].trim_end_matches(is_mark);
                let at = self.start + before.trim_end().len();
                edge(at..quote.start, before.ends_with(char::is_whitespace).then_some(at), quote.start)
            });
            let closing = (quote.end < self.over).then(|| {
                let after = text[quote.end..].trim_start_matches(is_mark);
                let at = text.len() - after.len();
                edge(quote.end..at, after.starts_with(char::is_whitespace).then_some(at), quote.end)
            });
            opening.into_iter().chain(closing).flatten()
        })
    }

    pub(crate) fn words(self) -> impl Iterator<Item = Cut> {
        let (text, mut is_in_word) = (self.known.text, false);
        let chars = text[self.start..].char_indices().map(move |(at, char)| (self.start + at, char));
        chars.take_while(move |&(at, _)| at < self.over).filter_map(move |(at, char)| {
            let was_in_word = std::mem::replace(&mut is_in_word, !char.is_whitespace());
            let rank = if NO_BREAK_SPACES.contains(&char) { Rank::Tight } else { Rank::Word };
            (was_in_word && !is_in_word).then_some(Cut::new(at, rank, Level::Word))
        })
    }

    pub(crate) fn graphemes(self) -> impl Iterator<Item = Cut> {
        let graphemes = self.known.text[self.start..self.end].grapheme_indices(true);
        let solid = graphemes.filter(|(_, grapheme)| !grapheme.ends_with(char::is_whitespace));
        let ends = solid.map(move |(at, grapheme)| self.start + at + grapheme.len());
        ends.take_while(move |&at| at < self.over).map(|at| Cut::new(at, Rank::Grapheme, Level::Grapheme))
    }
}

fn is_mark(char: char) -> bool {
    !char.is_alphanumeric() && !char.is_whitespace()
}

/// The ends of clauses in `range` that are already sure, and the offset before which none is missing.
///
/// Unlike a [`Window`] it waits for no more text than the rules do.
pub(crate) fn clauses_so_far(
    known: &Known<'_>,
    spec: Splitter<'_>,
    range: Range<usize>,
) -> (Vec<usize>, usize) {
    let end = known.arrive(range.end.saturating_add(LOOK_AHEAD)).ok();
    let (mut stream, mut ends) = (spec.stream().without_dialog(), Vec::new());
    let mut record = |event| {
        if let Event::Split { end } = event {
            ends.push(trim_back(known.text, range.start + end as usize));
        }
    };
    stream.push(&known.view.as_bytes()[range.start..end.unwrap_or(known.view.len())], &mut record);
    let settled = end.map_or(range.start + stream.settled() as usize, |_| usize::MAX);
    if end.is_some() {
        stream.finish(record);
    }
    ends.retain(|&at| at < range.end.min(known.text.len()));
    (ends, settled)
}
