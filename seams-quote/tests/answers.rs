//! What each kind of request gives from small documents.

use std::num::NonZeroUsize;

use seams::Paragraphs;
use seams_quote::{Document, EXAMPLES, Error, Query, Unit};
use seams_text::Format;

const STORY: &str = "\u{feff}The tide was out. Dr. Lee walked\r\nto the harbour.\r\n\r\n\
    “Don’t wait — go!” she said. The TIDE\r\nturned.\r\n\r\nNight fell on the tideline.\r\n";

const MARKDOWN: &str = "---\ntitle: Guide\n---\n# Guide\n\nHello.\n\n## Getting Started\n\nRun it.\n\n\
    ```sh\n# Usage\n```\n\n### On Linux ###\n\n1. Unpack\n\nUsage\n-----\n\nUse it.\n\n## Results and Notes\n\nGood.\n";

const PAPER: &str = "On Tides\n\nAbstract: We study tides.\n\n1. Introduction\nTides rise.\n\n2 Methodology\n\n\
    We measured.\n\n2.1 Data Collection\n\nWith a stick.\n\nSection 3 shows more.\n\n3. CONCLUSIONS\n\nThey fall.\n\n\
    References\n\nNone.\n\nAppendix C: Tables\n\nEmpty.";

const PARTS: &str = "PART 1\n\nI\n\nOne.\n\nII\n\nTwo.\n\nPART 2\n\nI\n\nThree.\n\nII\n\nFour.";

fn novel() -> String {
    let prose = "It rained. ".repeat(30);
    format!(
        "CONTENTS\n\nCHAPTER I. Out\nCHAPTER II. Back\n\nChapter 21\n\nPREFACE\n\n{prose}Sorry.\n\nBOOK THE FIRST\n\n\
         CHAPTER I. Out\n\n{prose}\n\nChapter 2 was lost.\n\nPart I kept.\n\nCHAPTER II\n\nThe Way Back\n\n{prose}Home.\n\n\
         BOOK II\n\nChapter Twenty-One\n\nConclusion\n\n{prose}Done.\n\nEpilogue\n\nLater."
    )
}

fn quoted(text: &str, request: &str) -> Vec<String> {
    let markdown = text.contains("# ").then(|| seams_text::Document::parse(text, Format::Markdown).unwrap());
    let document = markdown.as_ref().map_or(Document::new(text), Document::from);
    let answer = document.quote(request, None).unwrap_or_else(|error| panic!("{request}: {error}"));
    answer.passages.iter().map(|passage| passage.text.to_string()).collect()
}

fn note(text: &str, request: &str) -> String {
    Document::new(text).quote(request, None).unwrap().note.unwrap_or_default()
}

#[test]
fn positions_give_the_exact_words() {
    for (request, wanted) in [
        ("first word", "The"),
        ("words 7 to 8", "walked\r\nto"),
        ("line 1", "The tide was out. Dr. Lee walked"),
        ("line 3", ""),
        ("last line", "Night fell on the tideline."),
        ("second sentence", "Dr. Lee walked\r\nto the harbour."),
        ("the middle sentence", "“Don’t wait — go!” she said."),
        ("the last two sentences", "The TIDE\r\nturned.\r\n\r\nNight fell on the tideline."),
        ("how does it start", "The tide was out. Dr. Lee walked\r\nto the harbour."),
        ("everything after paragraph 2", "Night fell on the tideline."),
        ("the whole thing", STORY),
    ] {
        assert_eq!(quoted(STORY, request), [wanted], "{request}");
    }
}

#[test]
fn a_line_can_be_a_paragraph() {
    let document = Document::new(STORY).with_paragraphs(Paragraphs::Line);
    assert_eq!(document.quote("paragraph 2", None).unwrap().passages[0].text, "to the harbour.");
    assert_eq!(document.quote("sentence 3", None).unwrap().passages[0].text, "to the harbour.");
}

#[test]
fn statistics_count_each_unit() {
    let stats = Document::new(STORY).quote("stats", None).unwrap().stats.unwrap();
    assert_eq!((stats.words, stats.lines, stats.sentences, stats.paragraphs), (24, 7, 5, 3));
    assert_eq!((stats.bytes, stats.characters), (STORY.len(), STORY.chars().count() - 1));
}

