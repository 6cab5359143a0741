//! What a search may know of a text that has not all arrived.

use std::ops::Range;

use crate::error::{Halt, Sure};
use crate::level::{Cut, Level, Rank};
use crate::spans::Nearby;

/// What is known of a text so far.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Known<'a> {
    /// Without the whitespace at its end.
    pub(crate) text: &'a str,
    /// The same as a spec must read it, with the same offsets. It may be longer.
    pub(crate) view: &'a str,
    pub(crate) cuts: &'a [Cut],
    pub(crate) spans: Nearby<'a>,
    /// Every cut and edge before this is known.
    pub(crate) settled: usize,
    /// The level of the text's end, once that is not to be waited on.
    pub(crate) end: Option<Level>,
    /// Whether a letter or a digit is known to follow the text.
    pub(crate) goes_on: bool,
}

/// Marks, such as `* * *` or emoji, make no chunk of their own unless they have more bytes than this.
const LONGEST_ORNAMENT: usize = 128;

impl<'a> Known<'a> {
    /// Waits until every cut and edge before `at` is known.
    #[inline]
    pub(crate) fn settle(&self, at: usize) -> Sure<()> {
        if self.end.is_some() || at <= self.settled { Ok(()) } else { Err(Halt::NeedMore) }
    }

    /// The first character's edge from `at` on, or the text's end if that is sooner. Waits for it.
    #[inline]
    pub(crate) fn arrive(&self, at: usize) -> Sure<usize> {
        let has_come = self.end.is_some() || at < self.text.len();
        if has_come { Ok(self.text.ceil_char_boundary(at)) } else { Err(Halt::NeedMore) }
    }

    /// The user's spec's cuts in `range`, in order.
    #[inline]
    pub(crate) fn cuts_in(&self, range: Range<usize>) -> &'a [Cut] {
        let before = |cuts: &[Cut], end| cuts.iter().take_while(|cut| cut.at < end).count();
        let cuts = &self.cuts[before(self.cuts, range.start)..];
        &cuts[..before(cuts, range.end)]
    }

    /// The cut at the text's end, once there is one.
    #[inline]
    pub(crate) fn last_cut(&self) -> Option<Cut> {
        self.end.map(|level| Cut::new(self.text.len(), Rank::END, level))
    }

    /// The first letter or digit from `at` on, if that is near. Waits for it.
    #[inline]
    pub(crate) fn word_from(&self, at: usize) -> Sure<Option<usize>> {
        let near = &self.text[at..self.text.floor_char_boundary(at + LONGEST_ORNAMENT)];
        match near.find(char::is_alphanumeric) {
            None => self.arrive(at + LONGEST_ORNAMENT).map(|_| None),
            Some(skipped) => Ok(Some(at + skipped)),
        }
    }

    /// Whether only a few marks lie between `at` and the end of the text. Waits to know.
    #[inline]
    pub(crate) fn leaves_ornament(&self, at: usize) -> Sure<bool> {
        let is_near_end = at < self.text.len() && self.text.len() <= at + LONGEST_ORNAMENT;
        Ok(!self.goes_on && self.word_from(at)?.is_none() && is_near_end && self.end != Some(Level::Flush))
    }

    /// The same, were the text to stop at `at` for now.
    pub(crate) fn until(self, at: usize) -> Self {
        let at = trim_back(self.text, at.min(self.text.len()));
        Self {
            text: &self.text[..at],
            cuts: &self.cuts[..self.cuts.partition_point(|cut| cut.at <= at)],
            ..self
        }
    }

    /// Where the next chunk starts after a cut at `at`.
    #[inline]
    pub(crate) fn start_after(&self, at: usize) -> usize {
        skip_space(self.text, at)
    }
}

/// `at`, moved back over any whitespace.
#[inline]
pub(crate) fn trim_back(text: &str, at: usize) -> usize {
    if text.as_bytes()[..at].last().is_some_and(u8::is_ascii_graphic) {
        at
    } else {
        text[..at].trim_end().len()
    }
}

/// `at`, moved on over any whitespace.
#[inline]
pub(crate) fn skip_space(text: &str, mut at: usize) -> usize {
    loop {
        match text.as_bytes().get(at) {
            Some(b'!'..=b'~') => return at,
            Some(b' ' | b'\n' | b'\r') => at += 1,
            _ => return text.len() - text[at..].trim_start().len(),
        }
    }
}
