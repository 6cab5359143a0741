//! What a search may know of a text that has not all arrived.

use std::ops::Range;

use crate::error::{Halt, Sure};
use crate::level::{Cut, Level, Rank};

/// The end of a span that has not yet closed.
pub(crate) const OPEN: usize = usize::MAX;

/// The stretches that are cut only if they are too large. Each list is in order, and has no overlaps.
#[derive(Clone, Debug, Default)]
pub(crate) struct Spans {
    pub(crate) quotes: Vec<Range<usize>>,
    /// Headings, rows of tables and blocks of code.
    pub(crate) blocks: Vec<Range<usize>>,
    /// Inline code and maths.
    pub(crate) opaque: Vec<Range<usize>>,
}

impl Spans {
    pub(crate) fn lists(&mut self) -> [&mut Vec<Range<usize>>; 3] {
        [&mut self.quotes, &mut self.blocks, &mut self.opaque]
    }
}

/// What is known of a text so far.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Known<'a> {
    /// Without the whitespace at its end.
    pub(crate) text: &'a str,
    /// The same as a spec must read it, with the same offsets.
    pub(crate) view: &'a str,
    pub(crate) cuts: &'a [Cut],
    pub(crate) spans: &'a Spans,
    /// Every cut and edge before this is known.
    pub(crate) settled: usize,
    /// The level of the text's end, once that is not to be waited on.
    pub(crate) end: Option<Level>,
}

impl<'a> Known<'a> {
    /// Waits until every cut and edge before `at` is known.
    #[inline]
    pub(crate) fn settle(&self, at: usize) -> Sure<()> {
        if self.end.is_some() || at <= self.settled { Ok(()) } else { Err(Halt::NeedMore) }
    }

    /// The first character's edge from `at` on, or the text's end if that is sooner. Waits for it.
    #[inline]
    pub(crate) fn arrive(&self, at: usize) -> Sure<usize> {
        let has_come = self.end.is_some() || at < self.text.len();
        if has_come { Ok(self.text.ceil_char_boundary(at)) } else { Err(Halt::NeedMore) }
    }

    /// The user's spec's cuts in `range`, in order.
    #[inline]
    pub(crate) fn cuts_in(&self, range: Range<usize>) -> impl Iterator<Item = Cut> + use<'a> {
        let cuts = self.cuts.iter().copied();
        cuts.skip_while(move |cut| cut.at < range.start).take_while(move |cut| cut.at < range.end)
    }

    /// The quotations that reach into `range`, in order.
    pub(crate) fn quotes_in(&self, range: Range<usize>) -> &'a [Range<usize>] {
        reaching(&self.spans.quotes, range)
    }

    /// The spans that a cut at `at` would fall inside.
    #[inline]
    pub(crate) fn spans_around(&self, at: usize) -> impl Iterator<Item = &'a Range<usize>> + use<'a> {
        let Spans { quotes, blocks, opaque } = self.spans;
        [opaque, quotes, blocks].into_iter().filter_map(move |spans| reaching(spans, at..at).first())
    }

    pub(crate) fn has_spans_in(&self, range: Range<usize>) -> bool {
        let Spans { quotes, blocks, opaque } = self.spans;
        [opaque, quotes, blocks].into_iter().any(|spans| !reaching(spans, range.clone()).is_empty())
    }

    pub(crate) fn is_opaque_at(&self, at: usize) -> bool {
        !reaching(&self.spans.opaque, at..at).is_empty()
    }

    /// Whether a cut at `at` would fall inside a block that ends by `end`.
    pub(crate) fn is_in_block(&self, at: usize, end: usize) -> bool {
        reaching(&self.spans.blocks, at..at).iter().any(|block| block.end <= end)
    }

    /// The cut at the text's end, once there is one.
    #[inline]
    pub(crate) fn last_cut(&self) -> Option<Cut> {
        self.end.map(|level| Cut::new(self.text.len(), Rank::End, level))
    }

    /// Where the next chunk starts after a cut at `at`.
    #[inline]
    pub(crate) fn start_after(&self, at: usize) -> usize {
        self.text.len() - self.text[at..].trim_start().len()
    }
}

/// `at`, moved back over any whitespace.
#[inline]
pub(crate) fn trim_back(text: &str, at: usize) -> usize {
    text[..at].trim_end().len()
}

#[inline]
fn reaching(spans: &[Range<usize>], range: Range<usize>) -> &[Range<usize>] {
    let spans = &spans[spans.partition_point(|span| span.end <= range.start)..];
    &spans[..spans.iter().take_while(|span| span.start < range.end).count()]
}
