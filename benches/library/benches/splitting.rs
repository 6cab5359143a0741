//! Splitting: each spec, each search, dialog, streams, short texts, text that is no prose, and images.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use seams::{ENGLISH, Image, SentenceStream, Splitter, Stream};
use seams_benches::{bytes, hostile, keep};
use seams_runtime::Skip;

const PIECE: usize = 4096;

fn split(splitter: Splitter<'_>, text: impl AsRef<[u8]>) {
    keep(splitter.sentences(text.as_ref()).map(|sentence| sentence.range()));
}

fn stream(mut stream: Stream<'_>, text: &str) {
    text.as_bytes().chunks(PIECE).for_each(|piece| stream.push(piece, |event| _ = black_box(event)));
    stream.finish(|event| _ = black_box(event));
}

fn stream_text(text: &str) {
    let mut stream = SentenceStream::new(ENGLISH);
    for piece in text.as_bytes().chunks(PIECE).map(Some).chain([None]) {
        match piece {
            Some(piece) => stream.push(piece),
            None => stream.finish(),
        }
        while black_box(stream.next_piece()).is_some() {}
    }
}

fn books(criterion: &mut Criterion) {
    let (books, mut group) = (seams_benches::books(), criterion.benchmark_group("books"));
    group.throughput(Throughput::BytesDecimal(bytes(&books)));
    let mut time = |name: &str, work: &dyn Fn(&str)| {
        group.bench_function(name, |bencher| bencher.iter(|| books.iter().for_each(|book| work(book))));
    };
    for name in ["english", "english-fine", "classic"] {
        let splitter = seams::built_in(name).unwrap();
        time(name, &|book| split(splitter, book));
    }
    Skip::available()
        .for_each(|skip| time(&format!("{skip:?}"), &|book| split(ENGLISH.with_skip(skip), book)));
    time("dialog", &|book| ENGLISH.sentences(book).for_each(|sentence| keep(black_box(sentence).dialog())));
    time("stream", &|book| stream(ENGLISH.stream().without_dialog(), book));
    time("stream with dialog", &|book| stream(ENGLISH.stream(), book));
    time("stream with dialog and text", &stream_text);
}

fn short_texts(criterion: &mut Criterion) {
    let books = seams_benches::books();
    let texts: Vec<&str> = books.iter().flat_map(|book| seams_benches::short_texts(book)).collect();
    criterion
        .benchmark_group("short texts")
        .throughput(Throughput::BytesDecimal(bytes(&texts)))
        .bench_function("english", |bencher| {
            bencher.iter(|| texts.iter().for_each(|text| split(ENGLISH, text)))
        });
}

fn languages(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("languages");
    for (code, splitter, text) in seams_benches::languages() {
        group.throughput(Throughput::BytesDecimal(text.len() as u64));
        group.bench_function(code, |bencher| bencher.iter(|| split(splitter, &text)));
    }
}

/// At two sizes, which shows that the time is linear.
fn no_prose(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("no prose");
    for (name, pieces) in hostile::kinds() {
        for megabytes in [4, 40] {
            group.sample_size(10).throughput(Throughput::BytesDecimal(megabytes * 1_000_000));
            group.bench_function(format!("{name}/{megabytes} MB"), |bencher| {
                let text = hostile::text(&pieces, megabytes as usize * 1_000_000);
                bencher.iter(|| split(ENGLISH, &text));
            });
        }
    }
}

fn image(criterion: &mut Criterion) {
    let (bytes, titles, books) = (ENGLISH.image().as_bytes(), ENGLISH.words("title"), seams_benches::books());
    let mut words = Vec::from_iter(books[0].split_whitespace()).into_iter().cycle();
    criterion
        .benchmark_group("image")
        .bench_function("check", |bencher| bencher.iter(|| Image::from_bytes(black_box(bytes)).is_ok()))
        .bench_function("find a list", |bencher| bencher.iter(|| ENGLISH.words(black_box("title"))))
        .bench_function("look up a word", |bencher| {
            bencher.iter(|| words.next().map(|it| titles.contains(it)))
        });
}

criterion_group!(benches, books, short_texts, languages, no_prose, image);
criterion_main!(benches);
