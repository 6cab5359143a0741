//! The cuts below a sentence, found on demand in the stretch that one chunk could cover.
//!
//! The specs start afresh in each window. `clauses` has no state to lose, and a fine spec splits in any.

use std::ops::Range;

use seams::{Event, Splitter, Words};
use unicode_segmentation::UnicodeSegmentation;

use crate::error::Sure;
use crate::known::{Known, trim_back};
use crate::level::{Cut, Level, Rank};
use crate::spans::{Nearby, reaching};

/// How many bytes past a window a spec is shown, so that it can decide the seams near the end.
const LOOK_AHEAD: usize = 24;
/// How many marks can end a clause, with those that cling to its own.
const MOST_MARKS: usize = 4;
const NO_BREAK_SPACES: [char; 3] = ['\u{A0}', '\u{2007}', '\u{202F}'];

/// A stretch of text from a chunk's start, in which cuts before `over` are wanted.
#[derive(Debug)]
pub(crate) struct Window<'a> {
    known: &'a Known<'a>,
    start: usize,
    over: usize,
    /// No mark from here on cuts before `over`.
    marks_end: usize,
    end: usize,
    pub(crate) spans: Nearby<'a>,
}

impl<'a> Window<'a> {
    /// Waits for the text that the specs may read.
    #[inline]
    pub(crate) fn new(known: &'a Known<'a>, range: Range<usize>) -> Sure<Self> {
        let end = known.arrive(range.end + LOOK_AHEAD)?;
        let over = range.end.min(known.text.len());
        // A mark may cut before the word that it ends.
        let next = known.text.as_bytes()[over - 1..end].trim_ascii_start();
        let marks_end =
            next.iter().position(u8::is_ascii_whitespace).map_or(end, |word| end - next.len() + word + 1);
        Ok(Self { over, marks_end, ..Self::exactly(known, range.start..end) })
    }

    /// The window of a finished chunk.
    #[inline]
    pub(crate) fn exactly(known: &'a Known<'a>, range: Range<usize>) -> Self {
        let Range { start, end } = range;
        Self { known, start, over: end, marks_end: end, end, spans: known.spans.reaching(start..end) }
    }

    /// Gives `found` the end of each of a spec's sentences but the last.
    #[inline]
    pub(crate) fn find_ends(&self, spec: Splitter<'_>, mut found: impl FnMut(usize)) {
        let (view, mut last) = (&self.known.view.as_bytes()[self.start..self.end], self.start);
        spec.cuts(view, self.marks_end - self.start, &mut |cut| {
            let at = trim_back(self.known.text, self.start + cut);
            if last < at && at < self.over {
                found(at);
                last = at;
            }
        });
    }

    /// The cut at the end of one of the fine spec's sentences.
    #[inline]
    pub(crate) fn fine_cut(&self, at: usize) -> Cut {
        let level =
            if reaching(self.spans.quotes, at..at).is_empty() { Level::Sentence } else { Level::Speech };
        Cut::new(at, Rank::FINE, level)
    }

