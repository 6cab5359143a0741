//! Seeded property tests: every way of running a spec agrees with the interpreter.
//!
//! Set `PROPTEST_CASES` and `SEAMS_SEED` for a longer run on other texts.

mod common;

use std::num::NonZero;
use std::{fs, thread};

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{RngSeed, TestRunner};
use seams::Splitter;
use seams_codegen::{Compiled, Spec};
use seams_runtime::Skip;
use seams_spec::built_in::{self, BuiltIn};
use seams_spec::model::Rule;

/// What rules tend to speak of, and what tends to break readers of UTF-8.
#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    ".", ".", ".", "!", "?", "\"", "\"", "'", "'", "“", "”", "‘", "’", "(", ")", "[", "]", "{", "}", "«", "»", "`",
    ",", ":", ";", "-", "--", "—", "…", "...", "*", "_", "•", ">", "/", "@", "#",
    " ", " ", " ", " ", ". ", ". ", " '", "  ", "     ", "\t", "\n", "\n", "\n\n", "\r", "\r\n", "\r\n\r\n", " \n ",
    "\u{A0}", "\u{2003}", "\u{2028}", "\u{2029}", "\u{FEFF}", "\0",
    "a", "s", "I", "A", "The", "the", "word", "Word", "WORD", "He", "she", "said", "asked", "Mr", "MRS", "Messrs",
    "etc", "No", "Fig", "e.g", "U.S", "p.m", "tis", "Twas", "E", "em", "goin", "Yahoo", "com",
    "1", "2", "12", "1914", "3b", "IV", "É", "é", "e\u{301}", "李", "。", "🎉", "❤\u{FE0F}", "𝄞",
];
const BAD_BYTES: &[&[u8]] =
    &[b"\xFF", b"\x80", b"\xE2\x80", b"\xE2", b"\xC0\xAE", b"\xED\xA0\x80", b"\xF0\x9F", b"\x9D"];

fn fragment() -> impl Strategy<Value = Vec<u8>> {
    prop_oneof![40 => select(FRAGMENTS).prop_map(Vec::from), 1 => select(BAD_BYTES).prop_map(Vec::from)]
}

fn dense_text() -> impl Strategy<Value = Vec<u8>> {
    prop::collection::vec(fragment(), 0..90).prop_map(|fragments| fragments.concat())
}

/// Fills batches, and takes rules to the end of their reach.
fn runs_of_marks() -> impl Strategy<Value = Vec<u8>> {
    let run = (prop::collection::vec(fragment(), 1..4), 1..24usize);
    let runs = prop::collection::vec(run.prop_map(|(unit, count)| unit.concat().repeat(count)), 1..6);
    runs.prop_map(|runs| runs.concat())
}

/// Has tokens longer than a stream's window, in which one rare character can change the atom.
fn text_with_long_tokens() -> impl Strategy<Value = Vec<u8>> {
    let run = (
        select(&["a", "A", "7", "é", " ", "\u{A0}", "\r", "aB1"][..]),
        20..20_000usize,
        fragment(),
        0..400usize,
    );
    let run = run.prop_map(|(unit, count, rare, more)| {
        [unit.repeat(count).into(), rare, unit.repeat(more).into()].concat()
    });
    prop::collection::vec(prop_oneof![4 => fragment(), 1 => run], 0..30).prop_map(|parts| parts.concat())
}

/// A stream squeezes the word while the mark after it waits. Squeezed carelessly, the word would
/// change its shape or become a listed one.
fn long_word_before_a_long_wait() -> impl Strategy<Value = Vec<u8>> {
    let letters = select(vec![vec!["r"], vec!["a", "x"], vec!["a", "x", "A", "7"]]);
    let tail = letters.prop_flat_map(|letters| prop::collection::vec(select(letters), 400..500));
    (tail, select(&[".", " \n"][..]), select(&["Hale", "- b"][..]))
        .prop_map(|(tail, mark, next)| format!("M{}{mark}{}{next}", tail.concat(), " ".repeat(40_000)).into())
}

