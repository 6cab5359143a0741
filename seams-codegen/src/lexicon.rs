//! Lays out the tables that take bytes to atoms.

use std::hash::Hash;

use seams_runtime::layout::{BLOCK_BITS, Section, WordHash, word_slot};
use seams_spec::alphabet::Alphabet;
use seams_spec::atoms::Atoms;

use crate::completions::Completions;
use crate::intern::Interner;
use crate::limit::TooLarge;
use crate::sections::Sections;

/// A slot has 18 bits for a word's offset.
pub(crate) const MAX_WORD_BYTES: usize = 1 << 18;

pub(crate) struct Lexicon {
    pub ascii: [u8; 128],
    pub ends_blank: [bool; 256],
    pub pages: Vec<u16>,
    pub blocks: Vec<u16>,
    pub codes: Vec<u8>,
    pub first_word: u8,
    pub word_classes: u8,
    pub shape_steps: Vec<u8>,
    pub shape_atoms: Vec<u8>,
    pub completions: Vec<[u8; 32]>,
    pub words: String,
    pub word_slots: Vec<u32>,
}

impl Lexicon {
    pub(crate) fn new(alphabet: &Alphabet) -> Result<Self, TooLarge> {
        let (blocks, codes) = share_blocks(&all_codes(alphabet));
        let (pages, blocks) = share_blocks(&blocks);
        let (words, word_slots) = listed_words(alphabet);
        if words.len() > MAX_WORD_BYTES {
            return Err(TooLarge("the listed words may have at most 256 KiB in all"));
        }
        Ok(Self {
            ascii: std::array::from_fn(|byte| alphabet.code(char::from(byte as u8))),
            ends_blank: ends_blank(alphabet),
            pages,
            blocks,
            codes,
            first_word: alphabet.first_word,
            word_classes: alphabet.shape_steps[0].len() as u8,
            shape_steps: alphabet.shape_steps.concat(),
            // Where there is no atom every word is listed, so the entry is never used.
            shape_atoms: alphabet
                .shape_atoms
                .iter()
                .map(|atom| atom.unwrap_or(alphabet.first_word))
                .collect(),
            completions: Completions::new(alphabet).all.into_iter().map(bits).collect(),
            words,
            word_slots,
        })
    }

    pub(crate) fn write(&self, sections: &mut Sections) {
        sections
            .put(Section::Ascii, &self.ascii)
            .put(Section::EndsBlank, &self.ends_blank)
            .put(Section::Pages, &self.pages)
            .put(Section::Blocks, &self.blocks)
            .put(Section::Codes, &self.codes)
            .put(Section::FirstWord, &[self.first_word])
            .put(Section::WordClasses, &[self.word_classes])
            .put(Section::ShapeSteps, &self.shape_steps)
            .put(Section::ShapeAtoms, &self.shape_atoms)
            .put(Section::ShapeCompletions, self.completions.as_flattened())
            .put(Section::Words, self.words.as_bytes())
            .put(Section::WordSlots, &self.word_slots);
    }
}

fn bits(atoms: Atoms) -> [u8; 32] {
    let mut bits = [0; 32];
    atoms.iter().for_each(|atom| bits[usize::from(atom / 8)] |= 1 << (atom % 8));
    bits
}

fn ends_blank(alphabet: &Alphabet) -> [bool; 256] {
    let mut ends = [false; 256];
    let blanks = alphabet.ranges().filter(|&(_, code)| Alphabet::gaps().has(code));
    blanks.flat_map(|(chars, _)| chars).for_each(|char| ends[usize::from(last_byte(char))] = true);
    ends
}

fn last_byte(char: char) -> u8 {
    char.encode_utf8(&mut [0; 4]).as_bytes()[char.len_utf8() - 1]
}

/// The code of every code point.
fn all_codes(alphabet: &Alphabet) -> Vec<u8> {
    let runs = alphabet.ranges().map(|(chars, code)| (*chars.end() as usize + 1, code));
    runs.fold(Vec::new(), |mut codes, (end, code)| {
        codes.extend(vec![code; end - codes.len()]);
        codes
    })
}

/// Keeps each distinct block of `entries` once. Gives the number of each block, and those kept.
fn share_blocks<T: Copy + Eq + Hash>(entries: &[T]) -> (Vec<u16>, Vec<T>) {
    let mut blocks = Interner::default();
    let numbers = entries.chunks(1 << BLOCK_BITS).map(|block| blocks.number(block) as u16).collect();
    (numbers, blocks.items.concat())
}

pub(crate) fn word_hash(word: &str) -> WordHash {
    word.chars().map(last_byte).fold(WordHash::default(), WordHash::step)
}

fn listed_words(alphabet: &Alphabet) -> (String, Vec<u32>) {
    let (mut words, mut entries) = (String::new(), Vec::new());
    for (word, &atom) in &alphabet.words {
        entries.push((word_hash(word), word_slot(words.len(), word.len(), atom)));
        words.push_str(word);
    }
    (words, hash_table(entries))
}

/// The table is at most half full, so that a search for what it lacks soon meets a hole.
pub(crate) fn hash_table(entries: Vec<(WordHash, u32)>) -> Vec<u32> {
    let size = (2 * entries.len()).next_power_of_two();
    let mut slots = vec![0; size];
    for (hash, slot) in entries {
        let mut probe = hash.first_probe();
        while slots[probe % size] != 0 {
            probe += 1;
        }
        slots[probe % size] = slot;
    }
    slots
}
