//! Requests and the queries that they must give.

mod common;

use common::WORDINGS;
use proptest::prelude::*;
use seams_quote::{Declined, MAX_REQUEST, Query, Unit};
use serde_json::{Value, json};

fn query(request: &str) -> Value {
    request.parse::<Query>().map_or(json!({"mode": "none"}), |query| json!(query))
}

fn assert_all(cases: impl Iterator<Item = (String, Value)>) {
    let cases: Vec<_> = cases.collect();
    let wrong = cases.iter().filter(|(request, wanted)| query(request) != *wanted);
    let wrong: Vec<_> = wrong
        .map(|(request, wanted)| format!("{request}\n    gave {}, not {wanted}", query(request)))
        .collect();
    assert!(cases.len() > 50);
    assert!(wrong.is_empty(), "{} of {} are wrong:\n{}", wrong.len(), cases.len(), wrong.join("\n"));
}

/// Each row of the file is a query in short, and then its wordings, all parted by bars.
fn wordings() -> impl Iterator<Item = (String, Value)> {
    let rows = WORDINGS.lines().filter(|row| !row.is_empty() && !row.starts_with('#'));
    rows.flat_map(|row| {
        let mut cells = row.split(" | ");
        let wanted = expand(cells.next().unwrap());
        cells.map(move |request| (request.to_owned(), wanted.clone()))
    })
}

fn expand(short: &str) -> Value {
    let (mode, rest) = short.split_once(' ').unwrap_or((short, ""));
    let words: Vec<_> = rest.split(' ').collect();
    let number = |word: Option<&&str>| word.unwrap().parse::<i64>().unwrap();
    match mode {
        "none" | "stats" | "full" => json!({"mode": mode}),
        "middle" => json!({"mode": mode, "unit": rest}),
        "step" => json!({"mode": mode, "unit": words[0], "by": number(words.last())}),
        "section" => json!({"mode": mode, "name": rest}),
        "first" | "all" => json!({"mode": "search", "text": rest, "all": mode == "all"}),
        unit => {
            json!({"mode": "slice", "unit": unit, "from": number(words.first()), "to": number(words.last())})
        }
    }
}

#[test]
fn the_reference_requests_give_their_queries() {
    assert_all(include_str!("data/requests.jsonl").lines().map(|row| {
        let row: Value = serde_json::from_str(row).unwrap();
        (row["request"].as_str().unwrap().to_owned(), row["query"].clone())
    }));
}

#[test]
fn other_wordings_give_their_queries() {
    assert_all(wordings());
}

#[test]
fn politeness_changes_nothing() {
    let frames =
        [("Hi! ", ", please."), ("ok so ", " thanks"), ("Sorry to bother you, but ", "? Thank you!")];
    assert_all(wordings().flat_map(|(request, wanted)| {
        frames.map(|(before, after)| (format!("{before}{request}{after}"), wanted.clone()))
    }));
}

#[test]
fn capitals_change_nothing_but_the_phrase() {
    assert_all(wordings().map(|(request, mut wanted)| {
        if let Some(text) = wanted.get_mut("text") {
            *text = text.as_str().unwrap().to_uppercase().into();
        }
        (request.to_uppercase(), wanted)
    }));
}

#[test]
fn a_request_in_quotes_is_only_a_phrase() {
    let plain = wordings().filter(|(request, _)| !request.contains(['"', '“', '”']));
    assert_all(plain.map(|(text, _)| {
        (format!("find \"{text}\""), json!({"mode": "search", "text": text, "all": false}))
    }));
}

#[test]
fn a_rewording_makes_up_no_phrase() {
    for request in ["r with one sent!n", "p mentions in E", "salt mentions in harbour"] {
        if let Ok(Query::Search { text, .. }) = request.parse() {
            assert!(request.contains(&text), "{text:?} from {request:?}");
        }
    }
    let scoped: Query = "salt mentions in chapter 2".parse().unwrap();
    assert_eq!(scoped.to_string(), "every match of “salt” in chapter 2");
}

#[test]
fn a_decline_gives_its_reason_and_examples() {
    let long = "line ".repeat(MAX_REQUEST);
    for (request, reason) in [
        ("", Declined::NotUnderstood),
        ("the paragraph of word 5", Declined::Nested),
        ("lines 2 to 9 except 5", Declined::NotOnePassage),
        (&long, Declined::TooLong),
    ] {
        assert_eq!(request.parse::<Query>(), Err(reason));
        assert!(reason.to_string().contains("lines 5 to 10"));
    }
}

fn spell(n: usize) -> String {
    const SMALL: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen \
        fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety";
    let small = |at| SMALL.split(' ').nth(at).unwrap().to_owned();
    let (head, joiner, rest) = match n {
        0..20 => return small(n),
        20..100 => (small(18 + n / 10), "-", n % 10),
        100..1_000 => (spell(n / 100) + " hundred", " and ", n % 100),
        1_000..1_000_000 => (spell(n / 1_000) + " thousand", " ", n % 1_000),
        _ => (spell(n / 1_000_000) + " million", " ", n % 1_000_000),
    };
    if rest == 0 { head } else { head + joiner + &spell(rest) }
}

proptest! {
    #![proptest_config(common::config(3_000))]

    #[test]
    fn any_number_can_be_spelt_out(n in prop_oneof![1..2_000_usize, 1..999_999_999_usize]) {
        let wanted = Query::Slice { unit: Unit::Word, from: n as i64, to: n as i64 };
        prop_assert_eq!(format!("word {}", spell(n)).parse(), Ok(wanted));
    }

    #[test]
    fn any_jumble_is_read_or_declined_and_no_phrase_is_made_up(request in common::request()) {
        if let Ok(Query::Search { text, .. }) = request.parse() {
            prop_assert!(!text.is_empty() && request.contains(&text));
        }
    }
}
