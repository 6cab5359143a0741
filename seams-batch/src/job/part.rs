//! Hands the sentences of text in memory to its rows, with the gaps between them.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};
use seams_text::{Choice, with_furniture};

use super::found::{Found, LOT};
use crate::error::Fault;
use crate::rows::{Passage, Rows, Viewed};

/// Part or all of an input.
pub(super) struct Part<'t> {
    pub(super) all: Viewed<'t>,
    /// Its place in the input.
    pub(super) offset: u64,
    /// What is still to be written. The rest is there as context.
    pub(super) own: Range<usize>,
}

impl<'t> Part<'t> {
    pub(super) fn whole(text: &'t str, view: &'t str, has_strays: bool) -> Self {
        Self { all: Viewed { text, view, has_strays }, offset: 0, own: 0..text.len() }
    }

    /// Writes its sentences, and calls `relieve` after each lot of them.
    pub(super) fn write(
        mut self,
        choice: Choice<'t>,
        rows: &mut Rows,
        mut relieve: impl FnMut(&mut Rows) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let (mut sentences, own) = (choice.splitter.sentences(self.all.view.as_bytes()), self.own.clone());
        if rows.only_counts() {
            rows.cursor.sentences += sentences.filter(|it| own.contains(&it.range().start)).count() as u64;
            return Ok(());
        }
        let mut found = Found::new(rows.has_dialog());
        while found.refill(&mut sentences, &own, LOT) {
            self.write_found(&found, rows);
            relieve(rows)?;
        }
        rows.gap(self.all.slice(self.own));
        Ok(())
    }

    /// Writes each sentence, and the gap before it.
    pub(super) fn write_found(&mut self, found: &Found<'_>, rows: &mut Rows) {
        if self.all.is_plain() {
            return dispatch!(Level::new(), simd => self.write_plain(simd, found, rows));
        }
        for (range, spans) in found.iter() {
            // A spec may take for a sentence some whitespace that has gone with the furniture before it.
            let Range { start, end } = with_furniture(self.all.text, self.all.view, range);
            let range = start.max(self.own.start)..end.max(self.own.start);
            rows.gap(self.all.slice(self.own.start..range.start));
            let dialog =
                spans.iter().map(|span| span.moved(self.in_input(span.start), self.in_input(span.end)));
            rows.viewed(self.all.slice(range.clone()), self.in_input(range.start), dialog);
            self.own.start = range.end;
        }
    }

    #[inline(always)]
    fn write_plain(&mut self, simd: impl Simd, found: &Found<'_>, rows: &mut Rows) {
        let text = self.all.text;
        for (Range { start, end }, spans) in found.iter() {
            rows.whole_gap(&text[self.own.start..start]);
            let passage = Passage { text: &text[start..end], onward: &text.as_bytes()[start..] };
            let dialog =
                spans.iter().map(|span| span.moved(self.in_input(span.start), self.in_input(span.end)));
            rows.sentence(simd, passage, self.in_input(start)..self.in_input(end), dialog);
            self.own.start = end;
        }
    }

    #[inline(always)]
    fn in_input(&self, offset: usize) -> u64 {
        self.offset + offset as u64
    }
}
