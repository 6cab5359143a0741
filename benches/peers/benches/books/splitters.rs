//! The contenders. Each hands the range of every sentence to `black_box`, on one thread.

use std::hint::black_box;

use icu_segmenter::SentenceSegmenter;
use sakurs_core::{Config, Input, SentenceProcessor};
use seams::{Piece, SentenceStream, Splitter, Stream};
use seams_runtime::Skip;

const CHUNK: usize = 4096;

pub struct Contender {
    pub name: String,
    pub is_peer: bool,
    pub split: Box<dyn Fn(&str)>,
}

impl Contender {
    fn new(name: &str, split: impl Fn(&str) + 'static) -> Self {
        Self { name: name.into(), is_peer: false, split: Box::new(split) }
    }

    pub fn ours(name: &str, splitter: Splitter<'static>) -> Self {
        Self::new(name, move |text| keep(splitter.sentences(text).map(|sentence| sentence.range())))
    }
}

pub fn keep<T>(ranges: impl Iterator<Item = T>) {
    ranges.for_each(|range| _ = black_box(range));
}

/// Whatever a peer needs to set up is done here, outside the measurement.
pub fn peers() -> Vec<Contender> {
    let predecessor = predecessor::SentenceDetectorDialog::new().unwrap();
    let config = Config::builder().language("en").unwrap().threads(Some(1)).build().unwrap();
    let sakurs = SentenceProcessor::with_config(config).unwrap();
    let peers = [
        Contender::new("seams 0.1.17", move |text| {
            _ = black_box(predecessor.detect_sentences_borrowed(text).unwrap())
        }),
        icu(),
        Contender::new("sakurs-core", move |text| {
            _ = black_box(sakurs.process(Input::from_text(text)).unwrap())
        }),
        Contender::new("sentencex", |text| _ = black_box(sentencex::segment("en", text))),
    ];
    peers.map(|peer| Contender { is_peer: true, ..peer }).into()
}

pub fn icu() -> Contender {
    let icu = SentenceSegmenter::new(Default::default());
    Contender { is_peer: true, ..Contender::new("icu_segmenter", move |text| keep(icu.segment_str(text))) }
}

/// Splits nothing: it only finds the stops.
fn reference() -> Contender {
    Contender::new("memchr3 over .!?", |text| keep(memchr::memchr3_iter(b'.', b'!', b'?', text.as_bytes())))
}

/// The first release, which `with-release` adds to the dependencies.
#[cfg(feature = "release")]
fn release() -> Vec<Contender> {
    use released_runtime::Skip;
    let on_avx2 = released::ENGLISH.with_skip(Skip::Avx2);
    let specs = [
        ("english", released::ENGLISH),
        ("english-fine", released::ENGLISH_FINE),
        ("english, Avx2", on_avx2),
    ];
    let contender = |(name, splitter): (&str, released::Splitter<'static>)| {
        Contender::new(&format!("first release: {name}"), move |text| {
            keep(splitter.sentences(text).map(|it| it.range()))
        })
    };
    specs.map(contender).into()
}

#[cfg(not(feature = "release"))]
fn release() -> Vec<Contender> {
    Vec::new()
}

/// The other specs, each search, dialog spans, the streams, and what they are set beside.
pub fn variants() -> Vec<Contender> {
    let specs =
        [Contender::ours("english-fine", seams::ENGLISH_FINE), Contender::ours("classic", seams::CLASSIC)];
    let paths = Skip::available()
        .map(|skip| Contender::ours(&format!("english, {skip:?}"), seams::ENGLISH.with_skip(skip)));
    let streams = [
        Contender::new("english, with dialog", |text| {
            seams::ENGLISH.sentences(text).for_each(|sentence| keep(black_box(sentence).dialog()))
        }),
        Contender::new("english, 4 KB chunks", |text| stream(seams::ENGLISH.stream().without_dialog(), text)),
        Contender::new("english, 4 KB chunks, with dialog", |text| stream(seams::ENGLISH.stream(), text)),
        Contender::new("english, 4 KB chunks, with dialog and text", stream_text),
    ];
    specs.into_iter().chain(paths).chain(streams).chain(release()).chain([reference()]).collect()
}

fn stream(mut stream: Stream<'_>, text: &str) {
    text.as_bytes().chunks(CHUNK).for_each(|chunk| stream.push(chunk, |event| _ = black_box(event)));
    stream.finish(|event| _ = black_box(event));
}

fn stream_text(text: &str) {
    let drain = |stream: &mut SentenceStream<'_>| {
        while let Some(piece) = stream.next_piece() {
            if let Piece::Sentence(sentence) = piece {
                black_box(sentence.range());
            }
        }
    };
    let mut stream = SentenceStream::new(seams::ENGLISH);
    for chunk in text.as_bytes().chunks(CHUNK) {
        stream.push(chunk);
        drain(&mut stream);
    }
    stream.finish();
    drain(&mut stream);
}
