//! Tallies how each word stands to stops and to the starts of sentences.

use std::collections::BTreeMap;
use std::ops::Range;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::words::STOP;
use crate::excerpt::Excerpt;

/// A longer word is no abbreviation, so a stop after it surely ends a sentence.
pub(super) const LONGEST_ABBREVIATION: usize = 8;

/// What comes after a stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Follower {
    /// A gap, and the word at this place in [`Counts::forms`].
    Word(usize),
    /// A mark that goes on with the sentence.
    Comma,
    /// The end of the paragraph.
    End,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Seen {
    pub count: usize,
    /// How many of those the spec takes for the end of a sentence.
    pub cuts: usize,
}

/// All that is known of one word, spelt one way.
#[derive(Debug, Default)]
pub(super) struct Form {
    pub count: usize,
    /// With a stop after it.
    pub stopped: usize,
    /// After another word and no mark but a comma, where no sentence starts.
    pub inner: usize,
    /// Where a sentence surely starts.
    pub first: usize,
    /// What came after its stops, where that was plain.
    pub followers: BTreeMap<Follower, Seen>,
    /// A place where the spec cuts after it, and whether no capital follows there.
    pub example: Option<Box<(Excerpt, bool)>>,
}

#[derive(Debug, Default)]
pub(super) struct Counts {
    pub forms: IndexMap<Box<str>, Form, FxBuildHasher>,
    pub words: usize,
    pub stops: usize,
    /// Sure starts of sentences.
    pub starts: usize,
}

/// A word of a text, and what stands between it and the next word of its paragraph.
pub(super) struct Occurrence<'t> {
    pub word: Range<usize>,
    pub gap: &'t str,
    pub next: Option<&'t str>,
    /// Whether the spec ends a sentence in the gap.
    pub is_cut: bool,
}

impl Counts {
    pub(super) fn form(&mut self, word: &str) -> usize {
        // All numbers are one word, or a long table would fill the memory.
        let word = if word.starts_with(char::is_numeric) { "0" } else { word };
        self.forms
            .get_index_of(word)
            .unwrap_or_else(|| self.forms.insert_full(word.into(), Form::default()).0)
    }

    pub(super) fn add_start(&mut self, word: &str) {
        let form = self.form(word);
        self.forms[form].first += 1;
        self.starts += 1;
    }

    /// `quote` gives the excerpt of a range.
    pub(super) fn add(
        &mut self,
        text: &str,
        it: &Occurrence<'_>,
        quote: impl FnOnce(Range<usize>) -> Excerpt,
    ) {
        let word = &text[it.word.clone()];
        let after_stop = it.gap.strip_prefix(STOP).filter(|rest| !rest.trim_start().starts_with(STOP));
        match it.next {
            Some(next) if it.gap.trim_start_matches(',').trim().is_empty() => {
                let next = self.form(next);
                self.forms[next].inner += 1;
            }
            Some(next)
                if it.is_cut && (after_stop.is_none() || word.chars().count() > LONGEST_ABBREVIATION / 2) =>
            {
                self.add_start(next);
            }
            _ => {}
        }
        let (follower, form) = (after_stop.and_then(|rest| self.follower(rest, it.next)), self.form(word));
        let (form, stops) = (&mut self.forms[form], usize::from(after_stop.is_some()));
        (self.words, self.stops) = (self.words + 1, self.stops + stops);
        (form.count, form.stopped) = (form.count + 1, form.stopped + stops);
        let Some(follower) = follower else { return };
        let seen = form.followers.entry(follower).or_default();
        *seen = Seen { count: seen.count + 1, cuts: seen.cuts + usize::from(it.is_cut) };
        if let Some(next) = it.next.filter(|_| it.is_cut && word.chars().count() <= 2 * LONGEST_ABBREVIATION)
        {
            let is_telling = !next.starts_with(char::is_uppercase);
            if form.example.as_ref().is_none_or(|example| is_telling && !example.1) {
                form.example =
                    Some(Box::new((quote(it.word.start..it.word.end + STOP.len_utf8()), is_telling)));
            }
        }
    }

    fn follower(&mut self, after_stop: &str, next: Option<&str>) -> Option<Follower> {
        match next {
            _ if after_stop.starts_with([',', ';', ':']) => Some(Follower::Comma),
            _ if !after_stop.trim().is_empty() => None,
            Some(next) => Some(Follower::Word(self.form(next))),
            None => Some(Follower::End),
        }
    }
}
