//! Pins the text of each diagnostic. The cases for a code are in `tests/diagnostics/CODE.txt`.
//!
//! A case starts with `=== title`, and changes the small spec unless its title ends in `(whole)`.

use std::{fs, io};

use seams_spec::fault::Code;

use crate::oracle::confirm_witnesses;
use crate::{SMALL, analyse, small_with};

fn cases(code: Code) -> Vec<(String, String)> {
    let file = fs::read_to_string(format!("tests/diagnostics/{}.txt", code.word())).unwrap();
    let cases = file.split("=== ").skip(1).map(|case| {
        let (title, body) = case.split_once('\n').unwrap();
        (title.into(), if title.ends_with("(whole)") { body.into() } else { small_with(body) })
    });
    cases.collect()
}

/// Windows has its own words for a missing file, and its own way to join a path.
fn as_on_unix(shown: &str) -> String {
    let missing = io::Error::from_raw_os_error(2).to_string();
    shown.replace(&missing, "No such file or directory (os error 2)").replace("specs\\", "specs/")
}

/// The lines of `prose` move whenever it gains a word.
fn less_moving_numbers(shown: &str) -> String {
    let line = |line: &str| {
        let is_numbered =
            line.contains("prose.toml") || line.split_once(" | ").is_some_and(|(it, _)| it.trim().len() == 3);
        let mut head = line.split_inclusive(" | ");
        let first = head.next().unwrap_or_default();
        if is_numbered {
            first.replace(char::is_numeric, "N") + &head.collect::<String>()
        } else {
            line.into()
        }
    };
    shown.lines().map(line).collect::<Vec<_>>().join("\n")
}

#[test]
fn each_code_reads_as_it_did() {
    for &code in Code::ALL {
        let shown = cases(code).into_iter().map(|(title, text)| {
            let analysis = analyse(&text).strictly();
            let shown = if code.is_warning() { analysis.doubts() } else { analysis.faults.clone() };
            assert!(shown.codes().any(|word| word == code.word()), "{title}{shown:?}");
            confirm_witnesses(&analysis);
            format!("=== {title}\n{}\n\n", less_moving_numbers(&shown.to_string()))
        });
        let shown = as_on_unix(&shown.collect::<String>());
        insta::with_settings!({ snapshot_path => "../diagnostics", prepend_module_to_snapshot => false }, {
            insta::assert_snapshot!(code.word(), shown, "diagnostics");
        });
    }
}

#[test]
fn a_byte_order_mark_and_crlf_change_no_diagnostic() {
    for (title, text) in Code::ALL.iter().flat_map(|&code| cases(code)) {
        let places = |text: &str| {
            let faults = analyse(text).faults;
            let each = faults.list.iter().map(|fault| {
                let starts = fault
                    .labels
                    .iter()
                    .map(|(span, _)| faults.sources[span.source.index()].place(span.start));
                (fault.code, fault.message.clone(), starts.collect::<Vec<_>>())
            });
            each.collect::<Vec<_>>()
        };
        assert_eq!(places(&format!("\u{FEFF}{}", text.replace('\n', "\r\n"))), places(&text), "{title}");
    }
}

#[test]
fn no_control_character_of_a_spec_reaches_the_terminal() {
    let cases =
        [r#"kinds.stop = "\u001B[2J""#, r#"remove.rules = "\u001B[2J\u009B""#, "# \u{1B}[2J\nx = \u{7}"];
    for changes in cases.into_iter().chain([r#"words.title = "\u001B[2Jx.""#]) {
        let shown = analyse(&small_with(changes)).faults.to_string();
        assert!(shown.starts_with("error["), "{changes}");
        assert!(!shown.contains(|char: char| char.is_control() && char != '\n'), "{shown:?}");
    }
}

#[test]
fn the_small_spec_has_no_fault() {
    analyse(SMALL).into_spec().unwrap();
}

#[test]
fn the_manual_explains_each_code() {
    let manual = fs::read_to_string("../docs/spec.md").unwrap();
    let table = manual.lines().skip_while(|line| !line.starts_with("| Code |")).skip(2);
    let codes = table.map_while(|row| row.split('`').nth(1));
    assert_eq!(codes.collect::<Vec<_>>(), Code::ALL.iter().map(|code| code.word()).collect::<Vec<_>>());
}
