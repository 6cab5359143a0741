//! Hands the sentences of text in memory to its rows, with the gaps between them.

use std::borrow::Cow;
use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};

use super::found::Found;
use crate::rows::{Passage, Rows};

/// Part or all of an input.
pub(super) struct Stretch<'t> {
    bytes: &'t [u8],
    /// `bytes`, unless one of them is bad. One check here saves one for each sentence.
    checked: &'t str,
    /// The place of `bytes` in the input.
    offset: u64,
    /// How much of `bytes` is in rows already.
    written: usize,
}

impl<'t> Stretch<'t> {
    pub(super) fn new(bytes: &'t [u8], offset: u64, written: usize) -> Self {
        Self { bytes, checked: simdutf8::basic::from_utf8(bytes).unwrap_or_default(), offset, written }
    }

    #[inline(always)]
    pub(super) fn text(&self, range: Range<usize>) -> Cow<'t, str> {
        match self.checked.get(range.clone()) {
            Some(text) => Cow::Borrowed(text),
            None => lossy(&self.bytes[range]),
        }
    }

    #[inline(always)]
    pub(super) fn gap_before(&self, start: usize) -> Cow<'t, str> {
        self.text(self.written..start)
    }

    /// Writes each sentence, and the gap before it.
    pub(super) fn write(&mut self, found: &Found<'_>, rows: &mut Rows) {
        dispatch!(Level::new(), simd => self.write_with(simd, found, rows));
    }

    #[inline(always)]
    fn write_with(&mut self, simd: impl Simd, found: &Found<'_>, rows: &mut Rows) {
        let in_input = |offset: usize| self.offset + offset as u64;
        for (Range { start, end }, spans) in found.iter() {
            rows.whole_gap(&self.gap_before(start));
            let text = self.text(start..end);
            let passage = match &text {
                Cow::Borrowed(text) => Passage { text, onward: &self.bytes[start..] },
                Cow::Owned(mended) => mended.as_str().into(),
            };
            let dialog = spans.iter().map(|span| span.moved(in_input(span.start), in_input(span.end)));
            rows.sentence(simd, passage, in_input(start)..in_input(end), dialog);
            self.written = end;
        }
    }
}

/// `bytes` with U+FFFD for each bad one. The check is faster than the standard library's.
pub(super) fn lossy(bytes: &[u8]) -> Cow<'_, str> {
    simdutf8::basic::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
}
