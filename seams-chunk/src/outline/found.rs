//! Turns the events of a stream into ranked cuts and spans.

use seams::Event;
use seams_text::{Gap, Layout};

use crate::known::{OPEN, Spans, trim_back};
use crate::level::{Cut, Level, Rank};

#[derive(Clone, Debug)]
pub(super) struct Found {
    pub(super) cuts: Vec<Cut>,
    pub(super) spans: Spans,
    /// Places from which the stream and the whole text run side by side, by their offsets in each.
    pub(super) origins: Vec<(u64, u64)>,
    /// How much of the whole text is no longer held.
    pub(super) dropped: u64,
    pub(super) last_split: usize,
    pub(super) ungauged: Option<Ungauged>,
    layout: Layout,
}

/// A sentence's end, after which there is only whitespace so far, and that not yet a paragraph break.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ungauged {
    cut: Cut,
    gap: Gap,
    read: usize,
}

impl Found {
    pub(super) fn new(layout: Layout) -> Self {
        let (cuts, spans, origins) = (Vec::new(), Spans::default(), vec![(0, 0)]);
        Self { cuts, spans, origins, dropped: 0, last_split: 0, ungauged: None, layout }
    }

    /// The place in the held text of an offset in the stream.
    #[inline]
    pub(super) fn held(&self, offset: u64) -> usize {
        let origin = self.origins.iter().rfind(|&&(in_stream, _)| in_stream <= offset);
        origin.map_or(0, |(in_stream, in_text)| {
            (offset - in_stream + in_text).saturating_sub(self.dropped) as usize
        })
    }

    #[inline]
    pub(super) fn record(&mut self, event: Event<'_>, text: &str) {
        match event {
            Event::Split { end } => self.split(text, trim_back(text, self.held(end))),
            Event::Open { start, .. } => self.spans.quotes.push(self.held(start)..OPEN),
            Event::Close { end, .. } => {
                let end = self.held(end);
                self.spans.quotes.last_mut().into_iter().for_each(|quote| quote.end = end);
            }
            _ => {}
        }
    }

    #[inline]
    fn split(&mut self, text: &str, at: usize) {
        if at <= self.last_split {
            return;
        }
        let is_inside = |span: &std::ops::Range<usize>| span.start < at && at < span.end;
        let cut = match () {
            () if self.spans.blocks.last().is_some_and(is_inside) => {
                Cut::new(at, Rank::Fine, Level::Sentence)
            }
            () if self.spans.quotes.last().is_some_and(is_inside) => Cut::new(at, Rank::Fine, Level::Speech),
            () => Cut::new(at, Rank::Sentence, Level::Sentence),
        };
        self.last_split = at;
        self.rank(text, Ungauged { cut, gap: Gap::new(self.layout), read: at });
    }

    /// Reads on in the whitespace after the last cut.
    pub(super) fn gauge(&mut self, text: &str) {
        if let Some(ungauged) = self.ungauged.take() {
            self.rank(text, ungauged);
        }
    }

    /// Keeps a cut, as soon as the whitespace after it tells whether a paragraph ends there.
    #[inline]
    fn rank(&mut self, text: &str, Ungauged { mut cut, mut gap, read }: Ungauged) {
        for next in text[read..].chars() {
            if next.is_whitespace() {
                gap.step(next);
                if !gap.is_break() {
                    continue;
                }
                cut = Cut::new(cut.at, Rank::Paragraph, Level::Paragraph);
            }
            return self.cuts.push(cut);
        }
        self.ungauged = Some(Ungauged { cut, gap, read: text.len() });
    }

    pub(super) fn forget(&mut self, at: usize) {
        self.cuts.drain(..self.cuts.partition_point(|cut| cut.at <= at));
        for spans in self.spans.lists() {
            spans.drain(..spans.partition_point(|span| span.end <= at));
        }
        let passed = self.origins.partition_point(|&(_, in_text)| in_text <= self.dropped + at as u64);
        self.origins.drain(..passed.saturating_sub(1));
    }

    pub(super) fn drop_start(&mut self, length: usize) {
        self.forget(length);
        self.dropped += length as u64;
        let cuts = self.cuts.iter_mut().map(|cut| &mut cut.at);
        let edges =
            self.spans.lists().into_iter().flatten().flat_map(|span| [&mut span.start, &mut span.end]);
        let ungauged = self.ungauged.iter_mut().flat_map(|it| [&mut it.cut.at, &mut it.read]);
        for offset in
            cuts.chain(edges).chain(ungauged).chain([&mut self.last_split]).filter(|it| **it != OPEN)
        {
            *offset = offset.saturating_sub(length);
        }
    }
}