#[test]
fn a_number_out_of_range_says_how_many_there_are() {
    for (text, request, wanted) in [
        (STORY, "line 8", "there is no line 8: the document has 7 lines"),
        (STORY, "line 0", "lines are numbered from 1, and the document has 7 lines"),
        (STORY, "everything after paragraph 3", "there is no paragraph 4: the document has 3 paragraphs"),
        (
            STORY,
            "ninth sentence from the end",
            "there is no sentence 9 from the end: the document has 5 sentences",
        ),
        ("Hi", "word 2", "there is no word 2: the document has 1 word"),
        ("", "the middle", "there is no paragraph 1: the document has 0 paragraphs"),
    ] {
        assert_eq!(Document::new(text).quote(request, None).unwrap_err().to_string(), wanted);
    }
    assert_eq!(quoted(STORY, "paragraphs 3 to 9"), ["Night fell on the tideline."]);
    assert_eq!(note(STORY, "last nine paragraphs"), "The document has only 3 paragraphs.");
}

#[test]
fn a_query_that_makes_no_sense_is_an_error() {
    let error = |query| Document::new(STORY).answer(&query, None).unwrap_err();
    assert!(matches!(error(Query::Slice { unit: Unit::Line, from: 5, to: 2 }), Error::Backwards { .. }));
    assert!(matches!(
        error(Query::Slice { unit: Unit::Line, from: i64::MAX, to: i64::MIN }),
        Error::OutOfRange { .. }
    ));
    assert_eq!(error(Query::Step { unit: Unit::Line, by: 0 }), Error::ZeroStep);
    assert_eq!(error(Query::Step { unit: Unit::Line, by: i64::MIN }), Error::NoCursor);
    assert_eq!(error(Query::Search { text: " \n".into(), all: true }), Error::BadPhrase);
    assert!(matches!(error(Query::Section { name: String::new() }), Error::NoSuchSection { .. }));
}

#[test]
fn a_search_ignores_case_wraps_and_the_shape_of_marks() {
    for (text, request, wanted) in [
        (STORY, "find \"WALKED to\"", "Dr. Lee walked\r\nto the harbour."),
        (STORY, "find 'don't wait -- go!\"'", "“Don’t wait — go!” she said."),
        (STORY, "find \"out. Dr\"", "The tide was out. Dr. Lee walked\r\nto the harbour."),
        ("Ja. Die Straße. Nein.", "find STRASSE", "Die Straße."),
        ("Ναι. Η οδός. Όχι.", "find ΟΔΌΣ", "Η οδός."),
        ("Non. Un cafe\u{301} noir.", "find CAFÉ", "Un cafe\u{301} noir."),
        ("Non. Un café noir.", "find cafe\u{301}", "Un café noir."),
        ("Un cafe\u{301}. A cafe.", "find cafe", "A cafe."),
        ("No. Vie\u{302}\u{323}t Nam.", "find việt", "Vie\u{302}\u{323}t Nam."),
        ("\u{1112}\u{1161}\u{11ab}.", "find 한", "\u{1112}\u{1161}\u{11ab}."),
        ("It's here. Not there.", "find “it’s”", "It's here."),
    ] {
        assert_eq!(quoted(text, request), [wanted], "{request}");
    }
}

#[test]
fn a_search_runs_over_a_broken_word_and_a_page_break() {
    let text = "We saw the well-\nknown har-\nbour and we\n\n1\n\n\u{C}went to the harbour. A har— bour, a har-- bour.";
    for (phrase, matches) in [
        ("harbour", 2),
        ("har-bour", 1),
        ("har- bour", 3),
        ("well-known harbour", 1),
        ("we went", 1),
        ("-bour x", 0),
    ] {
        let answer = Document::new(text).quote(&format!("find all \"{phrase}\""), None).unwrap();
        assert_eq!(answer.matches, Some(matches), "{phrase}");
    }
}

#[test]
fn markup_counts_only_where_the_phrase_has_some() {
    let text = "I _must_ know.\n\n> A **bold** and\n> `plain` line.\n\nUse snake_case. Not snakecase.";
    assert_eq!(quoted(text, "find \"I must know\""), ["I _must_ know."]);
    assert_eq!(quoted(text, "find \"a bold and plain line\""), ["> A **bold** and\n> `plain` line."]);
    assert_eq!(quoted(text, "every mention of snake_case"), ["Use snake_case."]);
}

