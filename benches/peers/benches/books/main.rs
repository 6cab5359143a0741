//! Measures Seams and its peers on a folder of books, in one run, and prints the ratios.
//!
//! ```sh
//! SEAMS_BOOKS=path/to/books cargo bench --manifest-path benches/peers/Cargo.toml --bench books
//! ```
//!
//! With `--features languages`, `SEAMS_LANGUAGES` may name a folder of texts such as `ru.txt`. Each is
//! split by the spec of its name, and by icu_segmenter.

mod folder;
mod hostile;
mod splitters;
mod table;

use std::env;

use criterion::Criterion;

use crate::splitters::Contender;
use crate::table::Table;

const SHORT: usize = 100;
const MB: usize = 1_000_000;

fn main() {
    let books = folder::read("SEAMS_BOOKS");
    let languages = env::var_os("SEAMS_LANGUAGES").map_or(Vec::new(), |_| folder::read("SEAMS_LANGUAGES"));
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

fn short_texts(mut book: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let (text, rest) = book.split_at(book.floor_char_boundary(SHORT));
        book = rest;
        (!text.is_empty()).then_some(text)
    })
}
