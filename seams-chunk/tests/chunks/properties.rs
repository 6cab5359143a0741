//! Seeded property tests. Set `PROPTEST_CASES` and `SEAMS_SEED` for a longer run on other texts.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{RngSeed, TestRunner};
use seams_chunk::{Chunk, Chunker, Error, Level};
use seams_text::Layout;

use crate::invariants::{Counted, Options, assert_cover, pieces};

#[rustfmt::skip]
const PIECES: &[&str] = &[
    " ", " ", " ", " ", " the ", " and went on ", "we ", "Tom ", " said", "It was ", "Mr. ", "a", "1. ", " 2) ",
    ". ", ". The ", "! ", "? He ", ".", ", ", ", ", "; ", ": ", "...", "--", "—", " - ", "1,000", "\"", " \"",
    "\" ", ",\" ", ".\" ", " “", "” ", "'", " (", ") ", "\n", "\r\n", "\n\n", "\n\n", "\n  ", "\n- ", "\u{2029}",
    "\u{A0}", "\u{FEFF}", "é", "e\u{301}", "雨が降り", "、", "。", "👍🏽", "•", "abcdefghijklmnopqrstuvwxyz",
];

pub(crate) fn options() -> impl Strategy<Value = Options> {
    use Counted::*;
    let share = || prop_oneof![Just(0), 0..100_usize];
    let limits = (8..90_usize, share(), share(), any::<bool>());
    let counted = select(&[Chars, Bytes, Words, Costly, Erratic][..]);
    let spec = select(&["english", "english", "english-fine", "classic"][..]);
    let layout = select(&[Layout::Blank, Layout::Blank, Layout::Line, Layout::Indent, Layout::Double][..]);
    (limits, counted, spec, layout).prop_map(|((max, min, overlap, eager), counted, spec, layout)| {
        let max = if matches!(counted, Words) { max / 6 } else { max };
        Options { max, min: max * min / 99, overlap: max * overlap / 100, eager, counted, spec, layout }
    })
}

pub(crate) fn text_of(pieces: &'static [&str], most: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(select(pieces), 0..most).prop_map(|pieces| pieces.concat())
}

pub(crate) fn steps() -> impl Strategy<Value = Vec<usize>> {
    prop::collection::vec(prop_oneof![1..4_usize, 1..60_usize], 1..4)
}

pub(crate) fn check<S: Strategy>(strategy: S, test: impl Fn(S::Value)) {
    let seed = std::env::var("SEAMS_SEED").map_or(1, |seed| seed.parse().expect("SEAMS_SEED is a number"));
    let config =
        ProptestConfig { rng_seed: RngSeed::Fixed(seed), failure_persistence: None, ..<_>::default() };
    let result = TestRunner::new(config).run(&strategy, |value| {
        test(value);
        Ok(())
    });
    result.unwrap_or_else(|failure| panic!("{failure}"));
}

fn whole<'a>(options: &Options, text: &'a str) -> Vec<Chunk<'a>> {
    options.chunker().chunks(text).collect::<Result<_, Error>>().unwrap()
}

#[test]
fn chunks_hold_all_the_text_within_the_limit_however_it_is_pushed() {
    check((options(), text_of(PIECES, 150), steps()), |(options, text, steps)| {
        let chunks = whole(&options, &text);
        assert_cover(&options, &text, &chunks);
        let mut live = options.chunker().stream();
        let mut pushed: Vec<_> = pieces(&text, &steps).flat_map(|piece| live.push(piece).unwrap()).collect();
        pushed.extend(live.finish().unwrap());
        assert_eq!(pushed, chunks);
    });
}

#[test]
fn flushing_loses_nothing() {
    check((options(), text_of(PIECES, 80), steps(), 1..9_usize), |(options, text, steps, every)| {
        let (mut live, mut chunks) = (options.chunker().stream(), Vec::new());
        for (index, piece) in pieces(&text, &steps).enumerate() {
            chunks.extend(live.push(piece).unwrap());
            if index % every == 0 {
                chunks.extend(live.flush().unwrap());
                assert_eq!(live.pending(), "");
            }
        }
        chunks.extend(live.finish().unwrap());
        assert_cover(&options, &text, &chunks);
    });
}

#[test]
fn a_function_gives_the_chunks_of_the_count_that_it_equals() {
    check((options(), text_of(PIECES, 150)), |(options, text)| {
        // A bullet cuts before its word, which can be longer than a count looks past the limit.
        let text = text.replace('•', "");
        let by = |counted| whole(&Options { counted, max: options.max + 8, ..options.clone() }, &text);
        assert_eq!(by(Counted::Costly), by(Counted::Chars));
    });
}

#[test]
fn a_sentence_that_fits_is_never_cut() {
    check((options(), text_of(PIECES, 150)), |(options, text)| {
        let (counted, max) = (Counted::Bytes, options.max + 8);
        let options =
            Options { counted, max, min: 0, eager: false, spec: "classic", layout: Layout::Blank, ..options };
        let ends: Vec<_> = whole(&options, &text).iter().map(|chunk| (chunk.end, chunk.cut)).collect();
        // Marks that are a sentence by themselves take words from a neighbour.
        let has_words = text
            .split(['.', '!', '?', '\n'])
            .all(|it| it.trim().is_empty() || it.contains(char::is_alphanumeric))
            && seams::CLASSIC.sentences(&*text).all(|it| it.text().contains(char::is_alphanumeric));
        for sentence in seams::CLASSIC.sentences(&*text).filter(|it| has_words && it.text().len() <= max) {
            let cut = ends.iter().find(|(end, _)| sentence.range().contains(&(end - 1)));
            let is_whole = |&(end, cut)| {
                end == sentence.range().end && matches!(cut, Level::Sentence | Level::Paragraph)
            };
            assert!(cut.is_none_or(is_whole), "{sentence:?} is cut at {cut:?}");
        }
    });
}

#[test]
fn a_text_longer_than_every_buffer_is_the_same_live() {
    let unit = format!("{} \"{}\" {}\n\n", PIECES.concat(), "On, and on. ".repeat(40), "x".repeat(40_000));
    let text = [&*unit, &" ".repeat(40_000), &unit].concat();
    let chunker = Chunker::builder(120).overlap(30).build().unwrap();
    let mut live = chunker.stream();
    let mut pushed: Vec<_> = pieces(&text, &[997]).flat_map(|piece| live.push(piece).unwrap()).collect();
    pushed.extend(live.finish().unwrap());
    assert!(pushed == chunker.chunks(&text).collect::<Result<Vec<_>, _>>().unwrap());
}

#[test]
fn a_long_text_is_the_same_live_wherever_its_stretches_end() {
    check((options(), text_of(PIECES, 60), 0..200_usize), |(options, text, padding)| {
        // Whitespace is quick to pass, and brings the text to where the first stretch ends.
        let text = format!("So.{}{text}", " ".repeat((32 << 10) - padding));
        let mut live = options.chunker().stream();
        let mut pushed = live.push(&text).unwrap();
        pushed.extend(live.finish().unwrap());
        assert_eq!(pushed, whole(&options, &text));
    });
}
