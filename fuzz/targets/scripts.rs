//! Any book gives a script whose pieces are in order and fit, and any cast is refused or prints as itself.
//!
//! An input is the most characters in a piece, a book, and after U+001C perhaps a cast file.

#![no_main]

use seams_script::{Cast, Voices};
use seams_text::{Document, Format};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&max, rest)) = bytes.split_first() else { return };
    let (max, rest) = (usize::from(max) + 1, String::from_utf8_lossy(rest));
    let (source, file) = rest.split_once('\x1C').map_or((&*rest, None), |(book, cast)| (book, Some(cast)));
    let cast = file.and_then(|file| file.parse::<Cast>().ok());
    let book =
        Document::parse(source, if source.starts_with('<') { Format::Html } else { Format::Text }).unwrap();
    let voices = Voices::find(&book, seams::ENGLISH, cast.as_ref());
    let printed = voices.cast().to_string();
    assert_eq!(
        printed.parse::<Cast>().unwrap().characters.len(),
        voices.cast().characters.len(),
        "{printed}"
    );
    // Only a grapheme over the limit is refused.
    let Ok(script) = voices.script(max) else { return };
    assert!(script.pieces.is_sorted_by_key(|piece| piece.start));
    for piece in &script.pieces {
        assert_eq!(piece.text, source[piece.start..piece.end]);
        assert!(
            piece.plain.chars().count() <= max && piece.plain.contains(char::is_alphanumeric),
            "{piece:?}"
        );
    }
});
