//! The word lists that a spec hands on to later stages. Nothing here trusts the image, so `check` skips them.

use core::fmt;

use crate::layout::{END_OF_ENTRY, WordHash};
use crate::numbers::U32s;
use crate::tables::Lists;

/// How many numbers describe a list.
const RECORD: usize = 5;

/// One public word list of a spec, from [`Splitter::words`](crate::Splitter::words).
#[derive(Clone, Copy, Default)]
pub struct Words<'t> {
    /// Those of all lists, which the slots point into.
    text: &'t [u8],
    entries: &'t [u8],
    slots: U32s<'t>,
}

impl<'t> Words<'t> {
    pub(crate) fn named(lists: &Lists<'t>, name: &str) -> Self {
        let found = (0..lists.records.len() / RECORD).find_map(|list| {
            let field = |index| lists.records.at(RECORD * list + index);
            (lists.entries.get(field(0)..field(1))? == name.as_bytes()).then_some(())?;
            let (entries, slots) =
                (lists.entries.get(field(1)..field(2)), lists.slots.between(field(3), field(4)));
            Some(Self { text: lists.entries, entries: entries?, slots: slots? })
        });
        found.unwrap_or_default()
    }

    /// Whether it has no entries.
    pub fn is_empty(self) -> bool {
        self.entries.is_empty()
    }

    /// Its entries as the spec has them, each once, in the order in which they were written.
    pub fn iter(self) -> impl Iterator<Item = &'t str> + Clone {
        let entries = self.entries.split_inclusive(|&byte| byte == END_OF_ENTRY);
        entries.filter_map(|entry| str::from_utf8(entry.split_last()?.1).ok())
    }

    /// Whether `word` is an entry, in its letter case, with its accents composed or not.
    #[inline]
    pub fn contains(self, word: &str) -> bool {
        let word = word.as_bytes();
        let first = WordHash::slot_of(word, self.slots.len());
        let probes = self.slots.skip(first).iter().chain(self.slots.iter().take(first));
        probes.take_while(|&start| start != 0).any(|start| {
            let entry = self.text.get(start..).and_then(|rest| rest.get(..=word.len()));
            entry.is_some_and(|entry| entry.iter().eq(word.iter().chain([&END_OF_ENTRY])))
        })
    }
}

impl fmt::Debug for Words<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
