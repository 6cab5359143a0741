//! For any text and query: passages are exact, pages join up, and the fast ways agree with plain ones.

use std::num::NonZeroUsize;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use seams_quote::{Answer, Document, Query, Unit};

const PIECES: &[&str] = &[
    "tide",
    "Tide",
    "TIDES",
    "é",
    "É",
    "ß",
    "語",
    "🌊",
    "İ",
    "a",
    "Mr.",
    ". ",
    ". It ",
    "! ",
    "“",
    "”",
    "’",
    "'",
    "—",
    "--",
    "…",
    " ",
    " ",
    " ",
    "  ",
    "\t",
    "\u{b}",
    "\u{a0}",
    "\u{85}",
    "\u{3000}",
    "\u{2029}",
    "\u{feff}",
    "\u{ad}",
    "\n",
    "\n",
    "\r",
    "\r\n",
    "\n\n",
    "\n \n",
    "\n\n# Tide\n",
    "\n\nCHAPTER I\n\n",
    "\n\nChapter 2\n",
    "\n\nResults\n\n",
    "\n---\n",
    "\n```\n",
];

fn text() -> impl Strategy<Value = String> {
    // Some are long enough to cross the blocks that words are counted in.
    prop_oneof![9 => 0..80_usize, 1 => 2_000..3_000_usize]
        .prop_flat_map(|length| prop::collection::vec(select(PIECES), length))
        .prop_map(|pieces| pieces.concat())
}

fn unit() -> impl Strategy<Value = Unit> {
    select(&[Unit::Word, Unit::Line, Unit::Sentence, Unit::Paragraph][..])
}

fn query() -> impl Strategy<Value = Query> {
    let phrase = prop::collection::vec(select(&PIECES[..23]), 1..3).prop_map(|pieces| pieces.concat());
    let name =
        select(&["tide", "chapter 1", "results", "introduction", "next chapter", "table of contents"][..]);
    prop_oneof![
        (unit(), -9..9_i64, -9..9_i64).prop_map(|(unit, from, to)| Query::Slice { unit, from, to }),
        unit().prop_map(|unit| Query::Middle { unit }),
        (unit(), -9..9_i64).prop_map(|(unit, by)| Query::Step { unit, by }),
        name.prop_map(|name| Query::Section { name: name.into() }),
        (phrase, any::<bool>()).prop_map(|(text, all)| Query::Search { text, all }),
        Just(Query::Full),
    ]
}

fn unpaged(text: &str) -> Document<'_> {
    Document::new(text).with_page_size(NonZeroUsize::MAX)
}

fn joined(answer: &Answer<'_>) -> String {
    answer.passages.iter().map(|passage| &*passage.text).collect()
}

fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Each unit, found the plain way, with its line ends as line feeds.
fn plain_units(text: &str, unit: Unit) -> Vec<String> {
    let body = with_line_feeds(text.strip_prefix('\u{feff}').unwrap_or(text));
    match unit {
        Unit::Word => body.split_whitespace().map(String::from).collect(),
        Unit::Line => body.lines().map(String::from).collect(),
        Unit::Sentence => seams::split(text).map(with_line_feeds).collect(),
        _ => {
            let lines: Vec<_> = body.split('\n').collect();
            let blocks: Vec<_> =
                lines.split(|line| line.trim().is_empty()).map(|block| block.join("\n")).collect();
            let paragraphs = blocks.iter().flat_map(|block| block.split('\u{2029}')).map(str::trim);
            paragraphs.filter(|paragraph| !paragraph.is_empty()).map(String::from).collect()
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn pages_are_exact_slices_that_join_up(text in text(), query in query(), size in 1..60_usize) {
        let size = size * (1 + text.len() / 300);
        let mut cursor = unpaged(&text).quote("the middle word", None).ok().and_then(|answer| answer.cursor);
        let Ok(whole) = unpaged(&text).answer(&query, cursor.as_deref()) else { return Ok(()) };
        prop_assert!(!whole.more);
        let (document, mut pages) = (Document::new(&text).with_page_size(size.try_into().unwrap()), String::new());
        loop {
            let page = document.answer(&query, cursor.as_deref()).unwrap();
            for passage in &page.passages {
                prop_assert_eq!(&passage.text, &text[passage.start..passage.end]);
                let is_inside_crlf = text[..passage.start].ends_with('\r') && text[passage.start..].starts_with('\n');
                let line_ends = with_line_feeds(&text[..passage.start]).matches('\n').count();
                prop_assert_eq!(passage.line, line_ends + usize::from(!is_inside_crlf));
            }
            prop_assert!(joined(&page).len() <= size.max(4));
            pages += &joined(&page);
            if !page.more {
                break;
            }
            cursor = page.cursor;
        }
        prop_assert_eq!(&pages, &joined(&whole));
        prop_assert!(query != Query::Full || pages == text);
    }

    #[test]
    fn a_number_gives_the_unit_that_plain_counting_does(text in text(), unit in unit(), pick: prop::sample::Index) {
        let (units, document) = (plain_units(&text, unit), unpaged(&text));
        let at = |n| document.answer(&Query::Slice { unit, from: n, to: n }, None).map(|answer| with_line_feeds(&joined(&answer)));
        prop_assert!(at(units.len() as i64 + 1).is_err());
        if !units.is_empty() {
            let index = pick.index(units.len());
            prop_assert_eq!(&at(index as i64 + 1).unwrap(), &units[index]);
            prop_assert_eq!(&at(index as i64 - units.len() as i64).unwrap(), &units[index]);
        }
    }

    #[test]
    fn a_search_gives_just_the_sentences_that_hold_the_word(text in text()) {
        let holds = |text: &str| text.replace(['\u{ad}', '\u{feff}'], "").to_lowercase().matches("tide").count();
        let answer = unpaged(&text).quote("every mention of tide", None).unwrap();
        let sentences: Vec<_> = answer.passages.iter().map(|passage| &*passage.text).collect();
        prop_assert_eq!(sentences, seams::split(&text).filter(|sentence| holds(sentence) > 0).collect::<Vec<_>>());
        prop_assert_eq!(answer.matches, Some(holds(&text)));
    }
}
