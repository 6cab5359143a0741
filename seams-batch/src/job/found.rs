//! Sentences that have been found and not yet written. Each loop runs faster without the other inside it.

use std::ops::Range;

use seams::{Dialog, Sentences};

use crate::error::MOST_SPANS;

/// So many sentences are written while their text is still in the fastest cache.
pub(super) const LOT: usize = 128;

/// Some sentences of a stretch of text.
pub(super) struct Found<'t> {
    /// The bytes of each, and its part of `spans`.
    sentences: Vec<(Range<usize>, Range<usize>)>,
    spans: Vec<Dialog<'t>>,
    has_dialog: bool,
}

impl<'t> Found<'t> {
    pub(super) fn new(has_dialog: bool) -> Self {
        Self { sentences: Vec::new(), spans: Vec::new(), has_dialog }
    }

    /// Holds the next of `sentences` that start in `own`, at `most` so many, and says whether there were any.
    pub(super) fn refill(
        &mut self,
        sentences: &mut Sentences<'t, [u8]>,
        own: &Range<usize>,
        most: usize,
    ) -> bool {
        self.sentences.clear();
        self.spans.clear();
        for sentence in sentences {
            if !own.contains(&sentence.range().start) {
                continue;
            }
            let first = self.spans.len();
            if self.has_dialog {
                // One more than may be written shows that there are too many.
                sentence.dialog().take(MOST_SPANS + 1).for_each(|span| self.spans.push(span));
            }
            self.sentences.push((sentence.range(), first..self.spans.len()));
            if self.sentences.len() == most {
                break;
            }
        }
        !self.sentences.is_empty()
    }

    #[inline(always)]
    pub(super) fn iter(
        &self,
    ) -> impl ExactSizeIterator<Item = (Range<usize>, &[Dialog<'t>])> + DoubleEndedIterator {
        self.sentences.iter().map(|(range, spans)| (range.clone(), &self.spans[spans.clone()]))
    }
}
