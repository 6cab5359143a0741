//! Times chunking beside text-splitter and beside splitting alone, in one run, and prints the ratios.
//!
//! ```sh
//! SEAMS_BOOKS=path/to/books cargo bench --manifest-path benches/peers/Cargo.toml --bench chunks
//! ```
//!
//! `seams-python/benches/chunks.py` measures where the chunks end.

#[path = "../books/folder.rs"]
mod folder;

use std::hint::black_box;
use std::time::Duration;

use cpu_time::ThreadTime;
use seams_chunk::Chunker;

const MAX: usize = 250;
const ROUNDS: usize = 15;

/// A name, and what counts the pieces of a book.
type Contender<'a> = (&'a str, &'a dyn Fn(&str) -> usize);

fn main() {
    let books: Vec<String> = folder::read("SEAMS_BOOKS").into_iter().map(|(_, book)| book).collect();
    let chunker = Chunker::builder(MAX).build().expect("the limit is sound");
    let peer = text_splitter::TextSplitter::new(MAX);
    let live = |book: &str| {
        let mut live = chunker.stream();
        let words = book.split_inclusive(' ');
        words.map(|word| live.push(word).unwrap().len()).sum::<usize>() + live.finish().unwrap().len()
    };
    let contenders: [Contender<'_>; 4] = [
        ("text-splitter", &|book| peer.chunks(book).map(black_box).count()),
        ("`english` alone", &|book| {
            seams::ENGLISH.sentences(book).inspect(|it| _ = black_box(it.range())).count()
        }),
        ("Chunks", &|book| chunker.chunks(book).inspect(|it| _ = black_box(it.as_ref().unwrap())).count()),
        ("Chunks, live, a word at a time", &live),
    ];

    let results = contenders.map(|(name, count)| {
        let passes = books.iter().map(|book| best_pass(|| count(book)));
        passes.fold((name, 0, 0.0), |(name, all, time), (pieces, more)| {
            (name, all + pieces, time + more.as_secs_f64())
        })
    });
    let megabytes = books.iter().map(String::len).sum::<usize>() as f64 / 1e6;
    println!(
        "| At {MAX} characters | Pieces | MB/s | Times text-splitter | Times `english` |\n|---|--:|--:|--:|--:|"
    );
    for (name, pieces, time) in results {
        let (rate, peer, english) = (megabytes / time, results[0].2 / time, results[1].2 / time);
        println!("| {name} | {pieces} | {rate:.1} | {peer:.1} | {english:.3} |");
    }
}

/// Other load can only slow a pass, so the best is the steadiest figure. Slow work gets fewer passes.
fn best_pass(work: impl Fn() -> usize) -> (usize, Duration) {
    let (begun, mut best) = (ThreadTime::now(), (0, Duration::MAX));
    for _ in (0..ROUNDS).take_while(|&round| round < 2 || begun.elapsed() < Duration::from_millis(100)) {
        let start = ThreadTime::now();
        best = (work(), best.1.min(start.elapsed()));
    }
    best
}
