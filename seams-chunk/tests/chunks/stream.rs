//! What waits in a live chunker, and for how long.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use seams_chunk::{Chunk, Chunker, Error, Level, Size, Specs};

use crate::invariants::pieces;

fn texts(chunks: Result<Vec<Chunk<'_>>, Error>) -> Vec<String> {
    chunks.unwrap().into_iter().map(|chunk| chunk.text.into_owned()).collect()
}

#[test]
fn an_eager_chunk_comes_one_word_after_its_sentence() {
    let fine = Specs::built_in("english-fine").unwrap();
    let mut live = Chunker::builder(200).eager(true).specs(fine).build().unwrap().stream();
    let mut pushes = Vec::new();
    for word in "It rained. We left. \"Come back. Please do.\"\n\nNobody did.".split_inclusive([' ', '\n']) {
        pushes.extend(texts(live.push(word)).into_iter().map(|chunk| format!("{chunk}/{}", word.trim())));
    }
    assert_eq!(pushes[..3], ["It rained./We", "We left./\"Come", "\"Come back./Please"]);
    assert!(matches!(&*pushes[3], "Please do.\"/" | "Please do.\"/Nobody"), "{pushes:?}");
}

#[test]
fn a_long_quotation_is_not_held() {
    let text = format!("He said, \"{}\"", "We walk on, and it rains. ".repeat(200));
    for eager in [false, true] {
        let mut live = Chunker::builder(100).eager(eager).build().unwrap().stream();
        for piece in text.split_inclusive(' ') {
            live.push(piece).unwrap();
            assert!(live.pending().len() <= 135, "{}", live.pending());
        }
    }
}

#[test]
fn flush_gives_up_what_waits_and_keeps_the_quotation_open() {
    let mut live = Chunker::builder(200).eager(true).build().unwrap().stream();
    assert!(live.push("\"Go home. It is ").unwrap().is_empty());
    assert_eq!(live.pending(), "\"Go home. It is ");
    let flushed = live.flush().unwrap();
    assert_eq!((&*flushed[0].text, flushed[0].cut, live.pending()), ("\"Go home. It is", Level::Flush, ""));
    assert!(live.flush().unwrap().is_empty());

    let rest = live.push("late. It is dark.\" He went out. So did I").unwrap();
    assert_eq!(rest[0].range(), 16..34);
    assert_eq!(texts(Ok(rest)), ["late. It is dark.\"", "He went out."]);
}

#[test]
fn a_pause_cuts_no_word_or_number() {
    let cases =
        [("It costs $1,2", "It costs"), ("It costs $1,", "It costs"), ("We won", "We"), ("We don'", "We")];
    let whole = ["Let me check.", "Well,", "It is 12 ", "今天天气"].map(|text| (text, text.trim()));
    for (pushed, given) in cases.into_iter().chain(whole) {
        let chunker = Chunker::builder(200).build().unwrap();
        for mut live in [chunker.stream(), chunker.markdown_stream()] {
            live.push(pushed).unwrap();
            assert_eq!(texts(live.pause()), [given]);
            live.push("49.99.").unwrap();
            assert_eq!(texts(live.finish()), [pushed[given.len()..].trim().to_owned() + "49.99."]);
        }
    }
}

#[test]
fn code_and_thoughts_can_be_left_out() {
    let source =
        "<think>Is it 2? Yes.\n\nSay so.</think>Run this:\n\n```\nls -l\n```\n\nIt lists. <think>Done.";
    let chunker = Chunker::builder(200).eager(true).min_size(5).prose(true).build().unwrap();
    for step in [1, 3, 100] {
        let mut live = chunker.markdown_stream();
        let mut chunks: Vec<_> =
            pieces(source, &[step]).flat_map(|piece| live.push(piece).unwrap()).collect();
        chunks.extend(live.finish().unwrap());
        assert_eq!(Vec::from_iter(chunks.iter().map(|it| &source[it.range()])), ["Run this:", "It lists."]);
    }
}

/// How many characters past its end each chunk but the last comes, when they come one at a time.
fn delays(spec: &str, text: &str) -> Vec<usize> {
    let mut live = Chunker::builder(200)
        .eager(true)
        .min_size(4)
        .specs(Specs::built_in(spec).unwrap())
        .build()
        .unwrap()
        .markdown_stream();
    let pushes =
        text.char_indices().map(|(at, char)| (at + char.len_utf8(), live.push(&char.to_string()).unwrap()));
    pushes
        .flat_map(|(end, chunks)| chunks.into_iter().map(move |it| text[it.end..end].chars().count()))
        .collect()
}

#[test]
fn open_markup_and_unspaced_words_hold_no_sentence_back() {
    assert_eq!(delays("english", "Try these.\n\n1. **Keep all of it very short** and go"), [8]);
    assert_eq!(delays("english", "It is hot. **Keep all of it very cool** and go"), [4]);
    assert_eq!(delays("english", "Delete *.tmp first. Then go on to the rest"), [2]);
    for spec in ["english", "chinese", "japanese"] {
        assert!(matches!(delays(spec, "今天天气很好。我们去公园散步吧")[..], [1..=3]), "{spec}");
    }
}

#[test]
fn after_finish_a_new_text_starts_and_offsets_go_on() {
    let mut live = Chunker::builder(20).build().unwrap().stream();
    live.push("\"Never closed ").unwrap();
    assert_eq!(texts(live.finish()), ["\"Never closed"]);
    live.push("It rained. We all left.").unwrap();
    let chunks = live.finish().unwrap();
    assert_eq!((chunks[0].range(), chunks[0].cut), (14..24, Level::Sentence));
}

#[test]
fn nothing_is_lost_when_the_function_fails() {
    let is_broken = AtomicBool::new(true);
    let size = Size::try_function(|text| match is_broken.load(Relaxed) && text.contains('x') {
        true => Err("broken".into()),
        false => Ok(text.len()),
    });
    let mut live = Chunker::builder(14).size(size).eager(true).build().unwrap().stream();
    live.push("It rained. We all left. So did the fox. It was ").unwrap_err();
    live.finish().unwrap_err();
    is_broken.store(false, Relaxed);
    assert_eq!(texts(live.finish()), ["It rained.", "We all left.", "So did", "the fox.", "It was"]);
}