fn text_longer_than_a_streams_window() -> impl Strategy<Value = Vec<u8>> {
    prop::collection::vec(fragment(), 20_000).prop_map(|fragments| fragments.concat())
}

/// The texts of the cases in a spec's language, or in all languages if it has none.
fn case_texts(built_in: &BuiltIn) -> Vec<String> {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/languages")).unwrap();
    let mut files: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    files.sort();
    let language = built_in.code.map(|code| code.trim_end_matches("-fine"));
    files.retain(|file| language.is_none_or(|language| file.file_stem().unwrap() == language));
    let rows: String = files.iter().map(|file| fs::read_to_string(file).unwrap()).collect();
    let rows = rows.lines().map(|row| serde_json::from_str::<serde_json::Value>(row).unwrap());
    rows.map(|row| row["text"].as_str().unwrap().into()).collect()
}

/// A token of each atom, the listed words, and the words and characters of `prose`.
fn own_fragment(spec: &Spec, prose: &[String]) -> BoxedStrategy<Vec<u8>> {
    let alphabet = &spec.automaton.alphabet;
    let listed = alphabet.words.keys().chain(alphabet.phrases.keys()).cloned().chain([String::new()]);
    let words = prose.iter().flat_map(|text| text.split_inclusive(|char: char| !char.is_alphanumeric()));
    let chars = prose.iter().flat_map(|text| text.chars());
    prop_oneof![
        3 => select(alphabet.examples.clone()),
        2 => select(Vec::from_iter(listed)).prop_map(Vec::from),
        3 => select(Vec::from_iter(words.map(Vec::from))),
        1 => select(Vec::from_iter(chars)).prop_map(|char| char.to_string().into()),
        4 => fragment(),
    ]
    .boxed()
}

/// Passages of `prose`, each with one of `fragments` put in at any byte.
fn edited_prose(prose: Vec<String>, fragments: BoxedStrategy<Vec<u8>>) -> impl Strategy<Value = Vec<u8>> {
    let passage = (select(prose), any::<Index>(), fragments, select(&["", " ", "\n", "\n\n"][..]));
    let passage = passage.prop_map(|(text, place, fragment, gap)| {
        let (head, tail) = text.as_bytes().split_at(place.index(text.len() + 1));
        [head, &fragment, tail, gap.as_bytes()].concat()
    });
    prop::collection::vec(passage, 1..10).prop_map(|passages| passages.concat())
}

fn check(
    spec: &Spec,
    splitter: Splitter<'_>,
    texts: impl Strategy<Value = Vec<u8>>,
    largest_chunk: usize,
    share: u32,
) {
    let seed = std::env::var("SEAMS_SEED").map_or(1, |seed| seed.parse().expect("SEAMS_SEED is a number"));
    let defaults = ProptestConfig::default();
    let cases = defaults.cases.div_ceil(share);
    let config =
        ProptestConfig { cases, rng_seed: RngSeed::Fixed(seed), failure_persistence: None, ..defaults };
    let result = TestRunner::new(config).run(
        &(texts, prop::collection::vec(1..largest_chunk, 1..4)),
        |(text, sizes)| {
            common::assert_all_agree(spec, splitter, &text, &sizes);
            Ok(())
        },
    );
    result.unwrap_or_else(|failure| panic!("{}: {:.2000}", spec.sources[0].name, failure.to_string()));
}

fn check_all_texts(spec: &Spec, splitter: Splitter<'_>) {
    check(spec, splitter, dense_text(), 12, 1);
    check(spec, splitter, prop::collection::vec(any::<u8>(), 0..300), 100, 2);
    check(spec, splitter, dense_text().prop_map(|text| text.repeat(12)), 3000, 32);
    check(spec, splitter, runs_of_marks(), 100, 8);
    check(spec, splitter, text_longer_than_a_streams_window(), 9000, 256);
    check(spec, splitter, long_word_before_a_long_wait(), 40_000, 12);
    check(spec, splitter, text_with_long_tokens(), 40_000, 32);
}

