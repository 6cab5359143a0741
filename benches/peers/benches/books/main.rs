//! Races Seams against its peers on a folder of books, in turns, and prints the ratios.
//!
//! ```sh
//! SEAMS_BOOKS=path/to/books cargo bench --manifest-path benches/peers/Cargo.toml
//! ```
//!
//! `benches/library` says which other texts can be given, and times all that has no peer.
//! `benches/peers/with-release` adds the last release.

mod splitters;
mod table;

use crate::splitters::{Contender, ours};
use crate::table::Table;

const TURNS: usize = 15;
/// text-splitter takes a second for every few books.
const CHUNK_TURNS: usize = 3;

fn main() {
    let (books, languages) = (seams_benches::books(), seams_benches::languages());
    let whole: Vec<Vec<&str>> = books.iter().map(|book| vec![book.as_str()]).collect();
    let short: Vec<Vec<&str>> = books.iter().map(|book| seams_benches::short_texts(book).collect()).collect();
    let (peers, icu, chunkers) = (splitters::peers(), splitters::icu(), splitters::chunkers());
    let [english, fine, on_avx2] =
        [ours("english", false), ours("english-fine", false), ours("english", true)];
    let specs: Vec<Vec<Contender>> = languages.iter().map(|(code, ..)| ours(code, false)).collect();

    let mut table = Table::default();
    [&peers, &english, &fine, &on_avx2].into_iter().flatten().for_each(|it| table.add("books", it, &whole));
    peers.iter().chain(&english).for_each(|it| table.add("100-byte texts", it, &short));
    for ((code, _, text), ours) in languages.iter().zip(&specs) {
        [&icu].into_iter().chain(ours).for_each(|it| table.add(code, it, &[vec![text]]));
    }
    table.race(TURNS);

    let mut table = Table::default();
    chunkers.iter().for_each(|it| table.add("books, in chunks", it, &whole));
    table.race(CHUNK_TURNS);
}
