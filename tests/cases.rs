//! Runs the model-labelled cases of `tests/cases` through the built-in specs.

use std::fs;

use seams::{Event, Splitter};
use seams_codegen::{Compiled, Spec};
use seams_spec::built_in;
use serde::Deserialize;

/// Cases that `english` is known to get wrong. docs/built-in-specs.md gives the reason.
const KNOWN_LIMITS: [&str; 2] = ["single-unclosed", "smart-single-unclosed"];

/// The sentences that each spec must give. An absent list makes no claim.
#[derive(Deserialize)]
struct Case {
    id: String,
    /// The spec that `sentences` is about, if it is not `english`.
    language: Option<String>,
    text: String,
    classic: Option<Vec<String>>,
    sentences: Option<Vec<String>>,
    fine: Option<Vec<String>>,
}

fn cases() -> Vec<Case> {
    cases_in("")
}

fn cases_in(folder: &str) -> Vec<Case> {
    let files = fs::read_dir(format!("{}/tests/cases/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let files = files.map(|file| file.unwrap().path()).filter(|path| path.is_file());
    let rows: String = files.map(|path| fs::read_to_string(path).unwrap()).collect();
    rows.lines().map(|row| serde_json::from_str(row).unwrap()).collect()
}

fn split<'a>(splitter: Splitter<'a>, text: &'a str) -> Vec<&'a str> {
    splitter.sentences(text).map(|sentence| sentence.text()).collect()
}

/// The ids of the cases that fail, after printing what they gave.
fn failures(splitter: Splitter<'_>, wanted: fn(&Case) -> &Option<Vec<String>>) -> Vec<String> {
    let claims: Vec<Case> = cases().into_iter().filter(|case| wanted(case).is_some()).collect();
    assert!(claims.len() > 200);
    let failing =
        claims.into_iter().filter(|case| split(splitter, &case.text) != *wanted(case).as_ref().unwrap());
    failing
        .inspect(|case| println!("{}: {:?}", case.id, split(splitter, &case.text)))
        .map(|case| case.id)
        .collect()
}

#[test]
fn classic() {
    assert_eq!(failures(seams::CLASSIC, |case| &case.classic), [""; 0]);
}

#[test]
fn english() {
    assert_eq!(failures(seams::ENGLISH, |case| &case.sentences), KNOWN_LIMITS);
}

#[test]
fn english_fine() {
    assert_eq!(failures(seams::ENGLISH_FINE, |case| &case.fine), [""; 0]);
}

/// A spec whose feature is off is compiled here.
#[test]
fn each_other_spec_passes_its_cases() {
    let (cases, mut wrong) = (cases_in("languages"), Vec::new());
    let others = built_in::ALL.iter().filter(|it| built_in::released(it.name).is_none() && !it.is_base);
    for spec in others.filter(|it| it.name != "clauses") {
        let is_off = seams::built_in(spec.name).is_none();
        let compiled = is_off.then(|| Compiled::new(&Spec::load(spec.name).unwrap()).unwrap());
        let splitter =
            compiled.as_ref().map_or_else(|| seams::built_in(spec.name).unwrap(), Compiled::splitter);
        let name = spec.code.unwrap_or(spec.name);
        let own =
            cases.iter().filter(|case| case.language.as_deref() == Some(name.trim_end_matches("-fine")));
        let claims = own.filter_map(|it| {
            Some((it, if name.ends_with("-fine") { &it.fine } else { &it.sentences }.as_ref()?))
        });
        let claims: Vec<_> = claims.collect();
        assert!(!claims.is_empty(), "{name} has no cases");
        let found = claims.into_iter().map(|(case, wanted)| (case, wanted, split(splitter, &case.text)));
        wrong.extend(
            found
                .filter(|(_, wanted, found)| *wanted != found)
                .map(|(case, _, found)| format!("{} ({name}): {found:?}", case.id)),
        );
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn line_ends_and_wrapping_change_nothing() {
    let words = |splitter, text: &str| -> Vec<String> {
        split(splitter, text).iter().map(|it| it.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
    };
    for splitter in [seams::CLASSIC, seams::ENGLISH, seams::ENGLISH_FINE] {
        for Case { text, .. } in cases() {
            let text = text.replace("\r\n", "\n");
            let mut variants = vec![text.replace('\n', "\r\n"), text.replace('\n', "\r")];
            // A line that starts like a list item or a field is one, so wrap everywhere else.
            let is_field = |line: &str| line.split_once(": ").is_some_and(|(label, _)| label.len() < 12);
            let has_fields = text.lines().filter(|line| is_field(line)).count() > 1;
            let wraps = text.match_indices(' ').filter(|&(at, _)| {
                !has_fields
                    && !text[..at].ends_with(char::is_whitespace)
                    && !text[at + 1..]
                        .starts_with(|next: char| next.is_whitespace() || "-*+•#1".contains(next))
            });
            variants.extend(wraps.map(|(at, _)| format!("{}\n{}", &text[..at], &text[at + 1..])));
            for variant in variants {
                assert_eq!(words(splitter, &variant), words(splitter, &text), "{variant:?}");
            }
        }
    }
}

#[test]
fn dialog_spans_are_outermost_pairs_clipped_to_the_sentence() {
    let text = "\u{FEFF}“He said ‘no’ (twice). Go,” she said (softly). 'Never closed\n\nEnd.";
    let spans = |splitter: Splitter<'static>| -> Vec<Vec<(&str, &str)>> {
        let sentences = splitter.sentences(text);
        sentences
            .map(|it| it.dialog().map(|span| (span.pair, &text[span.start..span.end])).collect())
            .collect()
    };
    let (aside, unclosed) = (("round", "(softly)"), vec![("single", "'Never closed")]);
    let whole = ("curly-double", "“He said ‘no’ (twice). Go,”");
    assert_eq!(spans(seams::ENGLISH), [vec![whole, aside], unclosed.clone(), vec![]]);
    let (first, second) = (("curly-double", "“He said ‘no’ (twice)."), ("curly-double", "Go,”"));
    assert_eq!(spans(seams::ENGLISH_FINE), [vec![first], vec![second, aside], unclosed, vec![]]);
}

#[test]
fn a_stream_reports_pairs_and_splits_past_a_byte_order_mark_that_comes_a_byte_at_a_time() {
    let (mut stream, mut events) = (seams::ENGLISH.stream(), Vec::new());
    for byte in "\u{FEFF}1. Go (now). He left".bytes() {
        stream.push(&[byte], |event| events.push(event));
    }
    stream.finish(|event| events.push(event));
    let (open, close) = (Event::Open { start: 9, pair: "round" }, Event::Close { end: 14 });
    assert_eq!(events, [open, close, Event::Split { end: 15 }, Event::Split { end: 23 }]);
}
