//! Measures Seams and its peers on a folder of books, in one run, and prints the ratios.
//!
//! ```sh
//! SEAMS_BOOKS=path/to/books cargo bench --manifest-path benches/peers/Cargo.toml
//! ```
//!
//! With `--features languages`, `SEAMS_LANGUAGES` may name a folder of texts such as `ru.txt`. Each is
//! split by the spec of its name, and by icu_segmenter.

mod hostile;
mod splitters;
mod table;

use std::path::PathBuf;
use std::{env, fs, process};

use criterion::Criterion;

use crate::splitters::Contender;
use crate::table::Table;

const SHORT: usize = 100;
const MB: usize = 1_000_000;

fn main() {
    let read = |variable| {
        read_folder(variable).unwrap_or_else(|why| {
            eprintln!("error: {why}");
            process::exit(2)
        })
    };
    let books = read("SEAMS_BOOKS");
    let languages = env::var_os("SEAMS_LANGUAGES").map_or(Vec::new(), |_| read("SEAMS_LANGUAGES"));
    let books: Vec<&str> = books.iter().map(|(_, book)| book.as_str()).collect();
    let short: Vec<&str> = books.iter().flat_map(|book| short_texts(book).step_by(10)).collect();
    let mut table = Table::new(Criterion::default().configure_from_args());
    let (peers, english) = (splitters::peers(), Contender::ours("english", seams::ENGLISH));

    for contender in peers.iter().chain([&splitters::reference(), &english]).chain(&splitters::variants()) {
        table.measure("books", contender, &books);
    }
    for contender in peers.iter().chain([&english]) {
        table.measure("100-byte texts", contender, &short);
    }
    for (code, text) in languages {
        let splitter =
            seams::built_in(&code).expect("a text is named for a spec, and `--features languages` is given");
        for contender in [splitters::icu(), Contender::ours(&code, splitter)] {
            table.measure(&code, &contender, &[text.as_str()]);
        }
    }
    for (name, pieces) in hostile::kinds() {
        for size in [10, 100] {
            let text = hostile::text(&pieces, size * MB);
            table.measure_bytes(&format!("{name}, {size} MB"), seams::ENGLISH, &text);
        }
    }
    table.print();
}

/// The stem and the text of each file in the folder that `variable` names.
fn read_folder(variable: &str) -> Result<Vec<(String, String)>, String> {
    let folder = env::var(variable)
        .map_err(|_| format!("set {variable} to the absolute path of a folder of UTF-8 texts"))?;
    let entries = fs::read_dir(&folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let mut paths: Vec<_> =
        entries.map_err(|error| format!("{folder}: {error}"))?.iter().map(|it| it.path()).collect();
    paths.sort();
    let read = |path: &PathBuf| {
        let text = fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()))?;
        Ok((path.file_stem().unwrap_or_default().to_string_lossy().into_owned(), text))
    };
    paths.iter().map(read).collect()
}

fn short_texts(mut book: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let (text, rest) = book.split_at(book.floor_char_boundary(SHORT));
        book = rest;
        (!text.is_empty()).then_some(text)
    })
}
