//! What format 2 adds to tokens and spans: phrases, normal forms, affixes, roles and unusual pairs.

mod common;

use std::fmt::Write;

use seams::Role::{Aside, Quoted, Speech};
use seams::{Event, Role};
use seams_codegen::{Compiled, Spec};

const VOICES: &str = include_str!("specs/voices.toml");

fn compile(toml: &str) -> (Spec, Compiled) {
    let spec = Spec::parse("test.toml", toml).unwrap_or_else(|faults| panic!("{faults}"));
    let compiled = Compiled::new(&spec).unwrap();
    (spec, compiled)
}

/// Each case has `|` where a later sentence starts.
fn assert_splits(toml: &str, cases: &[&str]) {
    let (spec, compiled) = compile(toml);
    for case in cases {
        let text = case.replace('|', "");
        let found: Vec<&str> = compiled.splitter().sentences(text.as_str()).map(|it| it.text()).collect();
        assert_eq!(found, case.split('|').map(str::trim).collect::<Vec<_>>());
        common::assert_all_agree(&spec, compiled.splitter(), text.as_bytes(), &[1]);
    }
}

#[test]
fn an_entry_of_several_tokens_is_one_word() {
    let too_far_apart = format!("Ask Lt.{}|Gen. |Hale.", " ".repeat(130));
    assert_splits(
        VOICES,
        &[
            "Ask Lt. Gen. Hale. |He knows.",
            "Ask Lt.\r\n    Gen. Hale, or Vice-Pres. Hale.",
            "See Fed. R. Civ. P. Rule 7. |Lt. Gen. Hale did.",
            "Ask Lt. |Genet. |Ask the Gen. |Hale did.",
            "Ask Alt. |Gen. |Hale.",
            "Ask Lt.\n\n|Gen. |Hale.",
            "It rained. z. B. Hale left.",
            &too_far_apart,
        ],
    );
}

#[test]
fn of_phrases_that_overlap_the_longer_counts_and_then_the_earlier() {
    assert_splits(
        VOICES,
        &["Ask Lt. Gen. Fed. R. Civ. P. Hale.", "Ask Lt. Gen. Sec. |Hale.", "Ask Lt. |Gen. Sec. Adj. Hale."],
    );
}

#[test]
fn quoted_text_matches_the_phrase_that_it_spells() {
    assert_splits(
        &VOICES.replace("\"title | verb\"", "\"title & !'Lt. Gen' | verb\""),
        &["Ask Lt. Gen. |Hale."],
    );
}

#[test]
fn entries_and_affixes_match_in_either_normal_form() {
    assert_splits(
        VOICES,
        &["Voir Gén. Hale et Ge\u{301}n. Hale.", "Voir Gen. |Hale.", "xyé. Hale xye\u{301}. Hale xye. |Hale"],
    );
}

#[test]
fn a_shape_can_name_a_suffix_or_a_prefix() {
    assert_splits(
        VOICES,
        &["talked. A talking. A читал. A unto. A", "ed. |A edge. |A ring. A in. |A run. |A"],
    );
    let faults = Spec::parse("test.toml", &VOICES.replace("'ing'", "'i-ng'")).unwrap_err();
    assert!(faults.to_string().contains("must be part of a word"), "{faults}");
}

#[test]
fn spans_have_their_pair_and_role_and_say_if_they_continue() {
    type Span<'a> = (&'a str, &'a str, Option<Role>, bool);
    let cases: &[(&str, &[Span<'_>])] = &[
        (
            "The “Times” said “Go, now”.",
            &[("“Times”", "curly", Some(Quoted), false), ("“Go, now”", "curly", Some(Speech), false)],
        ),
        (
            "“Go, now\n\n“Stay”",
            &[("“Go, now", "curly", Some(Speech), true), ("“Stay”", "curly", Some(Quoted), false)],
        ),
        ("“Go, now\n\nWe did.", &[("“Go, now", "curly", Some(Speech), false)]),
        (
            "(Go. Now.\n\n(Stay",
            &[
                ("(Go.", "round", Some(Aside), false),
                ("Now.", "round", Some(Aside), true),
                ("(Stay", "round", Some(Aside), false),
            ],
        ),
        ("So $a. B$$c$ holds.", &[("$a. B$", "maths", None, false), ("$c$", "maths", None, false)]),
        (
            "—Hola. Ven —dijo— ya.\n\n—Voy\n\nFin",
            &[("—Hola. Ven —", "dash", Some(Speech), false), ("—Voy", "dash", Some(Speech), false)],
        ),
    ];
    let (spec, compiled) = compile(VOICES);
    for &(text, wanted) in cases {
        let spans = compiled.splitter().sentences(text).flat_map(|sentence| sentence.dialog());
        assert_eq!(
            Vec::from_iter(spans.map(|it| (&text[it.start..it.end], it.pair, it.role, it.continues))),
            wanted
        );
        common::assert_all_agree(&spec, compiled.splitter(), text.as_bytes(), &[1]);
    }
}

#[test]
fn a_stream_reports_roles_only_if_it_is_asked() {
    let (_, compiled) = compile(VOICES);
    let events = |mut stream: seams::Stream<'_>| {
        let mut events = Vec::new();
        stream.push(b"(a\n\n(", |event| events.push(format!("{event:?}")));
        events
    };
    let (open, close) = (Event::Open { start: 0, pair: "round" }, Event::Close { end: 2 });
    let (role, continues) = (Event::Role { start: 0, role: Some(Aside) }, Event::Continues { end: 2 });
    let shown = |events: &[Event<'_>]| events.iter().map(|event| format!("{event:?}")).collect::<Vec<_>>();
    assert_eq!(events(compiled.splitter().stream())[..2], shown(&[open, close]));
    assert_eq!(
        events(compiled.splitter().stream().with_roles())[..4],
        shown(&[open, role, continues, close])
    );
}

#[test]
fn five_thousand_entries_cost_no_atoms_and_keep_the_fast_path() {
    let word = |number: usize| {
        let letters =
            (0..4 + number % 3).map(|place| b"etaoinshrdlu"[number * 7919 / 12_usize.pow(place as u32) % 12]);
        String::from_utf8(letters.collect()).unwrap()
    };
    let mut toml = "format = 2\nextends = 'english'\nadd.words.title = [".to_owned();
    (0..4000).for_each(|number| write!(toml, "'{}', ", word(number)).unwrap());
    (0..1000).for_each(|number| write!(toml, "'Q{}. Z{}', ", word(number), word(9000 - number)).unwrap());
    let (spec, compiled) = compile(&(toml + "]"));
    let atoms = |spec: &Spec| spec.automaton.alphabet.examples.len();
    assert!(atoms(&spec) < atoms(&Spec::load("english").unwrap()) + 10);
    let slowdowns: Vec<String> = compiled.slowdowns().iter().map(ToString::to_string).collect();
    assert!(
        matches!(&slowdowns[..], [only] if only.contains("only the commonest bytes before a mark")),
        "{slowdowns:?}"
    );
    let text = format!("“Stop!” said Q{}. Z{}. Hale. We left.", word(5), word(8995));
    assert_eq!(compiled.splitter().sentences(text.as_str()).count(), 2);
    common::assert_all_agree(&spec, compiled.splitter(), text.as_bytes(), &[3]);
}
