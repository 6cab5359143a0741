//! Splits a text of any layout as it arrives.

use std::ops::Range;

use seams::{Dialog, Piece, SentenceStream};

use crate::choice::Choice;
use crate::layout::{Window, with_furniture};

/// A [`SentenceStream`] for any [`Layout`](crate::Layout), with page breaks.
#[derive(Clone, Debug)]
pub struct Stream<'t> {
    choice: Choice<'t>,
    has_dialog: bool,
    is_hasty: bool,
    inner: SentenceStream<'t>,
    window: Window,
    /// The offset in the stream at which `window` began.
    origin: u64,
    /// The offsets up to which `inner` has had the view, and has given it back.
    pushed: u64,
    read: u64,
    /// How far the text has been given out. That is past `read` after a sentence that has furniture.
    given: u64,
}

/// A stretch of a [`Stream`]. In order, their texts are exactly what was pushed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Stretch<'s> {
    /// The text, as it was pushed.
    pub text: &'s str,
    /// The same as the splitter has seen it.
    pub view: &'s str,
    /// Its offset in the stream.
    pub start: u64,
    /// `None` for whitespace between sentences, or a byte order mark.
    sentence: Option<seams::StreamedSentence<'s>>,
}

impl<'s> Stretch<'s> {
    /// Whether it is a sentence, and not what lies between two.
    pub fn is_sentence(&self) -> bool {
        self.sentence.is_some()
    }

    /// Its outermost pairs, with offsets in its own text.
    pub fn dialog(&self) -> impl Iterator<Item = Dialog<'s>> {
        self.sentence.iter().flat_map(|sentence| {
            let inside = move |offset: u64| (offset - sentence.range().start) as usize;
            sentence.dialog().map(move |span| span.moved(inside(span.start), inside(span.end)))
        })
    }
}

impl<'t> Stream<'t> {
    /// A stream at the start of a text. One that is [hasty](Window::hasty) is for a live text.
    pub fn new(choice: Choice<'t>, is_hasty: bool) -> Self {
        Self::through(Window::new(choice.layout).hasty(is_hasty), choice, is_hasty)
    }

    /// A stream of the text that `window` holds, and of what is pushed after that.
    pub fn through(window: Window, choice: Choice<'t>, is_hasty: bool) -> Self {
        let (inner, start) = (SentenceStream::new(choice.splitter), window.offset());
        Self {
            choice,
            has_dialog: true,
            is_hasty,
            inner,
            window,
            origin: 0,
            pushed: start,
            read: start,
            given: start,
        }
    }

    /// Gives sentences with no dialog spans, which then take no memory.
    #[must_use]
    pub fn without_dialog(self) -> Self {
        Self { has_dialog: false, inner: self.inner.without_dialog(), ..self }
    }

    /// Takes the next piece. Call [`Self::next_stretch`] until it gives `None` to get the results.
    pub fn push(&mut self, piece: &str) {
        self.window.forget(self.held_at(self.read));
        self.window.push(piece);
        self.pass_on();
    }

    /// Ends the text. Once its results have been taken, [`Self::start_again`] starts on another.
    pub fn finish(&mut self) {
        self.window.flush();
        self.pass_on();
        self.inner.finish();
    }

    /// Takes what has not been given out for the start of a text, which is split by `choice`. Offsets go on.
    pub fn start_again(&mut self, choice: Choice<'t>) {
        let fresh = Self::new(choice, self.is_hasty);
        let fresh = if self.has_dialog { fresh } else { fresh.without_dialog() };
        let (rest, at) = (self.window.rest(self.held_at(self.given)).to_owned(), self.given);
        *self = Self { origin: at, pushed: at, read: at, given: at, ..fresh };
        self.push(&rest);
    }

    /// The next stretch that is decided.
    #[inline]
    pub fn next_stretch(&mut self) -> Option<Stretch<'_>> {
        let base = self.origin + self.window.offset();
        let (text, view) = (self.window.text(), self.window.view());
        let (length, sentence) = match self.inner.next_piece()? {
            Piece::Gap(gap) => (gap.len(), None),
            Piece::Sentence(sentence) => (sentence.text().len(), Some(sentence)),
        };
        self.read += length as u64;
        let own = (self.given - base) as usize..(self.read.max(self.given) - base) as usize;
        let Range { start, end } = if sentence.is_some() { with_furniture(text, view, own) } else { own };
        self.given = base + end as u64;
        Some(Stretch {
            text: &text[start..end],
            view: &view[start..end],
            start: base + start as u64,
            sentence,
        })
    }

    /// How it splits.
    pub fn choice(&self) -> Choice<'t> {
        self.choice
    }

    /// How many bytes have been pushed and not yet given out.
    pub fn held(&self) -> usize {
        self.window.rest(self.held_at(self.given)).len()
    }

    /// How many dialog spans it holds. With [`Self::held`], this bounds its memory.
    pub fn held_spans(&self) -> usize {
        self.inner.held_spans()
    }

    /// The place in the window of an offset in the stream.
    fn held_at(&self, offset: u64) -> usize {
        (offset - self.origin - self.window.offset()) as usize
    }

    fn pass_on(&mut self) {
        let gained = &self.window.view()[self.held_at(self.pushed)..];
        self.inner.push(gained.as_bytes());
        self.pushed += gained.len() as u64;
    }
}
