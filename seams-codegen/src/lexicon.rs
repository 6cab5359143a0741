//! Lays out the tables that take bytes to atoms.

use seams_runtime::layout1::{self, word_hash, word_slot};
use seams_spec::alphabet::Alphabet;

use crate::compiled::TooLarge;

/// A slot has 18 bits for a word's offset.
const MAX_WORD_BYTES: usize = 1 << 18;

#[derive(Hash)]
pub(crate) struct Lexicon {
    ascii: [u8; 128],
    run_starts: Vec<u32>,
    run_codes: Vec<u8>,
    first_word: u8,
    word_classes: u8,
    shape_steps: Vec<u8>,
    shape_atoms: Vec<u8>,
    words: String,
    word_slots: Vec<u32>,
}

impl Lexicon {
    pub(crate) fn new(alphabet: &Alphabet) -> Result<Self, TooLarge> {
        let later_runs = alphabet.runs.iter().copied().filter(|&(start, _)| start > '\u{80}');
        let runs = [('\u{80}', alphabet.code('\u{80}'))].into_iter().chain(later_runs);
        let (run_starts, run_codes) = runs.map(|(start, code)| (u32::from(start), code)).unzip();
        let (words, word_slots) = hash_table(alphabet);
        if words.len() > MAX_WORD_BYTES {
            return Err(TooLarge("the listed words may have at most 256 KiB in all"));
        }
        Ok(Self {
            ascii: std::array::from_fn(|byte| alphabet.code(char::from(byte as u8))),
            run_starts,
            run_codes,
            first_word: alphabet.first_word,
            word_classes: alphabet.shape_steps[0].len() as u8,
            shape_steps: alphabet.shape_steps.concat(),
            // Where there is no atom every word is listed, so the entry is never used.
            shape_atoms: alphabet
                .shape_atoms
                .iter()
                .map(|atom| atom.unwrap_or(alphabet.first_word))
                .collect(),
            words,
            word_slots,
        })
    }

    pub(crate) fn view(&self) -> layout1::Lexicon<'_> {
        layout1::Lexicon {
            ascii: &self.ascii,
            run_starts: &self.run_starts,
            run_codes: &self.run_codes,
            first_word: self.first_word,
            word_classes: self.word_classes,
            shape_steps: &self.shape_steps,
            shape_atoms: &self.shape_atoms,
            words: &self.words,
            word_slots: &self.word_slots,
        }
    }
}

/// The table is at most half full, so that a search for an unlisted word soon meets a hole.
fn hash_table(alphabet: &Alphabet) -> (String, Vec<u32>) {
    let size = (2 * alphabet.words.len()).next_power_of_two();
    let (mut words, mut slots) = (String::new(), vec![0; size]);
    for (word, &atom) in &alphabet.words {
        let mut probe = word_hash(word.as_bytes());
        while slots[probe % size] != 0 {
            probe += 1;
        }
        slots[probe % size] = word_slot(words.len(), word.len(), atom);
        words.push_str(word);
    }
    (words, slots)
}
