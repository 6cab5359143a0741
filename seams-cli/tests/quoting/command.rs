//! `seams quote`.

use serde_json::{Value, json};

use crate::{STORY, folder, gzip, seams};

/// The exit code, standard output and standard error of quoting from a file with these bytes.
fn run(bytes: &[u8], arguments: &[&str]) -> (i32, String, String) {
    let output = seams(&folder(&[("a.txt", bytes)])).arg("quote").args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn answer(bytes: &[u8], request: &str) -> Value {
    serde_json::from_str(&run(bytes, &["a.txt", request, "--format", "json"]).1).unwrap()
}

fn cursor(stderr: &str) -> &str {
    stderr.split([' ', ',', '\n']).find(|word| word.starts_with("1-")).unwrap()
}

#[test]
fn standard_output_holds_the_answer_alone() {
    for (arguments, wanted) in [
        (&["a.txt", "read me the third sentence"][..], "Zoë walked\nto the harbour.\n"),
        (&["a.txt", "line", "4"], "to the harbour.\n"),
        (&["a.txt", "the whole text"], STORY),
        (
            &["a.txt", "all mentions of TIDE"],
            "line 3: The tide was out.\nline 8: The tide turned.\n2 matches\n",
        ),
        (&["a.txt", "find whale"], "No match for “whale”.\n"),
        (&["a.txt", "find wait", "--spec", "english-fine"], "line 8: “Wait!\n1 match\n"),
        (&["a.txt", "paragraph 3", "--paragraphs", "line"], "to the harbour.\n"),
        (&["a.txt", "--query", r#"{"mode": "slice", "unit": "word", "from": -1, "to": -1}"#], "turned.\n"),
        (
            &["a.txt", "stats"],
            "words: 20\nlines: 8\nsentences: 6\nparagraphs: 4\nheadings: 2\nchapters: 2\ncharacters: 110\nbytes: 115\n",
        ),
        (&["--parse", "lines 5 to 10"], "{\"mode\":\"slice\",\"unit\":\"line\",\"from\":5,\"to\":10}\n"),
        (&["--parse", "hello"], "{\"mode\":\"none\"}\n"),
    ] {
        let (code, stdout, _) = run(STORY.as_bytes(), arguments);
        assert_eq!((code, stdout.as_str()), (0, wanted), "{arguments:?}");
    }
}

#[test]
fn a_failure_says_why_and_prints_nothing_of_the_document() {
    for (arguments, wanted_code, wanted) in [
        (&["a.txt", "summarise it"][..], 1, "lines 5 to 10"),
        (&["a.txt", "line 99"], 1, "a.txt: there is no line 99: the document has 8 lines"),
        (&["a.txt", "chapter 3"], 1, "CHAPTER I\n  CHAPTER II"),
        (&["a.txt", "next line", "--cursor", "1-0-0-0"], 1, "stale"),
        (&["b.txt", "line 1"], 1, "b.txt"),
        (&["a.txt"], 2, "<REQUEST>"),
        (&["a.txt", "--query", "{}"], 2, "mode"),
    ] {
        let (code, stdout, stderr) = run(STORY.as_bytes(), arguments);
        assert_eq!((code, stdout.as_str()), (wanted_code, ""), "{arguments:?}");
        assert!(stderr.contains(wanted), "{arguments:?}: {stderr}");
    }
    assert_eq!(answer(STORY.as_bytes(), "hello")["query"], json!({"mode": "none"}));
}

#[test]
fn files_give_the_same_passage_however_they_are_saved() {
    let utf16: Vec<_> = format!("\u{feff}{STORY}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows = encoding_rs::WINDOWS_1252.encode(STORY).0.into_owned();
    let wanted = json!([{"text": "Zoë walked\nto the harbour.", "start": 29, "end": 56, "line": 3, "end_line": 4,
        "headings": ["CHAPTER I"]}]);
    for bytes in [STORY.into(), utf16, windows, gzip(STORY.as_bytes())] {
        assert_eq!(answer(&bytes, "find zoë")["passages"], wanted);
    }
}

#[test]
fn text_that_is_not_for_a_terminal_comes_whole() {
    let text = "The tide was out.\n".repeat(1000);
    assert_eq!(run(text.as_bytes(), &["a.txt", "read the whole thing"]).1, text);
    assert_eq!(answer(text.as_bytes(), "read the whole thing")["more"], true);
}

#[test]
fn a_stray_byte_shifts_no_offset() {
    let bytes = [b"a\xffb ", STORY.as_bytes()].concat();
    let passage = &answer(&bytes, "first two words")["passages"][0];
    assert_eq!((&passage["text"], &passage["end"]), (&json!("a\u{fffd}b CHAPTER"), &json!(11)));
}

#[test]
fn pages_join_up() {
    let arguments = ["a.txt", "read it all", "--page-size", "20"];
    let (_, mut text, mut stderr) = run(STORY.as_bytes(), &arguments);
    assert!(text.len() <= 20);
    while stderr.starts_with("more") {
        let (_, page, next) =
            run(STORY.as_bytes(), &[&arguments[..], &["--cursor", cursor(&stderr)]].concat());
        (text, stderr) = (text + &page, next);
    }
    assert_eq!(text, STORY);
}

#[test]
fn a_step_goes_from_the_printed_cursor() {
    let (_, _, stderr) = run(STORY.as_bytes(), &["a.txt", "line 3"]);
    assert_eq!(
        run(STORY.as_bytes(), &["a.txt", "next line", "--cursor", cursor(&stderr)]).1,
        "to the harbour.\n"
    );
}

#[test]
fn an_answer_says_how_it_was_understood_and_marks_what_is_not_exact() {
    let (code, stdout, stderr) = run(STORY.as_bytes(), &["a.txt", "verify \"Zoë ran to the harbour\""]);
    assert!(code == 0 && stdout.starts_with("No match for") && !stdout.contains("walked"));
    assert_eq!(
        stderr,
        "not exact, line 3: \"Zoë walked to the harbour.\"\n  the text has “walked”, not “ran”\n\
         understood as: a check of the quotation “Zoë ran to the harbour”\n"
    );
    assert_eq!(answer(STORY.as_bytes(), "word 99 of line 1")["understood"], "word 99 of the first line");
}

#[test]
fn no_message_passes_on_a_files_terminal_escapes() {
    let text = "CHAPTER 1. Red \x1b[31m\u{9b}2J \u{202e}\n\nThe tide \x1b]0;x\x07 was out at dawn today.";
    for request in ["chapter 9", "verify \"The tide was out at dawn today\"", "find \"\x1b[1m\""] {
        let (_, stdout, stderr) = run(text.as_bytes(), &["a.txt", request]);
        let said = stdout + &stderr;
        assert!(said.contains("\\u{1b}"), "{said}");
        assert!(!said.contains(|c: char| c.is_control() && c != '\n' || c == '\u{202e}'), "{said:?}");
    }
}

#[test]
fn json_has_every_notice_in_its_note_even_when_there_is_no_answer() {
    let windows = encoding_rs::WINDOWS_1252.encode(STORY).0;
    for request in ["line 1", "line 99"] {
        assert!(answer(&windows, request)["note"].as_str().unwrap().contains("read as windows-1252"));
    }
}
