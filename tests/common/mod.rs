//! Every way of running a spec, each giving the same form of result.

#![allow(dead_code, reason = "each test binary uses a part")]

use std::ops::Range;

use seams::{Event, Paragraphs, Piece, SentenceStream, Sentences, Splitter};
use seams_runtime::Skip;
use seams_spec::Spec;
use seams_spec::interpreter::Interpreter;

/// Each sentence, with its dialog spans and their pairs.
pub(crate) type Found = Vec<(Range<usize>, Vec<(Range<usize>, String)>)>;

pub(crate) fn collect(sentences: Sentences<'_, [u8]>) -> Found {
    sentences
        .map(|it| (it.range(), it.dialog().map(|span| (span.start..span.end, span.pair.into())).collect()))
        .collect()
}

/// Pushes chunks of the given sizes, over and over, and checks that the pieces join up.
pub(crate) fn stream(splitter: Splitter<'_>, text: &[u8], sizes: &[usize]) -> Found {
    let (mut stream, mut found, mut joined) = (SentenceStream::new(splitter), Found::new(), Vec::new());
    let (mut rest, mut sizes) = (Some(text), sizes.iter().cycle());
    while let Some(text) = rest {
        let (chunk, later) = text.split_at(text.len().min(*sizes.next().unwrap()));
        stream.push(chunk);
        rest = Some(later).filter(|later| !later.is_empty());
        if rest.is_none() {
            stream.finish();
        }
        while let Some(piece) = stream.next_piece() {
            match piece {
                Piece::Gap(gap) => joined.extend_from_slice(gap),
                Piece::Sentence(it) => {
                    joined.extend_from_slice(it.text());
                    let spans =
                        it.dialog().map(|span| (span.start as usize..span.end as usize, span.pair.into()));
                    found.push((it.range().start as usize..it.range().end as usize, spans.collect()));
                }
            }
        }
    }
    assert!(joined == text, "the pieces are not the text");
    found
}

/// Checks the tables' rules, each skip path, parts and a chunked stream against the interpreter.
pub(crate) fn assert_all_agree(spec: &Spec, splitter: Splitter<'_>, text: &[u8], sizes: &[usize]) {
    for paragraphs in [Paragraphs::Blank, Paragraphs::Line] {
        let splitter = splitter.with_paragraphs(paragraphs);
        let oracle = Interpreter::new(&spec.model, text, paragraphs);
        let decisions = oracle.decisions();
        let shown = format!("{paragraphs:?}: {:?}", String::from_utf8_lossy(&text[..text.len().min(400)]));

        let seams = splitter
            .seams(text)
            .map(|it| (it.start..it.end, it.rule.index(), it.before.index(), it.after.index()));
        let wanted = decisions.iter().map(|it| {
            (
                oracle.tokens[it.token].range.clone(),
                it.rule.index(),
                it.used.state.index(),
                it.used.next.index(),
            )
        });
        assert_eq!(seams.collect::<Vec<_>>(), wanted.collect::<Vec<_>>(), "seams, {shown}");

        let name = |(span, pair): (_, seams_spec::model::PairId)| {
            (span, spec.model.pairs[pair.index()].name.value.clone())
        };
        let wanted: Found = oracle
            .sentences(&decisions)
            .into_iter()
            .map(|(it, spans)| (it, spans.into_iter().map(name).collect()))
            .collect();
        for skip in Skip::available() {
            assert_eq!(collect(splitter.with_skip(skip).sentences(text)), wanted, "{skip:?}, {shown}");
        }
        assert_eq!(
            splitter.parts(text, sizes[0] - 1).flat_map(collect).collect::<Found>(),
            wanted,
            "parts, {shown}"
        );
        assert_eq!(stream(splitter, text, sizes), wanted, "chunks of {sizes:?}, {shown}");
        let (mut ends, mut splits) = (Vec::new(), splitter.stream().without_dialog());
        let mut record = |event| match event {
            Event::Split { end } => ends.push(end as usize),
            other => panic!("{other:?} without dialog, {shown}"),
        };
        splits.push(text, &mut record);
        splits.finish(record);
        assert!(wanted.iter().all(|(sentence, _)| ends.contains(&sentence.end)), "splits alone, {shown}");
        assert_nothing_is_lost(text, &wanted);
    }
}

fn assert_nothing_is_lost(text: &[u8], found: &Found) {
    let is_blank = |bytes| str::from_utf8(bytes).is_ok_and(|gap: &str| gap.trim().is_empty());
    let mut at = if text.starts_with("\u{FEFF}".as_bytes()) { 3 } else { 0 };
    for (sentence, _) in found {
        assert!(is_blank(&text[at..sentence.start]));
        let shown = String::from_utf8_lossy(&text[sentence.clone()]);
        assert!(!shown.is_empty() && shown.trim() == shown);
        at = sentence.end;
    }
    assert!(is_blank(&text[at..]));
}
