//! Every way of running a spec, each giving the same form of result.

#![allow(dead_code, reason = "each test binary uses a part")]

use std::collections::BTreeSet;
use std::ops::Range;

use seams::{Event, Paragraphs, Piece, Role, SentenceStream, Sentences, Splitter};
use seams_runtime::Skip;
use seams_spec::Spec;
use seams_spec::interpreter::Interpreter;
use seams_spec::model::PairId;

/// Each mark, with the numbers of its rule and of the states before and after it.
type Decided = Vec<(Range<usize>, [usize; 3])>;

/// Each sentence, with its dialog spans.
pub(crate) type Found = Vec<(Range<usize>, Vec<Span>)>;

/// A span's place, pair and role, and whether it continues.
pub(crate) type Span = (Range<usize>, String, Option<Role>, bool);

pub(crate) fn collect(sentences: Sentences<'_, [u8]>) -> Found {
    sentences
        .map(|it| {
            (
                it.range(),
                it.dialog()
                    .map(|span| (span.start..span.end, span.pair.into(), span.role, span.continues))
                    .collect(),
            )
        })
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
                    let spans = it.dialog().map(|span| {
                        (span.start as usize..span.end as usize, span.pair.into(), span.role, span.continues)
                    });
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
        let (wanted_seams, wanted) = interpret(spec, text, paragraphs);
        let shown = format!("{paragraphs:?}: {:?}", String::from_utf8_lossy(&text[..text.len().min(400)]));

        let seams = splitter
            .seams(text)
            .map(|it| (it.start..it.end, [it.rule.index(), it.before.index(), it.after.index()]));
        assert_eq!(seams.collect::<Decided>(), wanted_seams, "seams, {shown}");
        for skip in Skip::available() {
            assert_eq!(collect(splitter.with_skip(skip).sentences(text)), wanted, "{skip:?}, {shown}");
        }
        let parts: Found = splitter.parts(text, sizes[0] - 1).flat_map(collect).collect();
        assert_eq!(parts, wanted, "parts, {shown}");
        let tiles = splitter.parts(text, sizes[0] - 1).flat_map(|part| &text[part.range()]);
        assert!(tiles.eq(text), "the parts are not the text, {shown}");
        assert_eq!(stream(splitter, text, sizes), wanted, "chunks of {sizes:?}, {shown}");
        let ends = ends_without_dialog(splitter, text);
        assert!(wanted.iter().all(|(sentence, _)| ends.contains(&sentence.end)), "splits alone, {shown}");
        assert_same_in_place(splitter, text, sizes, &shown);
        assert_nothing_is_lost(text, &wanted);
    }
}

fn interpret(spec: &Spec, text: &[u8], paragraphs: Paragraphs) -> (Decided, Found) {
    let oracle = Interpreter::new(&spec.model, text, paragraphs);
    let decisions = oracle.decisions();
    let seams = decisions.iter().map(|it| {
        (
            oracle.tokens[it.token].range.clone(),
            [it.rule.index(), it.used.state.index(), it.used.next.index()],
        )
    });
    let name = |(span, pair): (_, PairId)| {
        let (role, continues) = oracle.voice(&decisions, &span);
        (span, spec.model.pairs[pair.index()].name.value.clone(), role, continues)
    };
    let sentences = oracle.sentences(&decisions).into_iter();
    (seams.collect(), sentences.map(|(it, spans)| (it, spans.into_iter().map(name).collect())).collect())
}

fn ends_without_dialog(splitter: Splitter<'_>, text: &[u8]) -> Vec<usize> {
    let (mut ends, mut stream) = (Vec::new(), splitter.stream().without_dialog());
    let mut record = |event| match event {
        Event::Split { end } => ends.push(end as usize),
        other => panic!("{other:?} from a stream without dialog"),
    };
    stream.push(text, &mut record);
    stream.finish(record);
    ends
}

/// Checks the ways of reading that copy nothing against a stream.
fn assert_same_in_place(splitter: Splitter<'_>, text: &[u8], sizes: &[usize], shown: &str) {
    let (mut wanted, mut stream) = (Vec::new(), splitter.stream());
    stream.push(text, |event| wanted.push(event));
    stream.finish(|event| wanted.push(event));

    let (mut found, mut reporter, mut end, mut settled) = (Vec::new(), splitter.reporter(), 0, 0);
    for size in sizes.iter().cycle() {
        // Each stretch reads back over a long token, so they grow as a caller's must.
        end = text.len().min(end + size + (end - settled.min(end)));
        settled = reporter.read(text, end, |event| {
            let (Event::Split { end: at } | Event::Close { end: at } | Event::Open { start: at, .. }) = event
            else {
                panic!("{event:?} with no roles");
            };
            assert!(settled as u64 <= at, "{event:?} after {settled} was settled, {shown}");
            found.push(event);
        });
        if end == text.len() {
            break;
        }
    }
    assert_eq!(found, wanted, "stretches of {sizes:?}, {shown}");

    let mut cuts = vec![text.len()];
    splitter.cuts(text, text.len(), &mut |cut| cuts.push(cut));
    let starts = cuts.iter().map(|&cut| cut + splitter.leading_whitespace(&text[cut..]));
    let starts: BTreeSet<_> = starts.chain([splitter.leading_whitespace(text)]).collect();
    let wanted = splitter.sentences(text).map(|it| it.range().start).chain([text.len()]).collect();
    assert!(starts == wanted || text.starts_with("\u{FEFF}".as_bytes()), "cuts, {shown}");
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
