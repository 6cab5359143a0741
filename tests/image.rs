//! An image from anywhere is either refused, or runs with no panic and no endless loop.

#[path = "common/image.rs"]
mod damage;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use seams::{Image, ImageError, Splitter};
use seams_codegen::{Compiled, Spec};
use seams_runtime::layout::{self, Section};

use crate::damage::place_of;

const TEXT: &str =
    "\u{FEFF}Lt. Gen. Hale didn't\r\nwait.\u{A0}“Go!\n\n“On,” he said (at 5 p.m.).\u{2029}1. É李𝄞… 'No?' ";

fn english() -> &'static [u8] {
    seams::ENGLISH.image().as_bytes()
}

/// The error for `english` with one section changed, and its checksum made right.
fn error_with(section: Section, change: impl FnOnce(&mut [u8])) -> Option<ImageError> {
    let mut image = english().to_vec();
    change(&mut image[place_of(english(), section as usize)]);
    layout::seal(&mut image);
    Image::from_bytes(&image).err()
}

#[test]
fn every_built_in_image_passes_the_checks_at_any_address() {
    for spec in seams::BuiltIn::all() {
        let shifted = [&[0], spec.splitter().image().as_bytes()].concat();
        let image = Image::from_bytes(&shifted[1..]).unwrap();
        assert_eq!(Splitter::new(&image).fingerprint(), spec.fingerprint());
        let ranges = |splitter: Splitter<'_>| Vec::from_iter(splitter.sentences(TEXT).map(|it| it.range()));
        assert_eq!(ranges(Splitter::new(&image)), ranges(spec.splitter()), "{}", spec.name());
    }
}

#[test]
fn what_is_no_whole_image_of_this_version_is_refused_with_the_cause() {
    let flipped = |at: usize| {
        let mut image = english().to_vec();
        image[at] ^= 1;
        Image::from_bytes(&image).err()
    };
    assert_eq!(Image::from_bytes(b"<!DOCTYPE html>").err(), Some(ImageError::NotAnImage));
    assert_eq!([flipped(8), flipped(12)], [Some(ImageError::OtherLayout); 2]);
    for at in (16..300).chain((300..english().len()).step_by(7919)) {
        assert_eq!(flipped(at), Some(ImageError::Damaged), "{at}");
        assert_eq!(Image::from_bytes(&english()[..at]).err(), Some(ImageError::Damaged), "{at}");
    }
}

#[test]
fn tables_that_would_spin_or_cut_a_character_are_refused() {
    let fill_holes = |slots: &mut [u8]| {
        let slots = slots.as_chunks_mut::<4>().0;
        slots.fill(*slots.iter().find(|&&slot| slot != [0; 4]).unwrap());
    };
    assert_eq!(error_with(Section::WordSlots, fill_holes), Some(ImageError::Inconsistent("lexicon")));
    assert_eq!(error_with(Section::PhraseSlots, fill_holes), Some(ImageError::Inconsistent("lexicon")));
    let first_row = (place_of(english(), Section::Outcomes as usize).len() as u16 / 4).to_le_bytes();
    let ring = |rows: &mut [u8]| rows[2..4].copy_from_slice(&first_row);
    assert_eq!(error_with(Section::Rows, ring), Some(ImageError::Inconsistent("decisions")));
    let lengthen_marks =
        |verdicts: &mut [u8]| verdicts.iter_mut().skip(1).step_by(2).for_each(|it| *it |= 0x40);
    assert_eq!(error_with(Section::Verdicts, lengthen_marks), Some(ImageError::Inconsistent("glance")));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_changed_image_that_loads_runs(changes in prop::collection::vec(any::<[u8; 4]>(), 1..3)) {
        damage::run_changed(seams::CLASSIC.image().as_bytes(), &changes, TEXT.as_bytes());
    }
}

#[test]
fn public_word_lists_travel_in_the_image() {
    let toml = "format = 2\nextends = 'english'\nadd.words.title = 'Zq'\n\
                words = { chapter-word = ['Capítulo', 'Book the', 'Part', 'Part'], own = 'x', none = [] }\n\
                public.lists = ['chapter-word', 'none']";
    let compiled = Compiled::new(&Spec::parse("mine.toml", toml).unwrap()).unwrap();
    let [heading, title] = ["chapter-word", "title"].map(|name| compiled.splitter().words(name));
    assert_eq!(Vec::from_iter(heading.iter()), ["Capítulo", "Book the", "Part"]);
    assert!(heading.iter().all(|it| heading.contains(it)) && heading.contains("Capi\u{301}tulo"));
    assert!(["", "part", "Par", "Parts", "Book", "chapter-word"].iter().all(|it| !heading.contains(it)));
    assert!(title.contains("Zq") && title.contains("Mr") && !seams::ENGLISH.words("title").contains("Zq"));
    for words in ["own", "none", "absent", ""].map(|name| compiled.splitter().words(name)) {
        assert!(words.is_empty() && words.iter().next().is_none() && !words.contains("x"));
    }
    let other = Compiled::new(&Spec::parse("mine.toml", &toml.replace("Book", "Act")).unwrap()).unwrap();
    assert_ne!(other.splitter().fingerprint(), compiled.splitter().fingerprint());
}
