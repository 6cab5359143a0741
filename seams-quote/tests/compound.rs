//! Requests with several parts: how they are understood, and what they give.

use std::num::NonZeroUsize;

use seams_quote::{Answer, Document, Error, Query};
use serde_json::{Value, json};

const HARBOUR: &str = include_str!("data/harbour.txt");

fn ask(request: &str) -> Answer<'static> {
    Document::new(HARBOUR).quote(request, None).unwrap_or_else(|error| panic!("{request}: {error}"))
}

fn texts<'a>(answer: &'a Answer<'_>) -> Vec<&'a str> {
    answer.passages.iter().map(|passage| &*passage.text).collect()
}

fn refusal(request: &str) -> String {
    Document::new(HARBOUR).quote(request, None).unwrap_err().to_string()
}

/// Whether a row's request gets the row's `passages`, `matches` or `words`, or is `declined` as it says.
fn is_right(row: &Value) -> bool {
    let got = match Document::new(HARBOUR).quote(row["request"].as_str().unwrap(), None) {
        Ok(it) => {
            json!({"passages": texts(&it), "matches": it.matches, "words": it.stats.map(|it| it.words)})
        }
        Err(error) => json!({"declined": matches!(error, Error::Declined(_))}),
    };
    row.as_object().unwrap().iter().all(|(key, wanted)| key == "request" || got[key] == *wanted)
}

