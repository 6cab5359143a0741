//! What a query is asked of, and what it finds there.

use std::ops::Range;

use super::output::Stats;

/// The part of a document that a query is asked of.
#[derive(Clone)]
pub(super) struct Scope {
    /// In order, and not overlapping.
    pub(super) spans: Vec<Range<usize>>,
    /// Whether it is made of sections, whose headings are then no sentences or paragraphs.
    pub(super) is_sections: bool,
    /// Whether it may be one section, whose heading is then not that of a section in it.
    pub(super) is_named_section: bool,
    /// Whether only a book's story is counted in it: no epigraph, note or ornament.
    pub(super) is_story: bool,
    /// What messages call it, unless it is the whole document.
    pub(super) name: Option<String>,
}

impl Scope {
    pub(super) fn extent(&self) -> Range<usize> {
        self.spans.first().zip(self.spans.last()).map_or(0..0, |(first, last)| first.start..last.end)
    }

    /// The subject of a note.
    pub(super) fn subject(&self) -> &'static str {
        if self.name.is_some() { "That part" } else { "The document" }
    }
}

/// How much is needed of a search, which could find a great deal.
#[derive(Clone, Copy)]
pub(super) enum Need {
    /// So many stretches. Whatever ends before the offset `from` may be left out.
    Page { from: usize, stretches: usize },
    /// Every match, with its sentences.
    All,
    /// Every match, alone, which saves splitting the document.
    Cores,
}

#[derive(Clone)]
pub(super) struct Stretch {
    /// What is shown.
    pub(super) span: Range<usize>,
    /// What was asked for. For a search it is the match, while the span is its sentences.
    pub(super) core: Range<usize>,
}

impl From<Range<usize>> for Stretch {
    fn from(span: Range<usize>) -> Self {
        Self { core: span.clone(), span }
    }
}

/// What a query found, before it is cut down to a page.
#[derive(Default)]
pub(super) struct Found {
    pub(super) stretches: Vec<Stretch>,
    pub(super) is_sections: bool,
    pub(super) matches: Option<usize>,
    pub(super) stats: Option<Stats>,
    pub(super) notes: Vec<String>,
    /// A phrase that has no match, and where it was looked for.
    pub(super) missed: Option<(String, Scope)>,
}

impl Found {
    pub(super) fn of(spans: impl IntoIterator<Item = Range<usize>>) -> Self {
        Self { stretches: spans.into_iter().map(Stretch::from).collect(), ..Self::default() }
    }

    pub(super) fn noting(mut self, note: impl Into<Option<String>>) -> Self {
        self.notes.extend(note.into().filter(|note| !self.notes.contains(note)));
        self
    }

    /// The same notes and counts, for other text.
    pub(super) fn showing(self, spans: impl IntoIterator<Item = Range<usize>>) -> Self {
        Self { stretches: spans.into_iter().map(Stretch::from).collect(), ..self }
    }

    /// Both, with their counts added.
    pub(super) fn and(mut self, other: Self) -> Self {
        self.stretches.extend(other.stretches);
        self.is_sections |= other.is_sections;
        self.matches = self.matches.into_iter().chain(other.matches).reduce(|one, other| one + other);
        self.stats = self.stats.into_iter().chain(other.stats).reduce(Stats::plus);
        self.missed = self.missed.or(other.missed);
        other.notes.into_iter().fold(self, Self::noting)
    }

    /// What is shown, in order, with any spans that overlap made one.
    pub(super) fn spans(&self) -> Vec<Range<usize>> {
        let mut spans: Vec<_> = self.stretches.iter().map(|stretch| stretch.span.clone()).collect();
        spans.sort_by_key(|span| (span.start, span.end));
        spans.dedup_by(|next, span| {
            let overlaps = next.start < span.end || next == span;
            span.end = if overlaps { span.end.max(next.end) } else { span.end };
            overlaps
        });
        spans
    }
}
