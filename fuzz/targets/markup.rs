//! Any bytes, read as Markdown, HTML, subtitles and plain text, give a document whose map leads to its source.

#![no_main]

#[path = "../../seams-text/tests/text/invariants.rs"]
mod invariants;

use seams_text::{Document, Format, Input, Options, encoding_for_label};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for format in [Format::Markdown, Format::Html, Format::Subtitles, Format::Text] {
        // Guessing would take most of the time, and `epub` reaches that.
        let options = Options::default().with_format(format).with_encoding(encoding_for_label("utf-8"));
        if let Ok(document) = Input::pipe(bytes, options).and_then(|input| Document::read(input, options)) {
            invariants::assert_sound(&document);
        }
    }
});
