//! For any text and query: passages are exact, pages join up, and the fast ways agree with plain ones.

mod common;

use std::num::NonZeroUsize;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestCaseResult;
use seams_quote::{Answer, Document, Error, Query, Unit};

#[rustfmt::skip]
const PHRASE_PIECES: &[&str] = &[
    "tide", "Tide", "TIDES", "é", "É", "ß", "語", "🌊", "İ", "a", "Mr.", ". ", ". It ", "! ", "“", "”", "’", "'",
    "—", "--", "…", "_", "**", "ti", "de", "a\u{301}", " ", " ", " ",
];

#[rustfmt::skip]
const LAYOUT_PIECES: &[&str] = &[
    "  ", "\t", "\u{b}", "\u{a0}", "\u{85}", "\u{3000}", "\u{2029}", "\u{feff}", "\u{ad}", "\n", "\n", "\r", "\r\n",
    "\n\n", "\n \n", "\n\n# Tide\n", "\n\nCHAPTER I\n\n", "\n\nChapter 2\n", "\n\nResults\n\n", "\n---\n",
    "\n```\n", "\n> ", "\n<!--", "-->",
];

fn text() -> impl Strategy<Value = String> {
    // Some are long enough to cross the blocks that words are counted in.
    prop_oneof![9 => 0..80_usize, 1 => 2_000..3_000_usize]
        .prop_flat_map(|length| {
            prop::collection::vec(select([PHRASE_PIECES, LAYOUT_PIECES].concat()), length)
        })
        .prop_map(|pieces| pieces.concat())
}

fn unit() -> impl Strategy<Value = Unit> {
    select(&[Unit::Word, Unit::Line, Unit::Sentence, Unit::Paragraph][..])
}

fn number() -> impl Strategy<Value = i64> {
    prop_oneof![18 => -9..9_i64, 1 => any::<i64>(), 1 => select(&[i64::MIN, i64::MAX][..])]
}

/// A made-up query, or that of a request, which may be declined.
fn any_query() -> impl Strategy<Value = Option<Query>> {
    prop_oneof![query().prop_map(Some), common::request().prop_map(|request| request.parse().ok())]
}

fn query() -> impl Strategy<Value = Query> {
    simple_query().prop_recursive(3, 6, 2, |query| {
        let part = || query.clone().prop_map(Box::new);
        prop_oneof![
            (part(), part(), any::<bool>()).prop_map(|(query, scope, each)| Query::Within {
                query,
                scope,
                each
            }),
            (prop::option::of(part()), prop::option::of(part()))
                .prop_map(|(start, end)| Query::Range { start, end }),
            part().prop_map(|of| Query::Before { of }),
            part().prop_map(|of| Query::After { of }),
            part().prop_map(|of| Query::SectionOf { of, kind: "section".into() }),
            (part(), unit(), number(), number()).prop_map(|(of, unit, from, to)| Query::Around {
                of,
                unit,
                from,
                to
            }),
            prop::collection::vec(query.clone(), 0..3).prop_map(|queries| Query::Several { queries }),
        ]
    })
}

fn simple_query() -> impl Strategy<Value = Query> {
    let phrase = || prop::collection::vec(select(PHRASE_PIECES), 1..3).prop_map(|pieces| pieces.concat());
    let name =
        select(&["tide", "chapter 1", "results", "introduction", "next chapter", "table of contents"][..]);
    prop_oneof![
        (unit(), number(), number()).prop_map(|(unit, from, to)| Query::Slice { unit, from, to }),
        unit().prop_map(|unit| Query::Middle { unit }),
        (unit(), number()).prop_map(|(unit, by)| Query::Step { unit, by }),
        name.prop_map(|name| Query::Section { name: name.into() }),
        (phrase(), any::<bool>()).prop_map(|(text, all)| Query::Search { text, all }),
        (phrase(), number(), number(), any::<bool>())
            .prop_map(|(text, from, to, whole_words)| Query::Match { text, from, to, whole_words }),
        (phrase(), number()).prop_map(|(text, by)| Query::NextMatch { text, by, whole_words: false }),
        [phrase(), phrase(), phrase()]
            .prop_map(|words| Query::Check { text: words.join(" "), speaker: None }),
        (number(), number()).prop_map(|(from, to)| Query::Sections { kind: "heading".into(), from, to }),
        unit().prop_map(|unit| Query::Each { unit }),
        select(&[Query::Here, Query::Stats][..]),
        Just(Query::Full),
    ]
}

/// With the spec and the layout of the plain ways.
fn named(text: &str) -> Document<'_> {
    Document::new(text).with_splitter(seams::ENGLISH).with_layout(seams_text::Layout::Blank)
}

fn unpaged(text: &str) -> Document<'_> {
    named(text).with_page_size(NonZeroUsize::MAX)
}

/// Pages grow with the text, so that a long one does not take thousands.
fn page_size(text: &str, size: usize) -> usize {
    size * (1 + text.len() / 300)
}

fn paged(text: &str, size: usize) -> Document<'_> {
    named(text).with_page_size(page_size(text, size).try_into().unwrap())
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

