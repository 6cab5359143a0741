//! Joins the runtime's events with the text that they are about.

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::ops::Range;

use seams_runtime::{Dialog, Event, Role, Splitter, Stream};

const BOM: &[u8] = "\u{FEFF}".as_bytes();

/// Splits text that arrives in chunks, and gives each sentence as soon as it is decided.
///
/// It holds the sentence in progress and little more. Chunks may be cut anywhere, even inside a
/// character, and the sentences are those of the whole text.
///
/// ```
/// use seams::{Piece, SentenceStream};
///
/// let mut stream = SentenceStream::new(seams::ENGLISH);
/// stream.push(b"It rained. We st");
/// let Some(Piece::Sentence(first)) = stream.next_piece() else { panic!() };
/// assert_eq!(first.text(), b"It rained.");
///
/// stream.push(b"ayed in.");
/// stream.finish();
/// assert!(matches!(stream.next_piece(), Some(Piece::Gap(b" "))));
/// assert!(matches!(stream.next_piece(), Some(Piece::Sentence(last)) if last.range() == (11..24)));
/// ```
#[derive(Clone, Debug)]
pub struct SentenceStream<'t> {
    splitter: Splitter<'t>,
    stream: Stream<'t>,
    text: Vec<u8>,
    /// The offset of `text`'s start, and of its first byte not yet given out.
    base: u64,
    given: u64,
    /// Where the current text starts, since another may follow [`Self::finish`].
    origin: u64,
    /// Where each text starts that has not yet been checked for a byte order mark.
    origins: VecDeque<u64>,
    decided: Decided<'t>,
}

/// What the runtime has reported and has not yet been given out.
#[derive(Clone, Debug, Default)]
struct Decided<'t> {
    ends: VecDeque<u64>,
    /// One that is still open ends at `u64::MAX`.
    spans: VecDeque<Span<'t>>,
    /// Where each role starts to hold.
    roles: VecDeque<(u64, Option<Role>)>,
    /// The end of each paragraph whose last span continues.
    continuing: VecDeque<u64>,
}

#[derive(Clone, Debug)]
struct Span<'t> {
    start: u64,
    end: u64,
    pair: &'t str,
}

impl<'t> Decided<'t> {
    #[inline]
    fn record(&mut self, event: Event<'t>, origin: u64) {
        match event {
            Event::Split { end } => self.ends.push_back(origin + end),
            Event::Open { start, pair } => {
                self.spans.push_back(Span { start: origin + start, end: u64::MAX, pair })
            }
            Event::Close { end } => {
                self.spans.back_mut().into_iter().for_each(|span| span.end = origin + end)
            }
            Event::Role { start, role } => self.roles.push_back((origin + start, role)),
            Event::Continues { end } => self.continuing.push_back(origin + end),
            _ => {}
        }
    }

    /// Drops what no sentence from `start` on needs.
    #[inline]
    fn forget_before(&mut self, start: u64) {
        while self.ends.pop_front_if(|end| *end <= start).is_some() {}
        while self.spans.pop_front_if(|span| span.end <= start).is_some() {}
        while self.continuing.pop_front_if(|end| *end <= start).is_some() {}
        while self.roles.get(1).is_some_and(|&(from, _)| from < start) {
            self.roles.pop_front();
        }
    }

    /// The part of `span` from `start` to `end`.
    #[inline]
    fn clipped(&self, span: &Span<'t>, start: u64, end: u64) -> Dialog<'t, u64> {
        let before = |at: u64| self.roles.partition_point(|&(from, _)| from < at);
        let roles = self.roles.range(before(start.max(span.start + 1)).saturating_sub(1)..before(end));
        let mut dialog = Dialog::new(start, end, span.pair);
        dialog.role = roles.rev().find_map(|&(_, role)| role);
        dialog.continues = self.continuing.binary_search(&end).is_ok();
        dialog
    }
}

/// A stretch of a stream. In order, the pieces are exactly what was pushed.
///
/// Every byte is in a sentence or not, so this enum will never grow.
#[derive(Clone, Debug)]
pub enum Piece<'a> {
    /// Whitespace between sentences, or a byte order mark. A long run may come in several pieces.
    Gap(&'a [u8]),
    /// A sentence.
    Sentence(StreamedSentence<'a>),
}

/// One sentence of a [`SentenceStream`].
#[derive(Clone, Debug)]
pub struct StreamedSentence<'a> {
    splitter: Splitter<'a>,
    text: &'a [u8],
    start: u64,
    decided: &'a Decided<'a>,
}

impl<'t> SentenceStream<'t> {
    /// A stream at the start of a text.
    pub fn new(splitter: Splitter<'t>) -> Self {
        let (text, origins, decided) = (Vec::new(), [0].into(), Decided::default());
        Self {
            splitter,
            stream: splitter.stream().with_roles(),
            text,
            base: 0,
            given: 0,
            origin: 0,
            origins,
            decided,
        }
    }

