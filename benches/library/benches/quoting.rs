//! One request of each kind to a document of 100 MB that nothing has been asked of yet.

use criterion::{Criterion, criterion_group, criterion_main};
use seams_quote::Document;

const BYTES: usize = 100_000_000;

const REQUESTS: &[&str] = &[
    "the last word",
    "line 1,000,000",
    "the last two sentences",
    "the middle paragraph",
    "previous sentence",
    "the last chapter",
    "is zeppelin mentioned?",
    "every mention of e",
    "how long is it?",
    "read the whole thing",
    "the first sentence of the last chapter",
    "the paragraph with the last mention of harbour before the last chapter",
    "how many words come after chapter 1?",
    "find zeppelin in the last chapter",
    "the sentence before the last mention of harbour",
    "verify \"He counted the boats in the mud twice\"",
];

fn requests(criterion: &mut Criterion) {
    let sample = seams_benches::books().concat();
    let text = sample.repeat(BYTES.div_ceil(sample.len().max(1)));
    let text = &text[..text.floor_char_boundary(BYTES)];
    let cursor = Document::new(text).quote("the last word", None).unwrap().cursor;

    let mut group = criterion.benchmark_group("quoting");
    group
        .sample_size(10)
        .bench_function("std: count words", |bencher| bencher.iter(|| text.split_whitespace().count()));
    for &request in REQUESTS {
        group.bench_function(request, |bencher| {
            bencher.iter(|| Document::new(text).quote(request, cursor.as_deref()).map(drop).unwrap());
        });
    }
}

criterion_group!(benches, requests);
criterion_main!(benches);
