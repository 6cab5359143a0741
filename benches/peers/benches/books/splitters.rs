//! The contenders. Each hands the range of every sentence to `black_box`, on one thread.

use std::hint::black_box;

use icu_segmenter::SentenceSegmenter;
use sakurs_core::{Config, Input, SentenceProcessor};
use seams::Splitter;
use seams_benches::keep;
use seams_chunk::Chunker;
use seams_runtime::Skip;

pub struct Contender {
    pub name: String,
    pub is_peer: bool,
    pub split: Box<dyn Fn(&str)>,
}

impl Contender {
    fn new(name: &str, split: impl Fn(&str) + 'static) -> Self {
        Self { name: name.into(), is_peer: false, split: Box::new(split) }
    }

    fn ours(name: &str, splitter: Splitter<'static>) -> Self {
        Self::new(name, move |text| keep(splitter.sentences(text).map(|sentence| sentence.range())))
    }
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

/// The built-in spec `name`, and under `with-release` that of the last release too.
pub fn ours(name: &str, on_avx2: bool) -> Vec<Contender> {
    let label = if on_avx2 { format!("{name}, AVX2") } else { name.into() };
    let now = seams::built_in(name).unwrap();
    let now = Contender::ours(&label, if on_avx2 { now.with_skip(Skip::Avx2) } else { now });
    #[cfg(feature = "release")]
    if let Some(then) = released::built_in(name) {
        let then = if on_avx2 { then.with_skip(released_runtime::Skip::Avx2) } else { then };
        let split = move |text: &str| keep(then.sentences(text).map(|sentence| sentence.range()));
        return vec![now, Contender::new(&format!("last release: {label}"), split)];
    }
    vec![now]
}

/// Chunks of 250 characters.
pub fn chunkers() -> Vec<Contender> {
    let (ours, peer) = (Chunker::builder(250).build().unwrap(), text_splitter::TextSplitter::new(250));
    vec![
        Contender { is_peer: true, ..Contender::new("text-splitter", move |text| keep(peer.chunks(text))) },
        Contender::new("english", move |text| keep(ours.chunks(text).map(Result::unwrap))),
    ]
}