    /// Gives sentences with no dialog spans, which then take no memory.
    #[must_use]
    pub fn without_dialog(self) -> Self {
        Self { stream: self.stream.without_dialog(), ..self }
    }

    /// Takes the next chunk. Call [`Self::next_piece`] until it gives `None` to get the results.
    pub fn push(&mut self, chunk: &[u8]) {
        let spent = self.text.len() - self.held();
        // Waiting until half is spent keeps the copying linear, however seldom pieces are taken.
        if spent >= self.held() {
            self.text.drain(..spent);
            self.base = self.given;
        }
        self.text.extend_from_slice(chunk);
        self.stream.push(chunk, |event| self.decided.record(event, self.origin));
    }

    /// Ends the text, which decides all that is left. What is pushed next is a new text, whose
    /// offsets go on from this one's.
    pub fn finish(&mut self) {
        self.stream.finish(|event| self.decided.record(event, self.origin));
        self.origin = self.base + self.text.len() as u64;
        self.origins.push_back(self.origin);
    }

    /// The next piece that is decided.
    #[inline]
    pub fn next_piece(&mut self) -> Option<Piece<'_>> {
        let (start, at) = (self.given, (self.given - self.base) as usize);
        let gap = self.gap_len(at)?;
        if gap > 0 {
            self.given += gap as u64;
            return Some(Piece::Gap(&self.text[at..at + gap]));
        }
        self.decided.forget_before(start);
        let Decided { ends, spans, .. } = &mut self.decided;
        // A sentence that ends inside a pair waits to learn whether that runs on into another paragraph.
        let is_open = spans.back().is_some_and(|span| span.end == u64::MAX);
        let waits = |end: u64| is_open && end > self.origin && self.stream.may_continue_at(end - self.origin);
        self.given = ends.pop_front_if(|end| !waits(*end))?;
        let text = &self.text[at..(self.given - self.base) as usize];
        Some(Piece::Sentence(StreamedSentence {
            splitter: self.splitter,
            text,
            start,
            decided: &self.decided,
        }))
    }

    /// How many bytes have been pushed and not yet given out. Use it to bound a sentence's length.
    pub fn held(&self) -> usize {
        self.text.len() - (self.given - self.base) as usize
    }

    /// How many dialog spans it holds, each of which takes more memory than its text can.
    pub fn held_spans(&self) -> usize {
        self.decided.spans.len().max(self.decided.roles.len())
    }

    /// The length of the gap at `at`, or `None` if too little of a text has come to tell.
    #[inline]
    fn gap_len(&mut self, at: usize) -> Option<usize> {
        while self.origins.front() == Some(&self.given) {
            let first = self.rest_of_text(at);
            if self.origins.len() == 1 && first.len() < BOM.len() && BOM.starts_with(first) {
                return None;
            }
            let has_bom = first.starts_with(BOM);
            self.origins.pop_front();
            if has_bom {
                return Some(BOM.len());
            }
        }
        Some(self.splitter.leading_whitespace(self.rest_of_text(at)))
    }

    /// From `at` to where the next text starts, or else to the end.
    #[inline]
    fn rest_of_text(&self, at: usize) -> &[u8] {
        let next = self.origins.get(usize::from(self.origins.front() == Some(&self.given)));
        &self.text[at..next.map_or(self.text.len(), |origin| (origin - self.base) as usize)]
    }
}

impl<'a> StreamedSentence<'a> {
    /// The sentence, exactly as it was pushed.
    pub fn text(&self) -> &'a [u8] {
        self.text
    }

    /// Where it is, in bytes from the start of the stream.
    pub fn range(&self) -> Range<u64> {
        self.start..self.start + self.text.len() as u64
    }

    /// Its outermost pairs, marks included, clipped to the sentence.
    pub fn dialog(&self) -> impl Iterator<Item = Dialog<'a, u64>> + use<'a> {
        let Self { splitter, text, decided, .. } = *self;
        let Range { start, end } = self.range();
        decided.spans.iter().take_while(move |span| span.start < end).filter_map(move |span| {
            let from = span.start.max(start);
            // A spec may open a pair on whitespace.
            let from = from + splitter.leading_whitespace(&text[(from - start) as usize..]) as u64;
            (from < span.end).then(|| decided.clipped(span, from, span.end.min(end)))
        })
    }
}
