//! Every token has an atom, every search for a word ends, and whitespace is the same from either side.

use core::ops::Range;

use super::set::require;
use crate::layout::{BLOCK_BITS, MAX_SHAPE_STATES, NONE, atom, read_word_slot};
use crate::tables::{Lexicon, Listed, Phrases};
use crate::token::is_blank;

const BLOCK: usize = 1 << BLOCK_BITS;

pub(super) fn check(lexicon: &Lexicon<'_>, phrases: &Phrases<'_>, atoms: usize) -> Option<()> {
    let (first_word, classes) = (usize::from(lexicon.first_word), usize::from(lexicon.word_classes));
    require(lexicon.first_word > atom::INVALID && first_word <= atoms && atoms <= NONE.into())?;
    let is_code = |&code: &u8| code != atom::EDGE && usize::from(code) < first_word + classes;
    require(lexicon.ascii.iter().chain(lexicon.codes).all(is_code))?;
    trie(lexicon)?;

    let (words, states) = (first_word..atoms, lexicon.shape_atoms.len());
    require((1..=MAX_SHAPE_STATES).contains(&states) && lexicon.shape_steps.len() == states * classes)?;
    require(lexicon.shape_steps.iter().all(|&state| usize::from(state) < states))?;
    require(classes == 0 || lexicon.shape_atoms.iter().all(|&atom| words.contains(&atom.into())))?;
    listed(&lexicon.words, |atom| words.contains(&atom.into()))?;
    listed(&phrases.listed, |atom| atom == NONE || words.contains(&atom.into()))?;
    require(phrases.places.len().is_power_of_two())
}

/// Each character has a code, and `ends_blank` has the last byte of each that is whitespace.
fn trie(lexicon: &Lexicon<'_>) -> Option<()> {
    require(lexicon.pages.len() > char::MAX as usize / (BLOCK * BLOCK))?;
    require(lexicon.pages.iter().all(|page| page < lexicon.blocks.len() / BLOCK))?;
    require((0..128).all(|byte| lexicon.ends_blank(byte) == is_blank(lexicon.ascii[usize::from(byte)])))?;
    for (index, block) in lexicon.blocks.iter().enumerate() {
        let codes = lexicon.codes.get(block * BLOCK..(block + 1) * BLOCK)?;
        // ASCII has its own table. It lies in the first page, unless another page is the same one.
        let page = lexicon.pages.at(0) * BLOCK;
        let is_ascii = (page..page + 128 / BLOCK).contains(&index)
            && lexicon.pages.iter().skip(1).all(|other| other * BLOCK != page);
        let last_bytes = (index * BLOCK..).map(|low| 0x80 | low as u8 & 0x3F);
        let mut blanks = codes.iter().zip(last_bytes).filter(|&(&code, _)| is_blank(code));
        require(is_ascii || blanks.all(|(_, byte)| lexicon.ends_blank(byte)))?;
    }
    Some(())
}

fn listed(Listed { text, slots }: &Listed<'_>, is_atom: impl Fn(u8) -> bool) -> Option<()> {
    require(slots.len().is_power_of_two() && slots.iter().any(|slot| slot == 0))?;
    let mut entries = slots.iter().filter(|&slot| slot != 0).map(read_word_slot);
    require(entries.all(|(Range { end, .. }, atom)| end <= text.len() && is_atom(atom)))
}
