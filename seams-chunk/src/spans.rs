//! The stretches of a text that are cut only if they are too large.

use std::ops::Range;

/// The end of a span that has not yet closed.
pub(crate) const OPEN: usize = usize::MAX;

/// Each list is in order, and has no overlaps.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spans<List = Vec<Range<usize>>> {
    /// Inline code and maths.
    pub(crate) opaque: List,
    pub(crate) quotes: List,
    /// Headings, rows of tables and blocks of code.
    pub(crate) blocks: List,
}

/// Those of a stretch of the text.
pub(crate) type Nearby<'a> = Spans<&'a [Range<usize>]>;

impl Spans {
    #[inline]
    pub(crate) fn all_lists(&self) -> Nearby<'_> {
        Spans { opaque: &self.opaque, quotes: &self.quotes, blocks: &self.blocks }
    }

    pub(crate) fn lists(&mut self) -> [&mut Vec<Range<usize>>; 3] {
        [&mut self.opaque, &mut self.quotes, &mut self.blocks]
    }
}

impl<'a> Nearby<'a> {
    /// Those that reach into `range`. For an empty one, those that a cut there would fall inside.
    #[inline]
    pub(crate) fn reaching(self, range: Range<usize>) -> Self {
        let of = |list| reaching(list, range.clone());
        Spans { opaque: of(self.opaque), quotes: of(self.quotes), blocks: of(self.blocks) }
    }

    /// The innermost kind comes first.
    #[inline]
    pub(crate) fn all(self) -> impl Iterator<Item = &'a Range<usize>> {
        self.opaque.iter().chain(self.quotes).chain(self.blocks)
    }
}

#[inline]
pub(crate) fn reaching(spans: &[Range<usize>], range: Range<usize>) -> &[Range<usize>] {
    let is_past = |span: &Range<usize>| span.end <= range.start;
    let spans =
        if spans.first().is_some_and(is_past) { &spans[spans.partition_point(is_past)..] } else { spans };
    &spans[..spans.iter().take_while(|span| span.start < range.end).count()]
}