    /// The quotations that may have a cut beside them. The last may open just past the window.
    #[inline]
    pub(crate) fn quotes(&self) -> Sure<&'a [Range<usize>]> {
        let (text, quotes) = (&self.known.text[..self.end], self.spans.quotes);
        if self.known.settle(self.end).is_ok() && quotes.last().is_none_or(|last| last.start < self.over) {
            return Ok(quotes);
        }
        let rest = text[text.floor_char_boundary(self.over - 1)..].trim_start().trim_start_matches(is_mark);
        let over = self.over.max(text.len() - rest.len());
        self.known.settle(over).map(|()| reaching(quotes, self.start..over))
    }

    /// Adds a cut beside each edge of `quotes`. It is a good one if a clause ends there too.
    pub(crate) fn find_edges(&self, quotes: &[Range<usize>], clauses: &[usize], cuts: &mut Vec<Cut>) {
        let mut add = |marks: Range<usize>, gap: Option<usize>, edge: usize| {
            let clause = clauses[clauses.partition_point(|&at| at < marks.start)..].first();
            cuts.extend(
                clause.filter(|&&at| at <= marks.end).map(|&at| Cut::new(at, Rank::EDGE, Level::Quotation)),
            );
            let (at, rank) = gap.map_or((edge, Rank::TIGHT), |at| (at, Rank::BARE_EDGE));
            cuts.push(Cut::new(at, rank, Level::Quotation));
        };
        let text = &self.known.text[..self.end];
        for quote in quotes {
            if quote.start > self.start {
                let before = text[self.start..quote.start].trim_end_matches(is_mark);
                let at = self.start + before.trim_end().len();
                add(at..quote.start, before.ends_with(char::is_whitespace).then_some(at), quote.start);
            }
            if quote.end < self.over {
                let after = text[quote.end..].trim_start_matches(is_mark);
                let at = text.len() - after.len();
                add(quote.end..at, after.starts_with(char::is_whitespace).then_some(at), quote.end);
            }
        }
    }

    pub(crate) fn words(&self) -> impl Iterator<Item = Cut> {
        let (text, mut is_in_word) = (self.known.text, false);
        let chars = text[self.start..].char_indices().map(move |(at, char)| (self.start + at, char));
        chars.take_while(move |&(at, _)| at < self.over).filter_map(move |(at, char)| {
            let was_in_word = std::mem::replace(&mut is_in_word, !char.is_whitespace());
            let rank = if NO_BREAK_SPACES.contains(&char) { Rank::TIGHT } else { Rank::WORD };
            (was_in_word && !is_in_word).then_some(Cut::new(at, rank, Level::Word))
        })
    }

    /// The cuts between words, ranked by the lists of `spec`.
    pub(crate) fn ranked_words(&self, spec: Splitter<'_>) -> impl Iterator<Item = Cut> {
        let (joining, dangling) = (spec.words("chunk-joining"), spec.words("dangling"));
        let text = &self.known.text[..self.end];
        self.words().map(move |cut| {
            let before = text[self.start..cut.at].split_whitespace().next_back().unwrap_or_default();
            let after = text[cut.at..].split_whitespace().next().unwrap_or_default();
            match () {
                () if cut.rank != Rank::WORD => cut,
                () if joining.contains(before) || dangling.contains(before) => {
                    Cut { rank: Rank::DANGLING, ..cut }
                }
                () if joining.contains(after) => Cut { rank: Rank::JOINT, ..cut },
                () => cut,
            }
        })
    }

    /// The cut at the end of a clause, which is better if one of the marks there is `strong`.
    #[inline]
    pub(crate) fn clause_cut(&self, at: usize, strong: Words<'_>) -> Cut {
        let before = &self.known.text[self.start..at];
        let mut marks = before.chars().rev().take_while(|&char| is_mark(char)).take(MOST_MARKS);
        let is_strong = marks.any(|mark| strong.contains(mark.encode_utf8(&mut [0; 4])));
        Cut::new(at, if is_strong { Rank::STRONG_CLAUSE } else { Rank::CLAUSE }, Level::Clause)
    }

    pub(crate) fn graphemes(&self) -> impl Iterator<Item = Cut> {
        let graphemes = self.known.text[self.start..self.end].grapheme_indices(true);
        let solid = graphemes.filter(|(_, grapheme)| !grapheme.ends_with(char::is_whitespace));
        let ends = solid.map(move |(at, grapheme)| self.start + at + grapheme.len());
        ends.take_while(move |&at| at < self.over).map(|at| Cut::new(at, Rank::GRAPHEME, Level::Grapheme))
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
    stream.push(&known.view.as_bytes()[range.start..end.unwrap_or(known.text.len())], &mut record);
    let settled = end.map_or(range.start + stream.settled() as usize, |_| usize::MAX);
    if end.is_some() {
        stream.finish(record);
    }
    ends.retain(|&at| at < range.end.min(known.text.len()));
    (ends, settled)
}