#[test]
fn each_request_gets_its_answer() {
    let rows = [include_str!("data/scoped-requests.jsonl"), include_str!("data/compound.jsonl")]
        .into_iter()
        .flat_map(str::lines);
    let wrong: Vec<_> = rows.filter(|row| !is_right(&serde_json::from_str(row).unwrap())).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn each_wording_is_understood_with_or_without_politeness() {
    let rows =
        include_str!("data/compound.txt").lines().filter(|row| !row.is_empty() && !row.starts_with('#'));
    let mut wrong = Vec::new();
    for (wanted, requests) in rows.map(|row| row.split_once(" | ").unwrap()) {
        for request in requests.split(" | ").flat_map(|it| [it.to_owned(), format!("Hi! {it}, please.")]) {
            let query = request.parse::<Query>().ok();
            assert_eq!(serde_json::from_value::<Option<Query>>(json!(query)).unwrap(), query);
            let got = query.map_or("declined".to_owned(), |query| query.to_string());
            wrong.extend((got != wanted).then(|| format!("{request}\n    gave {got}")));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_heading_is_no_sentence_or_paragraph_of_its_section() {
    let book =
        "BOOK I\n\nCHAPTER I\n\nThe Start\n\n  One.\nTwo.\n\nCHAPTER II\nThree.\n\nAbstract: Four. Five.";
    for (request, wanted) in [
        ("the first paragraph of book 1", "One.\nTwo."),
        ("the third sentence of book 1", "Three."),
        ("the first line of chapter 1", "  One."),
        ("the first word of chapter 2", "Three."),
        ("the sentence after chapter 1", "Three."),
        ("the first sentence of the abstract", "Four."),
        ("the first word of paragraph 1", "BOOK"),
    ] {
        assert_eq!(texts(&Document::new(book).quote(request, None).unwrap()), [wanted], "{request}");
    }
    let stats = ask("how long is chapter 3").stats.unwrap();
    assert_eq!(
        (stats.words, stats.lines, stats.sentences, stats.paragraphs, stats.headings),
        (21, 5, 4, 2, 1)
    );
}

#[test]
fn what_is_missing_is_counted_in_its_scope() {
    for (request, wanted) in [
        ("sentence 9 of chapter 3", "in chapter 3, there is no sentence 9: that part has 4 sentences"),
        ("the fifth mention of Nora", "there is no match 5 of “Nora”: the document has 3 matches"),
        ("the sentence after \"lost since\"", "there is no next sentence: the document has 18 sentences"),
        (
            "from \"herring\" to \"storm\"",
            "the first match of “herring” comes after the first match of “storm”",
        ),
    ] {
        assert_eq!(refusal(request), wanted);
    }
    assert_eq!(ask("the third paragraph of each chapter").note.unwrap(), "Only 1 of the 3 parts have that.");
}

#[test]
fn a_reading_that_finds_nothing_says_what_the_other_would_find() {
    let note = |request| ask(request).note.unwrap();
    assert!(
        note("find \"Nora in chapter 2\"")
            .ends_with("every match of “Nora” in chapter 2, which finds 1 match.")
    );
    assert_eq!(
        note("find herring in chapter 1"),
        "No match for “herring” in chapter 1. In quotes, “herring in chapter 1” is searched for as one phrase, \
         which finds nothing either."
    );
    let error = refusal("find Nora in chapter 9");
    assert!(error.starts_with("there is no section “chapter 9”") && error.ends_with("has no match either."));

    let document =
        Document::new("CHAPTER 1\n\nNo.\n\nCHAPTER 2\n\nA man in the background. See Hale in chapter 1.");
    let answer = document.quote("find Hale in chapter 1", None).unwrap();
    assert!(answer.passages.is_empty() && answer.note.unwrap().ends_with("which finds 1 match."));
    let answer = document.quote("search for man in the background", None).unwrap();
    assert_eq!(texts(&answer), ["A man in the background."]);
    assert!(answer.note.unwrap().contains("no such part"));
}

#[test]
fn matches_can_be_stepped_through() {
    let (document, mut cursor) = (Document::new(HARBOUR), None);
    for (request, line) in [("next", 6), ("next", 13), ("next", 24), ("previous", 13)] {
        let answer = document.quote(&format!("the {request} mention of Nora"), cursor.as_deref()).unwrap();
        assert_eq!(answer.passages[0].line, line);
        cursor = answer.cursor;
    }
    let ask = |request| document.quote(request, cursor.as_deref());
    assert!(matches!(ask("the next mention of tide"), Err(Error::NoFurtherMatch { .. })));
    assert_eq!(texts(&ask("the last word of this chapter").unwrap()), ["dropped."]);
}

#[test]
fn a_misquotation_gets_the_nearest_passages_and_the_words_that_differ() {
    for (request, nearest, differences) in [
        (
            "find \"Nora scaled the tower alone\"",
            "Nora climbed the tower alone.",
            &[("scaled", "climbed")][..],
        ),
        (
            "verify \"He kept it for forty years\"",
            "He had kept it for thirty years.",
            &[("", "had"), ("forty", "thirty")],
        ),
        ("verify \"Mind the stairs he said\"", "\"Mind the stairs,\" he said.", &[("", ",\"")]),
        ("verify \"It listed forty boats\"", "It listed forty ships.", &[("boats", "ships")]),
        ("verify \"Then the wind had dropped\"", "By dawn the wind had dropped.", &[("Then", "dawn")]),
    ] {
        let answer = ask(request);
        assert_eq!((answer.matches, answer.passages.len()), (Some(0), 0));
        assert!(answer.note.unwrap().contains("not exact"));
        let near = &answer.nearest[0];
        assert_eq!(near.passage.text, nearest);
        assert_eq!(
            near.differences.iter().map(|it| (&*it.quoted, &*it.found)).collect::<Vec<_>>(),
            differences
        );
    }
    for request in ["verify \"The ship sank at night\"", "verify \"Nora scaled the tower\" in chapter 1"] {
        assert_eq!(ask(request).nearest, [], "{request}");
    }
    assert_eq!(ask("verify \"The lamp had gone out\"").note.unwrap(), "The quotation is exact.");
    assert!(ask("verify \"the LAMP had gone out\"").note.unwrap().contains("the case or the marks differ"));
    let japanese = Document::new("朝だ。山路を登りながら、こう考えた。")
        .quote("verify \"山道を登りながら\"", None)
        .unwrap();
    assert_eq!(japanese.nearest[0].differences[0].found, "路");
}

#[test]
fn the_nearest_passage_is_found_among_many_that_are_less_near() {
    let mut text: String =
        (0..3_000).map(|n| format!("The keeper counted {n} boats in the harbour. ")).collect();
    text.insert_str(text.find("The keeper counted 2000").unwrap(), "The keeper counted nine boats at dawn. ");
    let answer =
        Document::new(&text).quote("verify \"The keeper counted nine ships at dawn\"", None).unwrap();
    assert_eq!(answer.nearest[0].passage.text, "The keeper counted nine boats at dawn.");
}

#[test]
fn several_stretches_come_in_pages_and_in_the_documents_order() {
    let document = Document::new(HARBOUR).with_page_size(NonZeroUsize::new(30).unwrap());
    let request = "the last sentence, sentence 3 and the first word";
    let (mut pages, mut cursor) = (Vec::new(), None);
    for more in [true, true, false] {
        let page = document.quote(request, cursor.as_deref()).unwrap();
        assert_eq!(page.more, more);
        pages.push(texts(&page).concat());
        cursor = page.cursor;
    }
    assert_eq!(pages, ["THE", "The tide was out.", "Nobody has been lost since."]);
}

#[test]
fn an_outline_gives_each_sections_depth_line_and_words() {
    let text = "# Guide\n\nHi.\n\n## Use\n\nRun it.\n\n# Index\n";
    let parsed = seams_text::Document::parse(text, seams_text::Format::Markdown).unwrap();
    let document = Document::from(&parsed);
    let outline = document.outline().unwrap();
    let entries: Vec<_> =
        outline.iter().map(|it| (it.number, &*it.title, it.depth, it.line, it.words)).collect();
    assert_eq!(entries, [(1, "Guide", 1, 1, 5), (2, "Use", 2, 5, 3), (3, "Index", 1, 9, 1)]);
    let second = Query::Sections { kind: "heading".into(), from: 2, to: 2 };
    assert_eq!(texts(&document.answer(&second, None).unwrap()), ["Use\n\nRun it."]);
}

#[test]
fn each_limit_is_an_error_that_says_what_to_do() {
    let many = Query::Several { queries: vec![Query::Full; 100] };
    assert_eq!(Document::new("").answer(&many, None), Err(Error::TooManyParts));
    let text = "a ".repeat(50_001);
    assert_eq!(
        Document::new(&text).quote("the word after every mention of \"a\"", None),
        Err(Error::TooManyPassages)
    );
    assert!("line 1 of chapter 2 and ".repeat(80).parse::<Query>().is_err());
}
