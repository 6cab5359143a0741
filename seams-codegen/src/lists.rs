//! Lays out the public word lists, for the stages after splitting.

use std::collections::BTreeMap;

use seams_runtime::layout::{END_OF_ENTRY, Section, WordHash};
use seams_spec::model::{Definition, Model, Sort};
use unicode_normalization::UnicodeNormalization;

use crate::intern::Interner;
use crate::sections::Sections;

#[derive(Default)]
pub(crate) struct Lists {
    records: Vec<u32>,
    entries: Vec<u8>,
    slots: Vec<u32>,
    /// The names and entries of those that no rule uses, and so the lexicon lacks.
    pub unused: Vec<u8>,
}

impl Lists {
    pub(crate) fn new(model: &Model) -> Self {
        let mut lists = Self::default();
        public_lists(model).for_each(|list| lists.add(list));
        lists
    }

    fn add(&mut self, list: &Definition) {
        let mut words = Interner::default();
        list.texts.iter().for_each(|entry| _ = words.number(entry.value.clone()));
        let written = words.items.len();
        for entry in list.texts.iter().filter(|entry| !entry.value.is_ascii()) {
            words.number(entry.value.nfc().collect());
            words.number(entry.value.nfd().collect());
        }
        let name = self.entries.len();
        self.entries.extend(list.name.value.bytes());
        // At most half full, so that a search for what it lacks soon meets a hole.
        let (mut slots, mut starts) = (vec![0; 2 * words.items.len()], vec![self.entries.len()]);
        for word in &words.items {
            let mut slot = WordHash::slot_of(word.as_bytes(), slots.len());
            while slots[slot] != 0 {
                slot = (slot + 1) % slots.len();
            }
            slots[slot] = self.entries.len() as u32;
            self.entries.extend(word.bytes().chain([END_OF_ENTRY]));
            starts.push(self.entries.len());
        }
        let record = [name, starts[0], starts[written], self.slots.len(), self.slots.len() + slots.len()];
        self.records.extend(record.map(|number| number as u32));
        self.slots.extend(slots);
        if !list.is_used {
            self.unused.extend(&self.entries[name..starts[written]]);
        }
    }

    pub(crate) fn write(&self, sections: &mut Sections) {
        sections
            .put(Section::Lists, &self.records)
            .put(Section::ListEntries, &self.entries)
            .put(Section::ListSlots, &self.slots);
    }
}

/// In the order of their names.
pub(crate) fn public_lists(model: &Model) -> impl Iterator<Item = &Definition> {
    let lists = model.definitions.iter().filter(|it| it.sort == Sort::List && it.is_public);
    BTreeMap::from_iter(lists.map(|list| (&list.name.value, list))).into_values()
}