#[test]
fn a_search_gives_the_count_and_each_line() {
    let found = |request| {
        let answer = Document::new(STORY).quote(request, None).unwrap();
        (
            answer.matches,
            answer.passages.iter().map(|passage| (passage.line, passage.end_line)).collect::<Vec<_>>(),
        )
    };
    assert_eq!(found("find tide"), (Some(3), vec![(1, 1)]));
    assert_eq!(found("every mention of tide"), (Some(3), vec![(1, 1), (4, 5), (7, 7)]));
    assert_eq!(found("is whale mentioned"), (Some(0), vec![]));
    assert_eq!(note(STORY, "is whale mentioned"), "No match for “whale”.");
    assert_eq!(note(STORY, "find \"the night\""), "No match for “the night”, but “night” does occur.");
}

#[test]
fn steps_go_from_the_cursor() {
    let document = Document::new(STORY);
    let mut cursor = None;
    for (request, wanted) in [
        ("next sentence", "The tide was out."),
        ("next two words", "Dr. Lee"),
        ("next line", "to the harbour."),
        ("next line", ""),
        ("next line", "“Don’t wait — go!” she said. The TIDE"),
        ("next paragraph", "Night fell on the tideline."),
        ("previous sentence", "The TIDE\r\nturned."),
        ("previous paragraph", "The tide was out. Dr. Lee walked\r\nto the harbour."),
    ] {
        let answer = document.quote(request, cursor.as_deref()).unwrap();
        assert_eq!(answer.passages[0].text, wanted, "{request}");
        cursor = document.quote("stats", answer.cursor.as_deref()).unwrap().cursor;
    }
    assert!(matches!(document.quote("previous word", cursor.as_deref()), Err(Error::BeforeTheStart { .. })));
    let end = document.quote("last word", None).unwrap().cursor;
    assert!(matches!(document.quote("next word", end.as_deref()), Err(Error::PastTheEnd { .. })));
}

#[test]
fn going_on_from_a_page_loses_nothing() {
    let document =
        Document::new("One two three four.\n\nFive.").with_page_size(NonZeroUsize::new(15).unwrap());
    let page = document.quote("read it all", None).unwrap();
    assert_eq!((&*page.passages[0].text, page.more), ("One two three ", true));
    assert_eq!(document.quote("keep going", page.cursor.as_deref()).unwrap().passages[0].text, "four.");
}

#[test]
fn a_page_may_end_between_the_sentences_of_one_match() {
    let document = Document::new("Go home. It rains.").with_page_size(NonZeroUsize::new(8).unwrap());
    let page = |cursor| document.quote("every mention of \"home. It\"", cursor).unwrap();
    let first = page(None);
    assert_eq!(first.passages[0].text, "Go home.");
    assert_eq!(page(first.cursor.as_deref()).passages[0].start, first.passages[0].end);
}

#[test]
fn a_cursor_holds_only_for_its_own_text() {
    let cursor = Document::new(STORY).quote("line 1", None).unwrap().cursor.unwrap();
    let changed = STORY.replace("Night", "Light");
    assert_eq!(Document::new(&changed).quote("next line", Some(&cursor)), Err(Error::StaleCursor));
    assert_eq!(Document::new("").quote("next line", Some(&cursor)), Err(Error::StaleCursor));
    assert_eq!(Document::new(STORY).quote("next line", Some("line 1")), Err(Error::BadCursor));
}

