//! Looks at a text through a few windows, since its start may be a title page or a licence in another language.

use std::mem;
use std::sync::LazyLock;

use seams::Words;

use crate::lines::SAMPLE_BYTES;

/// Which eighth of the text each window is in. Any few in a row are far apart.
const PLACES: [usize; 8] = [4, 1, 6, 2, 7, 0, 5, 3];
/// The width of a window for a look at English words, and for the detector.
const GLIMPSE_BYTES: usize = 64;
const DETECTOR_BYTES: usize = 96;

/// Stretches of `width` bytes that do not overlap. They are all of a short text.
fn windows(text: &str, width: usize) -> impl Iterator<Item = &str> {
    let length = text.len().min(SAMPLE_BYTES);
    let stride = width.max(length / PLACES.len());
    let starts = PLACES.into_iter().map(move |place| place * stride + (stride - width) / 2);
    let windows = starts.filter(move |&start| start < length);
    windows.map(move |start| &text[text.floor_char_boundary(start)..text.floor_char_boundary(start + width)])
}

/// Whether the text is thick with the words that the English spec lists as its commonest.
///
/// English has one in some 25 bytes. This takes a microsecond, and spares nearly all of it the detector.
pub(super) fn shows_english(text: &str) -> bool {
    let (mut bytes, mut words) = (0, 0);
    for (seen, window) in (1..).zip(windows(text, GLIMPSE_BYTES)) {
        bytes += window.len();
        // No one window may decide, since it may be a quotation.
        words += common_words(window).take(3).count();
        if seen >= 3 && words * 40 >= bytes {
            return true;
        }
    }
    words > 0 && words * 64 >= bytes
}

fn common_words(window: &str) -> impl Iterator<Item = &str> {
    static COMMON: LazyLock<Words<'static>> = LazyLock::new(|| seams::ENGLISH.words("common"));
    let (common, mut start) = (*COMMON, 0);
    let gaps =
        window.bytes().chain([b' ']).enumerate().filter(|(_, it)| it.is_ascii() && !it.is_ascii_alphabetic());
    gaps.map(move |(at, _)| &window[mem::replace(&mut start, at + 1)..at])
        .filter(move |word| common.contains(word))
}

/// What the detector reads. Latin letters are left out if another script has a third of the bytes, as they are then
/// names and terms, and outnumber its longer letters too easily.
pub(super) fn for_detector(text: &str) -> String {
    let is_short = text.len() <= PLACES.len() * DETECTOR_BYTES;
    let mut sample =
        if is_short { text.into() } else { Vec::from_iter(windows(text, DETECTOR_BYTES)).join(" ") };
    let letters = sample.chars().filter(|it| it.is_alphabetic());
    let (latin, other) = letters.fold((0, 0), |(latin, other), letter| match is_latin(letter) {
        true => (latin + 1, other),
        false => (latin, other + letter.len_utf8()),
    });
    if other * 2 >= latin {
        sample.retain(|it| !it.is_alphabetic() || !is_latin(it));
    }
    sample
}

pub(super) fn is_latin(letter: char) -> bool {
    matches!(letter, ..'\u{2B0}' | '\u{1E00}'..'\u{1F00}')
}
