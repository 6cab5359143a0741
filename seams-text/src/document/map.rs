//! Maps offsets in a document's plain text to offsets in its source.
//!
//! For `A *b* &amp; c` the plain text is `A b & c`, and the runs are:
//!
//! | Plain | Source | With its markup |
//! |---|---|---|
//! | `A` | `A` | `A` |
//! | `b` | `b` | `*b*` |
//! | `&` | `&amp;` | `&amp;` |
//! | `c` | `c` | `c` |

use std::ops::Range;

/// The stretch of source that some plain text comes from.
#[derive(Clone, Debug)]
pub(super) struct Origin {
    pub(super) range: Range<usize>,
    /// Whether the two match byte for byte, and not only as wholes. Lengths cannot tell: `&acE;` is as
    /// long as what it stands for.
    pub(super) is_literal: bool,
}

impl Origin {
    pub(super) fn literal(start: usize, text: &str) -> Self {
        Self { range: start..start + text.len(), is_literal: true }
    }

    /// That of `part`, which starts `skipped` bytes into the text.
    pub(super) fn narrowed(self, skipped: usize, part: &str) -> Self {
        if self.is_literal { Self::literal(self.range.start + skipped, part) } else { self }
    }
}

/// A stretch of plain text and its source. Documents are limited to sizes at which an offset fits 32 bits.
#[derive(Clone, Debug)]
struct Run {
    plain: Range<u32>,
    source: Range<u32>,
    /// `source`, with the inline markup that opens just before it and closes just after it.
    outer: Range<u32>,
    is_literal: bool,
}

/// The runs, in order. Only whitespace lies between them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Map(Vec<Run>);

impl Map {
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    /// How much of the source the runs have reached.
    pub(super) fn source_end(&self) -> usize {
        self.0.last().map_or(0, |last| last.outer.end as usize)
    }

    /// Adds a run, whose markup starts at `opening` if it has any.
    #[inline]
    pub(super) fn push(&mut self, plain: Range<usize>, origin: Origin, opening: Option<usize>) {
        let Origin { range: source, is_literal } = origin;
        let narrow = |range: Range<usize>| range.start as u32..range.end as u32;
        let outer = narrow(opening.unwrap_or(source.start)..source.end);
        let run = Run { plain: narrow(plain), source: narrow(source), outer, is_literal };
        match self.0.last_mut() {
            Some(last)
                if (last.outer.end, run.outer.start) == (last.source.end, run.source.start)
                    && last.is_literal
                    && run.is_literal
                    && run.plain.start - last.plain.end <= 1
                    && last.source.end + (run.plain.start - last.plain.end) == run.source.start =>
            {
                (last.plain.end, last.source.end, last.outer.end) =
                    (run.plain.end, run.source.end, run.outer.end);
            }
            _ => self.0.push(run),
        }
    }

    /// Gives the last run the markup that ends at `end`.
    pub(super) fn close(&mut self, end: usize) {
        if let Some(last) = self.0.last_mut() {
            last.outer.end = last.outer.end.max(end as u32);
        }
    }

    /// Forgets the plain text from `end` on, but not the markup that closed after it.
    #[inline]
    pub(super) fn truncate(&mut self, end: usize) {
        let closing = self.cut(end);
        self.close(closing);
    }

    /// Forgets the plain text from `end` on, and gives the end of any markup that closed after it.
    #[inline]
    pub(super) fn cut(&mut self, end: usize) -> usize {
        let (end, mut closing) = (end as u32, 0);
        while let Some(last) = self.0.last_mut().filter(|last| last.plain.end > end) {
            if last.outer.end > last.source.end {
                closing = closing.max(last.outer.end);
            }
            if last.plain.start >= end {
                self.0.pop();
                continue;
            }
            if last.is_literal {
                last.source.end -= last.plain.end - end;
            }
            (last.plain.end, last.outer.end) = (end, last.source.end);
        }
        closing as usize
    }

    /// Where the plain text starts whose writing ends after an offset of the source.
    pub(super) fn plain_after(&self, source: usize) -> Option<usize> {
        let source = source as u32;
        let first = self.0.get(self.0.partition_point(|run| run.source.end <= source))?;
        let written = if first.is_literal { source.saturating_sub(first.source.start) } else { 0 };
        Some((first.plain.start + written) as usize)
    }

    /// Where the plain text ends that starts to be written before an offset of the source.
    pub(super) fn plain_before(&self, source: usize) -> usize {
        let source = source as u32;
        let Some(last) = self.0[..self.0.partition_point(|run| run.source.start < source)].last() else {
            return 0;
        };
        let unwritten = if last.is_literal { last.source.end.saturating_sub(source) } else { 0 };
        (last.plain.end - unwritten) as usize
    }

    /// The source of a stretch of plain text, with the markup at its edges.
    pub(super) fn source(&self, plain: Range<usize>) -> Range<usize> {
        let (start, end) = (plain.start as u32, plain.end as u32);
        let runs = &self.0[self.0.partition_point(|run| run.plain.end <= start)..];
        // Most stretches are sentences, which have few runs.
        let near = runs.get(8).filter(|run| run.plain.start >= end).map_or(runs, |_| &runs[..8]);
        let runs = &near[..near.partition_point(|run| run.plain.start < end)];
        let (Some(first), Some(last)) = (runs.first(), runs.last()) else { return 0..0 };
        let start = match start.checked_sub(first.plain.start) {
            None | Some(0) => first.outer.start,
            Some(inside) => first.source.start + if first.is_literal { inside } else { 0 },
        };
        let end = match last.plain.end.checked_sub(end) {
            None | Some(0) => last.outer.end,
            Some(inside) => last.source.end - if last.is_literal { inside } else { 0 },
        };
        start as usize..end as usize
    }
}
