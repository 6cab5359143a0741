//! Splits a text of any layout as it arrives.

use std::mem;

use seams::{Piece, SentenceStream, Splitter};

use crate::layout::{Layout, Rewriter};
use crate::read::whole_characters;

/// A [`SentenceStream`] for any [`Layout`].
///
/// With `Layout::Auto` it gives nothing until it has [`Layout::SAMPLE_BYTES`], or the text ends.
#[derive(Clone, Debug)]
pub struct Stream<'t> {
    splitter: Splitter<'t>,
    layout: Layout,
    has_dialog: bool,
    inner: SentenceStream<'t>,
    rewriter: Option<Rewriter>,
    /// The text itself, unless `inner` has it: what is given out, what `inner` holds, and what waits.
    text: Vec<u8>,
    given: usize,
    pushed: usize,
}

impl<'t> Stream<'t> {
    /// A stream at the start of a text.
    pub fn new(splitter: Splitter<'t>, layout: Layout) -> Self {
        let (inner, rewriter) = (SentenceStream::new(layout.splitter(splitter)), Rewriter::new(layout));
        Self { splitter, layout, has_dialog: true, inner, rewriter, text: Vec::new(), given: 0, pushed: 0 }
    }

    /// Gives sentences with no dialog spans, which then take no memory.
    #[must_use]
    pub fn without_dialog(self) -> Self {
        Self { has_dialog: false, inner: self.inner.without_dialog(), ..self }
    }

    /// Takes the next chunk. Call [`Self::next_piece`] until it gives `None` to get the results.
    pub fn push(&mut self, chunk: &[u8]) {
        if self.rewriter.is_none() && self.layout != Layout::Auto {
            return self.inner.push(chunk);
        }
        // Waiting until half is spent keeps the copying linear.
        if self.given * 2 >= self.text.len() {
            self.text.drain(..self.given);
            self.pushed -= mem::take(&mut self.given);
        }
        self.text.extend_from_slice(chunk);
        if self.layout != Layout::Auto || self.text.len() >= Layout::SAMPLE_BYTES {
            self.pass_on(whole_characters(&self.text));
        }
    }

    /// Ends the text. What is pushed next is a new text of the same layout, whose offsets go on.
    pub fn finish(&mut self) {
        self.pass_on(self.text.len());
        self.rewriter = Rewriter::new(self.layout);
        self.inner.finish();
    }

    /// The next piece that is decided, with its text as it was pushed. The piece's own text is that of the
    /// layout's [view](Layout::view).
    #[inline]
    pub fn next_piece(&mut self) -> Option<(&[u8], Piece<'_>)> {
        let piece = self.inner.next_piece()?;
        let mut text = match &piece {
            Piece::Gap(gap) => gap,
            Piece::Sentence(sentence) => sentence.text(),
        };
        if self.rewriter.is_some() {
            text = &self.text[self.given..][..text.len()];
            self.given += text.len();
        }
        Some((text, piece))
    }

    /// How many bytes have been pushed and not yet given out.
    pub fn held(&self) -> usize {
        self.inner.held() + self.text.len() - self.pushed
    }

    /// How many dialog spans it holds. With [`Self::held`], this bounds its memory.
    pub fn held_spans(&self) -> usize {
        self.inner.held_spans()
    }

    /// Gives the splitter the view of what waits, up to `end`.
    fn pass_on(&mut self, end: usize) {
        if self.layout == Layout::Auto && !self.text.is_empty() {
            let text = mem::take(&mut self.text);
            let resolved = Self::new(self.splitter, Layout::Auto.resolve(&text));
            *self = if self.has_dialog { resolved } else { resolved.without_dialog() };
            self.push(&text);
        }
        if let Some(rewriter) = self.rewriter.as_mut().filter(|_| end > self.pushed) {
            let mut view = self.text[self.pushed..end].to_vec();
            rewriter.rewrite(&mut view);
            self.inner.push(&view);
            self.pushed = end;
        }
    }
}
