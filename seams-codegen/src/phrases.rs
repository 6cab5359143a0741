//! Lays out the tables that find phrases: the entries of several tokens.

use std::collections::BTreeMap;

use seams_runtime::layout::atom::{LINE, SPACE};
use seams_runtime::layout::{NONE, Section, WordHash, place, word_slot};
use seams_spec::alphabet::Alphabet;

use crate::lexicon::{MAX_WORD_BYTES, hash_table, word_hash};
use crate::limit::TooLarge;
use crate::sections::Sections;

pub(crate) struct Phrases {
    pub text: String,
    pub slots: Vec<u32>,
    places: Vec<u8>,
    joints: Vec<bool>,
    most_tokens: u8,
}

impl Phrases {
    pub(crate) fn new(alphabet: &Alphabet) -> Result<Self, TooLarge> {
        let text: String = alphabet.phrases.keys().map(String::as_str).collect();
        if text.len() > MAX_WORD_BYTES {
            return Err(TooLarge("the entries of several tokens may have at most 256 KiB in all"));
        }
        let cut: Vec<Vec<(u8, &str)>> =
            alphabet.phrases.keys().map(|phrase| alphabet.tokens(phrase).collect()).collect();
        Ok(Self {
            text,
            slots: slots(alphabet, &cut),
            places: places(alphabet, &cut),
            joints: joints(alphabet, &cut),
            most_tokens: cut.iter().map(Vec::len).max().unwrap_or(0) as u8,
        })
    }

    pub(crate) fn write(&self, sections: &mut Sections) {
        sections
            .put(Section::Phrases, self.text.as_bytes())
            .put(Section::PhraseSlots, &self.slots)
            .put(Section::PhrasePlaces, &self.places)
            .put(Section::PhraseJoints, &self.joints)
            .put(Section::PhraseTokens, &[self.most_tokens]);
    }
}

/// A phrase sorts before those that it starts, so its own slot is the one that is kept.
fn slots(alphabet: &Alphabet, cut: &[Vec<(u8, &str)>]) -> Vec<u32> {
    let (mut slots, mut start) = (BTreeMap::new(), 0);
    for ((phrase, &atom), tokens) in alphabet.phrases.iter().zip(cut) {
        let (mut len, mut hash) = (0, WordHash::default());
        for (_, token) in tokens {
            (len, hash) = (len + token.len(), token.bytes().fold(hash, WordHash::step));
            let slot = word_slot(start, len, if len == phrase.len() { atom } else { NONE });
            slots.entry(&phrase[..len]).or_insert((hash, slot));
        }
        start += phrase.len();
    }
    hash_table(slots.into_values().collect())
}

/// Sparse enough that few other words share a hash with one in a phrase.
fn places(alphabet: &Alphabet, cut: &[Vec<(u8, &str)>]) -> Vec<u8> {
    let mut places = vec![0; (128 * cut.len()).next_power_of_two().min(1 << 15)];
    let mask = places.len() - 1;
    for tokens in cut {
        for (index, (_, word)) in
            tokens.iter().enumerate().filter(|(_, (atom, _))| *atom >= alphabet.first_word)
        {
            places[word_hash(word).first_probe() & mask] |= match index {
                0 => place::FIRST | place::NOT_LAST,
                _ if index + 1 < tokens.len() => place::NOT_LAST,
                _ => place::LAST,
            };
        }
    }
    places
}

fn joints(alphabet: &Alphabet, cut: &[Vec<(u8, &str)>]) -> Vec<bool> {
    let mut joints = Vec::new();
    for &(atom, _) in cut.iter().flatten().filter(|(atom, _)| *atom < alphabet.first_word) {
        let last = usize::from(if atom == SPACE { LINE } else { atom });
        joints.resize(joints.len().max(last + 1), false);
        joints[atom.into()..=last].fill(true);
    }
    joints
}
