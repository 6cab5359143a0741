//! Chunks of 250 characters, whole and live. `seams-python/benches/chunks.py` measures where they end.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use seams_benches::{bytes, keep};
use seams_chunk::Chunker;

fn chunks(criterion: &mut Criterion) {
    let (books, chunker) = (seams_benches::books(), Chunker::builder(250).build().unwrap());
    let whole = |book: &String| keep(chunker.chunks(book).map(Result::unwrap));
    let live = |book: &String| {
        let mut live = chunker.stream();
        keep(book.split_inclusive(' ').map(|word| live.push(word).unwrap().len()));
        live.finish().unwrap().len()
    };
    criterion
        .benchmark_group("chunks")
        .sample_size(10)
        .throughput(Throughput::BytesDecimal(bytes(&books)))
        .bench_function("whole", |bencher| bencher.iter(|| books.iter().for_each(whole)))
        .bench_function("a word at a time", |bencher| bencher.iter(|| keep(books.iter().map(live))));
}

criterion_group!(benches, chunks);
criterion_main!(benches);
