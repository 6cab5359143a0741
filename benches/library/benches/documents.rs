//! Markdown read, split and mapped to its source, beside its parser alone.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use pulldown_cmark::{Options, Parser};
use seams_benches::{bytes, keep};
use seams_text::{Document, Format};

fn parse(text: &str) -> usize {
    let extensions = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_MATH
        | Options::ENABLE_GFM;
    Parser::new_ext(text, extensions).into_offset_iter().map(black_box).count()
}

fn split(text: &str) -> usize {
    let document = Document::parse(text, Format::Markdown).expect("the files are within the limits");
    document.sentences(seams::ENGLISH).map(|sentence| black_box(sentence.source()).text.len()).sum()
}

fn markdown(criterion: &mut Criterion) {
    let texts = seams_benches::markdown();
    criterion
        .benchmark_group("markdown")
        .throughput(Throughput::BytesDecimal(bytes(&texts)))
        .bench_function("the parser alone", |bencher| bencher.iter(|| keep(texts.iter().map(|it| parse(it)))))
        .bench_function("sentences", |bencher| bencher.iter(|| keep(texts.iter().map(|it| split(it)))));
}

criterion_group!(benches, markdown);
criterion_main!(benches);