fn check_built_in(name: &str) {
    check_all_texts(&Spec::load(name).unwrap(), seams::built_in(name).unwrap());
}

#[test]
fn classic() {
    check_built_in("classic");
}

#[test]
fn english() {
    check_built_in("english");
}

#[test]
fn english_fine() {
    check_built_in("english-fine");
}

/// A spec whose Cargo feature is off is compiled here.
fn check_in_its_own_script(built_in: &BuiltIn) {
    let spec = Spec::load(built_in.name).unwrap();
    let compiled = seams::built_in(built_in.name).is_none().then(|| Compiled::new(&spec).unwrap());
    let splitter =
        compiled.as_ref().map_or_else(|| seams::built_in(built_in.name).unwrap(), Compiled::splitter);
    let (cases, examples) = (case_texts(built_in), spec.model.rules.iter().flat_map(Rule::example_texts));
    // The examples that a spec inherits are mostly English, and must not crowd out its own language.
    let prose: Vec<String> = examples.collect();
    let prose = [prose.clone(), cases.iter().cycle().take(3 * prose.len()).cloned().collect()].concat();
    let fragments = own_fragment(&spec, &prose);
    let dense = prop::collection::vec(fragments.clone(), 0..120).prop_map(|fragments| fragments.concat());
    check(&spec, splitter, dense, 12, 16);
    check(&spec, splitter, edited_prose(prose, fragments), 200, 16);
}

#[test]
fn every_built_in_spec_in_its_own_script() {
    let specs: Vec<_> = built_in::ALL.iter().filter(|spec| !spec.is_base).collect();
    let share = specs.len().div_ceil(thread::available_parallelism().map_or(1, NonZero::get));
    thread::scope(|scope| {
        for specs in specs.chunks(share) {
            scope.spawn(move || specs.iter().copied().for_each(check_in_its_own_script));
        }
    });
}

/// The spec uses what the built-in ones do not, so that no fast path can lean on their habits.
#[test]
fn an_unusual_spec() {
    let spec = Spec::parse("unusual.toml", include_str!("specs/unusual.toml")).unwrap();
    check_all_texts(&spec, Compiled::new(&spec).unwrap().splitter());
}

#[test]
fn tables_built_at_run_time_are_those_of_the_build_script() {
    for name in ["classic", "english", "english-fine"] {
        let compiled = Compiled::new(&Spec::load(name).unwrap()).unwrap();
        assert_eq!(compiled.splitter().fingerprint(), seams::built_in(name).unwrap().fingerprint());
    }
    assert_ne!(seams::ENGLISH.fingerprint(), seams::ENGLISH_FINE.fingerprint());
}

#[test]
fn prose_is_cut_into_parts_at_its_paragraphs() {
    let text = "“It rained.\n\nWe left.\n\nThe end.";
    let parts: Vec<_> = seams::ENGLISH.parts(text, 1).map(|part| text[part.range()].trim()).collect();
    assert_eq!(parts, ["“It rained.", "We left.", "The end."]);
}

/// Otherwise the tests above could pass on the portable search alone.
#[test]
fn each_vector_search_that_the_processor_has_is_tested() {
    let has = |skip| Skip::available().any(|available| available == skip);
    assert!(has(Skip::Portable));
    assert_eq!(has(Skip::Neon), cfg!(all(target_arch = "aarch64", target_endian = "little")));
    #[cfg(target_arch = "x86_64")]
    assert_eq!(
        [has(Skip::Avx2), has(Skip::Avx512)],
        [is_x86_feature_detected!("avx2"), is_x86_feature_detected!("avx512vbmi2")]
    );
}
