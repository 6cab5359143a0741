//! The library's tests, in one binary.

mod browser;
mod documents;
mod docx;
mod epub;
mod invariants;
mod languages;
mod layouts;
mod pages;
mod reading;
mod structure;
mod subtitles;

use std::io::{Cursor, Write};

use proptest::prelude::ProptestConfig;
use proptest::test_runner::RngSeed;
use seams_text::{Document, Table};
use zip::write::{SimpleFileOptions, ZipWriter};

/// The same cases in every run, unless `SEAMS_SEED` says otherwise.
fn seeded() -> ProptestConfig {
    let seed = std::env::var("SEAMS_SEED").map_or(1, |seed| seed.parse().expect("a seed is a number"));
    ProptestConfig { rng_seed: RngSeed::Fixed(seed), failure_persistence: None, ..Default::default() }
}

fn zipped<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(contents.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// How many rows each table's header has, and the first paragraph of each of its cells.
fn grids(document: &Document<'_>) -> Vec<(usize, String)> {
    let cell = |cell: &std::ops::Range<usize>| {
        document.paragraphs()[cell.clone()].first().map_or("", |it| &document.plain()[it.range.clone()])
    };
    let rows = |table: &Table| {
        table.rows.iter().map(|row| row.iter().map(cell).collect::<Vec<_>>().join("|")).collect::<Vec<_>>()
    };
    document.tables().iter().map(|table| (table.header_rows, rows(table).join(" / "))).collect()
}

/// Each paragraph on one line, after all that is not ordinary about it.
fn described(document: &Document<'_>) -> Vec<String> {
    invariants::assert_sound(document);
    let describe = |(index, paragraph): (usize, &seams_text::Paragraph)| {
        let is_chapter = document.chapters().any(|it| it.paragraphs.start == index);
        let page = document.page_at(paragraph.range.start).map(|label| format!("p{label}"));
        let flags =
            [("chapter", is_chapter), ("scene", paragraph.starts_scene), ("ornament", paragraph.is_ornament)];
        let names = [paragraph.matter.name(), paragraph.kind.name()]
            .into_iter()
            .filter(|it| !["body", "prose"].contains(it));
        let notes: Vec<_> =
            names.chain(flags.iter().filter(|it| it.1).map(|it| it.0)).chain(page.as_deref()).collect();
        let text = document.plain()[paragraph.range.clone()].split_whitespace().collect::<Vec<_>>().join(" ");
        if notes.is_empty() { text } else { format!("{}: {text}", notes.join(" ")) }
    };
    document.paragraphs().iter().enumerate().map(describe).collect()
}

fn titles<'d>(document: &'d Document<'_>) -> Vec<&'d str> {
    document.sections().iter().map(|it| it.title.as_str()).collect()
}