#[test]
fn a_section_runs_from_its_heading_to_the_next_of_its_rank() {
    let novel = novel();
    for (text, request, begins, ends) in [
        (MARKDOWN, "the getting started section", "Getting", "1. Unpack"),
        (MARKDOWN, "the section called on linux", "On Linux", "1. Unpack"),
        (MARKDOWN, "the usage section", "Usage\n---", "Use it."),
        (MARKDOWN, "the results", "Results and", "Good."),
        (MARKDOWN, "the second section", "Usage\n---", "Use it."),
        (PAPER, "the abstract", "Abstract: We", "study tides."),
        (PAPER, "the intro", "1. Introduction", "Tides rise."),
        (PAPER, "the methods", "2 Methodology", "shows more."),
        (PAPER, "section 2.1", "2.1 Data", "shows more."),
        (PAPER, "section 3", "3. CONCLUSIONS", "They fall."),
        (PAPER, "the conclusion", "3. CONCLUSIONS", "They fall."),
        (PAPER, "the bibliography", "References", "None."),
        (PAPER, "appendix c", "Appendix C", "Empty."),
        (&novel, "the preface", "PREFACE", "Sorry."),
        (&novel, "chapter one", "CHAPTER I. Out\n\nIt rained", "Part I kept."),
        (&novel, "chapter 2", "CHAPTER II\n\nThe Way", "Home."),
        (&novel, "the chapter called out", "CHAPTER I. Out\n\nIt rained", "Part I kept."),
        (&novel, "the chapter called the way back", "CHAPTER II\n\nThe Way", "Home."),
        ("CHAPTER TWENTY\n\nOne Day\n\nIt came.", "chapter 20", "CHAPTER TWENTY", "It came."),
        ("## [1.1.0] - May\n\nNew.\n\n## [1.0.0]\n\nOld.", "section 1.1.0", "[1.1.0]", "New."),
        ("# Usage\n\n<!--\n# Old\n-->\nUse it.\n\n# More", "the usage section", "Usage", "Use it."),
        (&novel, "chapter XXI", "Chapter Twenty-One", "Done."),
        (&novel, "the last chapter", "Chapter Twenty-One", "Done."),
        (&novel, "book one", "BOOK THE FIRST", "Home."),
        ("I.\n\nOne.\n\nII.\n\nTwo.\n\nIII.\n\nThree.", "chapter 2", "II.", "Two."),
        (PARTS, "chapter 1 of part 2", "I\n\nThree", "Three."),
        (PARTS, "part two, chapter two", "II\n\nFour", "Four."),
        (PARTS, "part 1 chapter 2", "II\n\nTwo", "Two."),
        (PARTS, "the last chapter", "II\n\nFour", "Four."),
        ("Chapter 1\n\nOne.\n\n~~~\n\nChapter 2\n\nTwo.", "chapter 2", "Chapter 2", "Two."),
        ("Chapter 1\nOne.\nChapter 2\nTwo.\nChapter 3\nThree.", "chapter 2", "Chapter 2", "Two."),
    ] {
        let section = &quoted(text, request)[0];
        assert!(section.starts_with(begins) && section.ends_with(ends), "{request}: {section:?}");
    }
}

#[test]
fn chapters_can_be_stepped_through() {
    let novel = novel();
    let document = Document::new(&novel);
    let second = document.quote("chapter 2", None).unwrap().cursor;
    let begins =
        |request| document.quote(request, second.as_deref()).unwrap().passages[0].text[..10].to_owned();
    assert_eq!([begins("previous chapter"), begins("next chapter")], ["CHAPTER I.", "Chapter Tw"]);
}

#[test]
fn an_unknown_section_gives_a_listing() {
    let markdown = seams_text::Document::parse(MARKDOWN, Format::Markdown).unwrap();
    assert_eq!(
        Document::from(&markdown).quote("the methods", None).unwrap_err().to_string(),
        "there is no section “methods”. The headings are:\n  Guide\n  Getting Started\n  On Linux\n  Usage\n  Results and Notes"
    );
    assert_eq!(quoted(PAPER, "list the sections").len(), 7);
}

#[test]
fn the_first_and_last_paragraphs_stand_in_for_missing_sections() {
    assert_eq!(quoted(STORY, "the introduction"), quoted(STORY, "first paragraph"));
    assert_eq!(quoted(STORY, "the conclusion"), quoted(STORY, "last paragraph"));
    assert_eq!(note(STORY, "the conclusion"), "No section has that name, so this is the last paragraph.");
}

#[test]
fn every_example_has_an_answer() {
    let text =
        novel().replacen("Chapter 2 was lost.", "\"The tide was out at the harbour,\" said Nora.", 1) + STORY;
    for example in EXAMPLES {
        let answer = Document::new(&text).quote(example, None).unwrap();
        assert!(!answer.passages.is_empty() || answer.stats.is_some(), "{example}");
    }
}

#[test]
fn sentences_deep_in_a_long_text_are_found_by_number_and_by_step() {
    let text: String =
        (1..=20_000).map(|n| format!("This is {n} of them.{}", ["\n\n", " "][n % 2])).collect();
    let document = Document::new(&text);
    for n in (2..20_000).step_by(3_001) {
        let answer = document.quote(&format!("sentence {n}"), None).unwrap();
        assert_eq!(answer.passages[0].text, format!("This is {n} of them."));
        let previous = document.quote("previous sentence", answer.cursor.as_deref()).unwrap();
        assert_eq!(previous.passages[0].text, format!("This is {} of them.", n - 1));
    }
}
