//! Turns the events of a stream into ranked cuts and spans.

use seams::Event;
use seams_text::{Gap, Layout};

use crate::known::{Known, trim_back};
use crate::level::{Cut, Level, Rank};
use crate::spans::{OPEN, Spans};

#[derive(Clone, Debug)]
pub(crate) struct Found {
    pub(super) cuts: Vec<Cut>,
    pub(super) spans: Spans,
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
    pub(crate) fn new(layout: Layout) -> Self {
        Self { cuts: Vec::new(), spans: Spans::default(), last_split: 0, ungauged: None, layout }
    }

    /// What a search may know of `text`, which does not end in whitespace.
    #[inline]
    pub(crate) fn known<'a>(
        &'a self,
        text: &'a str,
        view: &'a str,
        settled: usize,
        end: Option<Level>,
    ) -> Known<'a> {
        Known { text, view, cuts: &self.cuts, spans: self.spans.all_lists(), settled, end, goes_on: false }
    }

    /// `held` gives the place in `text` of an event's offset.
    #[inline(always)]
    pub(crate) fn record(&mut self, event: Event<'_>, text: &str, held: impl Fn(u64) -> usize) {
        match event {
            Event::Split { end } => self.split(text, trim_back(text, held(end))),
            Event::Open { start, .. } => self.spans.quotes.push(held(start)..OPEN),
            Event::Close { end, .. } => {
                let end = held(end);
                self.spans.quotes.last_mut().into_iter().for_each(|quote| quote.end = end);
            }
            _ => {}
        }
    }

    #[inline(always)]
    fn split(&mut self, text: &str, at: usize) {
        if at <= self.last_split {
            return;
        }
        let is_inside = |span: &std::ops::Range<usize>| span.start < at && at < span.end;
        let cut = match () {
            () if self.spans.blocks.last().is_some_and(is_inside) => {
                Cut::new(at, Rank::FINE, Level::Sentence)
            }
            () if self.spans.quotes.last().is_some_and(is_inside) => Cut::new(at, Rank::FINE, Level::Speech),
            () => Cut::new(at, Rank::SENTENCE, Level::Sentence),
        };
        self.last_split = at;
        match text.as_bytes()[at..] {
            [b' ', b'!'..=b'~', ..] => self.cuts.push(cut),
            _ => self.rank(text, Ungauged { cut, gap: Gap::new(self.layout), read: at }),
        }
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
                cut = Cut::new(cut.at, Rank::PARAGRAPH, Level::Paragraph);
            }
            return self.cuts.push(cut);
        }
        self.ungauged = Some(Ungauged { cut, gap, read: text.len() });
    }

    pub(crate) fn forget(&mut self, at: usize) {
        self.cuts.drain(..self.cuts.partition_point(|cut| cut.at <= at));
        for spans in self.spans.lists() {
            spans.drain(..spans.partition_point(|span| span.end <= at));
        }
    }

    pub(super) fn drop_start(&mut self, length: usize) {
        self.forget(length);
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
