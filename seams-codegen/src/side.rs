//! Lays out the side tables: phrases, roles, and the rules that continue a span.

use std::collections::BTreeMap;

use seams_runtime::layout1::atom::{LINE, SPACE};
use seams_runtime::layout1::{NONE, WordHash, word_slot};
use seams_runtime::side1::{self, Phrases, Role};
use seams_spec::Spec;
use seams_spec::alphabet::Alphabet;

use crate::lexicon::{MAX_WORD_BYTES, hash_table, word_hash};
use crate::limit::TooLarge;

pub(crate) struct Side {
    text: String,
    slots: Vec<u32>,
    places: Vec<u8>,
    joints: Vec<bool>,
    most_tokens: u8,
    roles: Vec<Option<Role>>,
    continuing: Vec<u16>,
}

impl Side {
    pub(crate) fn new(spec: &Spec) -> Result<Self, TooLarge> {
        let (alphabet, model) = (&spec.automaton.alphabet, &spec.model);
        let text: String = alphabet.phrases.keys().map(String::as_str).collect();
        if text.len() > MAX_WORD_BYTES {
            return Err(TooLarge("the entries of several tokens may have at most 256 KiB in all"));
        }
        let cut: Vec<Vec<(u8, &str)>> =
            alphabet.phrases.keys().map(|phrase| alphabet.tokens(phrase).collect()).collect();
        let mut roles: Vec<_> = model.states.iter().map(|state| state.role).collect();
        while roles.pop_if(|role| role.is_none()).is_some() {}
        Ok(Self {
            text,
            slots: slots(alphabet, &cut),
            places: places(alphabet, &cut),
            joints: joints(alphabet, &cut),
            most_tokens: cut.iter().map(Vec::len).max().unwrap_or(0) as u8,
            roles,
            continuing: (0..)
                .zip(&model.rules)
                .filter(|(_, rule)| rule.continues)
                .map(|(index, _)| index)
                .collect(),
        })
    }

    pub(crate) fn view(&self, is_glance_long: bool) -> side1::Tables<'_> {
        let Self { text, slots, places, joints, most_tokens, roles, continuing } = self;
        side1::Tables {
            phrases: Phrases { text, slots, places, joints, most_tokens: *most_tokens },
            roles,
            continuing,
            is_glance_long,
        }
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
                0 => Phrases::FIRST | Phrases::NOT_LAST,
                _ if index + 1 < tokens.len() => Phrases::NOT_LAST,
                _ => Phrases::LAST,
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
