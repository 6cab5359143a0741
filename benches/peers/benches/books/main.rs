//! Measures Seams and its peers on a folder of books, in one run, and prints the ratios.
//!
//! ```sh
//! SEAMS_BOOKS=path/to/books cargo bench --manifest-path benches/peers/Cargo.toml --bench books
//! ```
//!
//! With `--features languages`, `SEAMS_LANGUAGES` may name a folder of texts such as `ru.txt`. Each is
//! split by the spec of its name, and by icu_segmenter. `benches/peers/with-release` adds the first release.

mod folder;
mod hostile;
mod splitters;
mod table;

use std::env;

use crate::splitters::Contender;
use crate::table::Table;

const SHORT: usize = 100;
const TURNS: usize = 15;

fn main() {
    let books = folder::read("SEAMS_BOOKS");
    let languages = env::var_os("SEAMS_LANGUAGES").map_or(Vec::new(), |_| folder::read("SEAMS_LANGUAGES"));
    let whole: Vec<Vec<&str>> = books.iter().map(|(_, book)| vec![book.as_str()]).collect();
    let short: Vec<Vec<&str>> =
        books.iter().map(|(_, book)| short_texts(book).step_by(10).collect()).collect();
    let spec = |code| {
        seams::built_in(code).expect("a text is named for a spec, and `--features languages` is given")
    };
    let specs: Vec<Contender> = languages.iter().map(|(code, _)| Contender::ours(code, spec(code))).collect();
    let (peers, english, variants) =
        (splitters::peers(), Contender::ours("english", seams::ENGLISH), splitters::variants());
    let (icu, mut table) = (splitters::icu(), Table::default());

    peers.iter().chain([&english]).chain(&variants).for_each(|it| table.add("books", it, &whole));
    peers.iter().chain([&english]).for_each(|it| table.add("100-byte texts", it, &short));
    for ((code, text), ours) in languages.iter().zip(&specs) {
        [&icu, ours].into_iter().for_each(|it| table.add(code, it, &[vec![text]]));
    }
    table.measure(TURNS);
    table.print();
    hostile::print(table.fastest_peer("books").expect("the peers have split the books"));
}

fn short_texts(mut book: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let (text, rest) = book.split_at(book.floor_char_boundary(SHORT));
        book = rest;
        (!text.is_empty()).then_some(text)
    })
}
