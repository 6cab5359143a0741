//! Splits a document, in one pass over all its blocks.

use std::borrow::Cow;
use std::iter;
use std::ops::Range;
use std::time::Duration;

use seams::{Dialog, Splitter};

use super::block::{Kind, Matter, Paragraph};
use super::model::{Document, Excerpt};
use crate::layout::with_furniture;

/// One sentence of a [`Document`], or a whole block of code.
#[derive(Clone, Debug)]
pub struct Sentence<'d> {
    document: &'d Document<'d>,
    /// As the splitter found it, in the stretch of the view that starts at `origin`.
    found: seams::Sentence<'d>,
    origin: usize,
    range: Range<usize>,
    block: usize,
}

impl Document<'_> {
    /// Its sentences, in order. With markup, none runs from one block into another.
    pub fn sentences<'d>(&'d self, splitter: Splitter<'d>) -> impl Iterator<Item = Sentence<'d>> {
        let splitter = self.layout.splitter(splitter);
        let (mut whole, mut block) = (splitter.sentences(self.view()), 0);
        // A spec may carry a sentence over a paragraph break. Each block of that one is then split on its own.
        let (mut carried, mut again) = (0..0, None::<(usize, seams::Sentences<'d>)>);
        iter::from_fn(move || {
            loop {
                if let Some((origin, found)) =
                    again.as_mut().and_then(|(origin, it)| Some((*origin, it.next()?)))
                {
                    return Some(self.sentence(found, origin, &mut block));
                }
                if !Range::is_empty(&carried) {
                    let own = self.take_block(&mut carried);
                    again = Some((own.start, splitter.sentences(&self.view()[own])));
                    continue;
                }
                again = None;
                let sentence = self.sentence(whole.next()?, 0, &mut block);
                if self.markup.is_none() || sentence.range.end <= self.paragraphs()[block].range.end {
                    return Some(sentence);
                }
                carried = sentence.range;
            }
        })
    }

    /// `block` is that of the sentence before, and moves on to this one's.
    #[inline]
    fn sentence<'d>(&'d self, found: seams::Sentence<'d>, origin: usize, block: &mut usize) -> Sentence<'d> {
        let Range { start, end } = match self.markup {
            Some(_) => found.range(),
            None => with_furniture(self.plain(), self.view(), found.range()),
        };
        let range = self.view.to_plain(origin + start)..self.view.to_plain(origin + end);
        while self.paragraphs().get(*block + 1).is_some_and(|next| next.range.start <= range.start) {
            *block += 1;
        }
        Sentence { document: self, found, origin, range, block: *block }
    }

    /// Takes from a stretch of plain text as much as is in its first block, and gives that in the view.
    fn take_block(&self, stretch: &mut Range<usize>) -> Range<usize> {
        let blocks =
            &self.paragraphs()[self.paragraphs().partition_point(|it| it.range.end <= stretch.start)..];
        let own = stretch.start..blocks.first().map_or(stretch.end, |it| it.range.end.min(stretch.end));
        stretch.start = blocks.get(1).map_or(stretch.end, |next| next.range.start);
        self.view.to_view(own.start)..self.view.to_view(own.end)
    }
}

impl<'d> Sentence<'d> {
    /// Its place in [`Document::plain`].
    pub fn range(&self) -> Range<usize> {
        self.range.clone()
    }

    /// What a reader sees, with one space for each run of whitespace.
    pub fn plain(&self) -> Cow<'d, str> {
        // The view of plain text has no page numbers or running heads.
        let seen = if self.document.markup.is_some() { self.document.plain() } else { self.document.view() };
        let text = seen[self.range()].trim_end();
        if text.contains("  ") || text.contains(|it: char| it != ' ' && it.is_whitespace()) {
            let words: Vec<_> = text.split_whitespace().collect();
            return self.document.mended(&words.join(" ")).into_owned().into();
        }
        self.document.mended(text)
    }

    /// Its source, with the inline markup that opens or closes at its edges.
    pub fn source(&self) -> Excerpt<'d> {
        self.document.excerpt(self.document.source_range(self.range()))
    }

    /// The index in [`Document::paragraphs`] of the one in which it starts.
    pub fn paragraph(&self) -> usize {
        self.block
    }

    /// The indexes of all the paragraphs that it has text in. Only in plain text can that be more than one.
    pub fn paragraphs(&self) -> Range<usize> {
        let later = self.document.paragraphs().iter().skip(self.block + 1);
        self.block..self.block + 1 + later.take_while(|it| it.range.start < self.range.end).count()
    }

    fn block(&self) -> Option<&'d Paragraph> {
        self.document.paragraphs().get(self.block)
    }

    /// What the paragraph in which it starts is.
    pub fn kind(&self) -> Kind {
        self.block().map_or(Kind::Prose, |block| block.kind)
    }

    /// Which part of a book it starts in.
    pub fn matter(&self) -> Matter {
        self.block().map_or(Matter::Body, |block| block.matter)
    }

    /// Whether it is in the body, and in none of the body's notes.
    pub fn is_body(&self) -> bool {
        self.block().is_none_or(Paragraph::is_body)
    }

    /// The label of the page on which it starts, where pages are marked.
    pub fn page(&self) -> Option<&'d str> {
        self.document.page_at(self.range.start)
    }

    /// In subtitles, when its first cue starts and its last cue ends.
    pub fn times(&self) -> Option<Range<Duration>> {
        self.document.times(self.range())
    }

    /// The titles above it, outermost first.
    pub fn headings(&self) -> Vec<&'d str> {
        if self.document.sections().is_empty() {
            Vec::new()
        } else {
            self.document.headings_above(self.block)
        }
    }

    /// Its outermost pairs, with offsets in [`Document::plain`].
    pub fn dialog(&self) -> impl Iterator<Item = Dialog<'d>> + use<'d> {
        let (view, origin) = (&self.document.view, self.origin);
        self.found.dialog().map(move |mut span| {
            (span.start, span.end) = (view.to_plain(origin + span.start), view.to_plain(origin + span.end));
            span
        })
    }
}