/// Each page is within its size and exact, and together they are the unpaged answer.
fn check_pages(text: &str, query: &Query, mut cursor: Option<String>, size: usize) -> TestCaseResult {
    let Ok(whole) = unpaged(text).answer(query, cursor.as_deref()) else { return Ok(()) };
    prop_assert!(!whole.more);
    let mut pages = String::new();
    loop {
        let page = paged(text, size).answer(query, cursor.as_deref()).unwrap();
        for passage in &page.passages {
            let (before, rest) = text.split_at(passage.start);
            prop_assert_eq!(&passage.text, &text[passage.start..passage.end]);
            let is_inside_crlf = before.ends_with('\r') && rest.starts_with('\n');
            let line_ends = with_line_feeds(before).matches('\n').count();
            prop_assert_eq!(passage.line, line_ends + usize::from(!is_inside_crlf));
        }
        prop_assert!(joined(&page).len() <= page_size(text, size).max(4));
        pages += &joined(&page);
        if !page.more {
            break;
        }
        cursor = page.cursor;
    }
    prop_assert_eq!(pages, joined(&whole));
    Ok(())
}

proptest! {
    #![proptest_config(common::config(400))]

    #[test]
    fn a_search_for_any_of_several_words_finds_what_a_plain_one_does(
        words in prop::collection::vec(0..30_u8, 1..40),
        sought in prop::collection::btree_set(0..30_u8, 2..20),
        join in prop::sample::select(&[" or ", ", or ", ", "][..]),
    ) {
        let word = |number: &u8| format!("w{number}x");
        let sentences = Vec::from_iter(words.iter().map(|number| format!("We saw {}.", word(number))));
        let mut quoted = Vec::from_iter(sought.iter().map(|number| format!("\"{}\"", word(number))));
        let (last, text) = (quoted.pop().unwrap(), sentences.join(" "));
        let request = format!("find {} or {last}", quoted.join(join));
        let answer = Document::new(&text).quote(&request, None).unwrap();
        let plain = Vec::from_iter(words.iter().zip(&sentences).filter(|it| sought.contains(it.0)).map(|it| &**it.1));
        prop_assert_eq!(answer.matches, Some(plain.len()));
        prop_assert_eq!(Vec::from_iter(answer.passages.iter().map(|it| &*it.text)), plain);
    }

    #[test]
    fn pages_are_exact_slices_that_join_up(text in text(), query in query(), size in 1..60_usize) {
        let cursor = unpaged(&text).quote("the middle word", None).ok().and_then(|answer| answer.cursor);
        check_pages(&text, &query, cursor, size)?;
        prop_assert_eq!(&joined(&unpaged(&text).answer(&Query::Full, None).unwrap()), &text);
    }

    #[test]
    fn any_run_of_requests_gives_exact_pages(text in text(), queries in prop::collection::vec(any_query(), 1..6), size in 1..60_usize) {
        let mut cursor = None;
        for query in queries.iter().flatten() {
            // The cursor of a first page may stop inside a word, or between CR and LF.
            let Ok(first) = paged(&text, size).answer(query, cursor.as_deref()) else { continue };
            check_pages(&text, query, cursor, size)?;
            cursor = first.cursor;
        }
    }

    #[test]
    fn a_cursor_is_refused_unless_it_was_given_for_this_text(
        text in text(),
        query in query(),
        place: prop::sample::Index,
        length in 0..3_usize,
        patch in prop_oneof!["[0-9a-f-]{0,18}", "\\PC{0,4}"],
    ) {
        let document = paged(&text, 9);
        let Some(given) = document.answer(&query, None).ok().and_then(|answer| answer.cursor) else { return Ok(()) };
        prop_assert_eq!(unpaged(&format!("{text}.")).answer(&query, Some(&given)).err(), Some(Error::StaleCursor));
        let (mut altered, start) = (given.clone(), place.index(given.len()));
        altered.replace_range(start..given.len().min(start + length), &patch);
        for cursor in [altered, patch].iter().filter(|&cursor| *cursor != given) {
            let answer = document.answer(&query, Some(cursor));
            prop_assert!(matches!(answer, Err(Error::BadCursor | Error::StaleCursor)), "{cursor}");
        }
    }

    #[test]
    fn a_number_gives_the_unit_that_plain_counting_does(text in text(), unit in unit(), pick: prop::sample::Index) {
        // Chapters could make it a book, whose places are those of its body.
        let text = text.replace("CHAPTER I", "Results").replace("Chapter 2", "Results");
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
        let holds = |text: &str| text.replace(['\u{ad}', '\u{feff}', '_', '*', '`', '>'], "").to_lowercase().matches("tide").count();
        let answer = unpaged(&text).quote("every mention of tide", None).unwrap();
        let sentences: Vec<_> = answer.passages.iter().map(|passage| &*passage.text).collect();
        prop_assert_eq!(sentences, seams::split(&text).filter(|sentence| holds(sentence) > 0).collect::<Vec<_>>());
        prop_assert_eq!(answer.matches, Some(holds(&text)));
    }
}
