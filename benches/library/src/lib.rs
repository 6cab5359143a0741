//! The texts that the benchmarks run on.
//!
//! ```sh
//! cargo bench --manifest-path benches/library/Cargo.toml [--bench NAME] [-- FILTER]
//! ```
//!
//! | Variable | Names a folder of | Without it |
//! |---|---|---|
//! | `SEAMS_BOOKS` | English books | A made-up novel, which a branch predictor can learn |
//! | `SEAMS_MARKDOWN` | Markdown files | The manual |
//! | `SEAMS_LANGUAGES` | Texts such as `ru.txt`. It needs `--features languages` | No other language is timed |

mod folder;
pub mod hostile;

use std::env;
use std::hint::black_box;

use seams::Splitter;

const PARAGRAPHS: [&str; 3] = [
    "The tide had gone out before Mr. Hale reached the harbour, and the boats\nlay on their sides in the mud. He \
     counted them twice. There should have\nbeen nine of them (so the ledger said), but he could find only eight.",
    "“Where is the other?” he asked. “You told me that they’d all come in.”",
    "Nobody answered him—nobody ever did, at that hour of the morning. A gull\nwalked the length of the wall, looked \
     at the sea, and walked back again.",
];

/// English books.
pub fn books() -> Vec<String> {
    let chapter = |number| format!("CHAPTER {number}\n\n{}", (PARAGRAPHS.join("\n\n") + "\n\n").repeat(40));
    let made_up = || vec![(1..=60).map(chapter).collect()];
    env::var_os("SEAMS_BOOKS")
        .map_or_else(made_up, |it| folder::texts(it.as_ref(), None).map(|it| it.1).collect())
}

/// Markdown files.
pub fn markdown() -> Vec<String> {
    let folder =
        env::var_os("SEAMS_MARKDOWN").unwrap_or(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs").into());
    folder::texts(folder.as_ref(), Some("md")).map(|it| it.1).collect()
}

/// Texts in other languages, each with its code and its spec.
pub fn languages() -> Vec<(String, Splitter<'static>, String)> {
    let with_spec = |(code, text): (String, String)| {
        let spec =
            seams::built_in(&code).expect("a text is named for a spec, and `--features languages` is given");
        (code, spec, text)
    };
    let read = |folder: std::ffi::OsString| folder::texts(folder.as_ref(), None).map(with_spec).collect();
    env::var_os("SEAMS_LANGUAGES").map_or(Vec::new(), read)
}

/// Every tenth stretch of 100 bytes in `book`.
pub fn short_texts(mut book: &str) -> impl Iterator<Item = &str> {
    let stretches = std::iter::from_fn(move || {
        let (text, rest) = book.split_at(book.floor_char_boundary(100));
        book = rest;
        (!text.is_empty()).then_some(text)
    });
    stretches.step_by(10)
}

/// The length of all the `texts`.
pub fn bytes(texts: &[impl AsRef<[u8]>]) -> u64 {
    texts.iter().map(|text| text.as_ref().len() as u64).sum()
}

/// Produces each of the `items`, where the compiler cannot see that they are dropped.
pub fn keep<T>(items: impl Iterator<Item = T>) {
    items.for_each(|item| _ = black_box(item));
}
