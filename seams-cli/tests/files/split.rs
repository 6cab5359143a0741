//! `seams split`: formats, order, threads and pipes.

use std::io::{BufRead, BufReader, Write};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use serde_json::json;

use crate::sandbox::{Run, Sandbox, json_rows, not_found, prose};

const TEXT: &str = "\u{FEFF}\n\n\"Go,\" she\nbegged.  He\u{A0}left.\n\n\t=1+1 is 2.\n";

#[test]
fn text_is_a_sentence_a_line() {
    let expected = "\"Go,\" she begged.\nHe left.\n=1+1 is 2.\n";
    assert_eq!(Sandbox::new().pipe("split", TEXT).clean(), expected);
}

#[test]
fn tsv_has_trimmed_spans() {
    let expected = "0\t\"Go,\" she begged.\t(3,1,4,8)\n1\tHe left.\t(4,10,4,18)\n2\t=1+1 is 2.\t(6,2,6,12)\n";
    assert_eq!(Sandbox::new().pipe("split --format tsv", TEXT).clean(), expected);
}

#[test]
fn jsonl_has_exact_text_places_and_dialog() {
    let output = Sandbox::new().write("a.txt", TEXT).run("split --format jsonl a.txt").clean();
    let rows = json_rows(&output);
    let first = json!({
        "path": "a.txt", "index": 0, "start": 5, "end": 22, "line": 3, "column": 1, "paragraph": 0,
        "text": "\"Go,\" she\nbegged.",
        "dialog": [{"start": 5, "end": 10, "pair": "double", "role": "speech", "continues": false}],
    });
    assert_eq!(rows[0], first);
    assert_eq!(rows.iter().map(|row| &row["paragraph"]).collect::<Vec<_>>(), [0, 0, 1]);
}

#[test]
fn csv_is_quoted_and_holds_no_formula() {
    let output = Sandbox::new().write("@a", TEXT).run("split --format csv @a").clean();
    let expected = [
        "\u{FEFF}path,index,start,end,line,column,paragraph,text\r\n",
        "\"'@a\",0,5,22,3,1,0,\"\"\"Go,\"\" she begged.\"\r\n",
        "\"'@a\",1,24,33,4,10,0,\"He left.\"\r\n",
        "\"'@a\",2,36,46,6,2,1,\"'=1+1 is 2.\"\r\n",
    ];
    assert_eq!(output, expected.concat());
}

#[test]
fn count_is_the_total_and_blank_input_has_none() {
    let sandbox = Sandbox::new();
    sandbox.write("a", TEXT).write("b", " \n\n").write("c", "");
    assert_eq!(sandbox.run("split --count a b c a").clean(), "6\n");
    assert_eq!(sandbox.run("split b c -").clean(), "");
}

#[test]
fn a_spec_is_a_name_or_a_file() {
    let (sandbox, text) = (Sandbox::new(), prose(1, 5000));
    sandbox.write("mine.toml", "format = 1\nextends = \"classic\"\n").write("bad.toml", "format = ");
    let by_name = sandbox.pipe("split --spec classic", &text).clean();
    assert_eq!(sandbox.pipe("split --spec mine.toml", &text).clean(), by_name);
    let malformed = sandbox.run("split --spec bad.toml");
    assert!(malformed.stderr.contains("bad.toml:1"), "{}", malformed.stderr);
    assert_eq!(malformed.says(1, &["error"]), "");
}

#[test]
fn a_paragraph_a_line_is_known_by_its_look() {
    let text = format!("A Title\n{}", format!("{}ended.\n", "It ".repeat(40)).repeat(3));
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.write("a", &text).run("split --count --paragraphs blank a").clean(), "3\n");
    let rows = json_rows(&sandbox.run("split --format jsonl a").clean());
    assert_eq!(rows.iter().map(|row| &row["paragraph"]).collect::<Vec<_>>(), [0, 1, 2, 3]);
}

#[test]
fn folders_come_in_order_and_a_bad_file_stops_nothing() {
    let sandbox = Sandbox::new();
    let mut expected = String::new();
    for number in 10..70 {
        sandbox.write(format!("d/{}/{number}.md", number / 10), format!("File {number}."));
        expected += &format!("File {number}.\n");
    }
    sandbox.write("d/3/33.pdf", "%PDF-1.7");
    sandbox.write("d/a_seams2.txt", "0\tNo.\t(1,1,1,4)\n");
    for jobs in [1, 5] {
        let run = sandbox.run(&format!("split -j {jobs} missing d"));
        assert_eq!(run.says(1, &[&not_found("missing"), "33.pdf"]), expected);
    }
    assert_eq!(sandbox.run("split d --glob *.md").clean(), expected);
    assert_eq!(sandbox.run("split d --glob 2/*5.md").clean(), "File 25.\n");
    assert_eq!(sandbox.run("split d --glob ./2/*5.md").clean(), "File 25.\n");
    sandbox.run("split d --glob *.rst").says(1, &["'*.rst'"]);
}

#[test]
fn a_large_file_gives_the_same_rows_on_any_number_of_threads() {
    let mut text = format!("\u{FEFF}\n\n{}", prose(2, 4_300_000)).into_bytes();
    text[2_500_000] = 0xFF;
    let sandbox = Sandbox::new();
    sandbox.write("a", &text);
    let rows = |jobs| sandbox.run(&format!("split --format jsonl -j {jobs} a")).says(0, &["U+FFFD"]);
    let alone = rows(1);
    assert!(rows(3) == alone);

    let place = |row: &serde_json::Value, key: &str| row[key].as_u64().unwrap() as usize;
    let ranges = json_rows(&alone).into_iter().map(|row| place(&row, "start")..place(&row, "end"));
    assert!(ranges.eq(seams::ENGLISH.sentences(&text[..]).map(|sentence| sentence.range())));
}

#[test]
fn a_large_file_that_cannot_be_cut_is_still_split() {
    let text = prose(3, 1_500_000) + &"(And so it went on. ".repeat(160_000) + "\n\nThe end.";
    let sandbox = Sandbox::new();
    sandbox.write("a", text);
    let rows = |jobs| sandbox.run(&format!("split --format tsv -j {jobs} a")).clean();
    assert!(rows(2) == rows(1));
}

#[test]
fn batches_give_the_rows_of_a_stream() {
    let (sandbox, text) = (Sandbox::new(), prose(7, 4_300_000));
    sandbox.write("a", &text);
    for options in ["--count", "--format tsv --paragraphs line"] {
        let streamed = sandbox.pipe(&format!("split {options}"), &text).clean();
        for jobs in [1, 2] {
            assert!(sandbox.run(&format!("split {options} -j {jobs} a")).clean() == streamed, "{options}");
        }
    }
}

#[test]
fn a_pipe_gives_the_rows_of_a_file() {
    let (sandbox, text) = (Sandbox::new(), prose(4, 300_000));
    let from_file = sandbox.write("a", &text).run("split --format jsonl a").clean();
    let from_pipe = sandbox.pipe("split --format jsonl", &text).clean();
    assert!(from_pipe == from_file.replace("\"path\":\"a\"", "\"path\":\"-\""));
}

#[test]
fn a_sentence_is_written_while_the_pipe_is_still_open() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.command("split").spawn().unwrap();
    let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (sender, lines) = mpsc::channel();
    thread::spawn(move || BufReader::new(stdout).lines().try_for_each(|line| sender.send(line)));
    let next_line = || lines.recv_timeout(Duration::from_secs(60)).unwrap().unwrap();

    stdin.write_all(b"It rained. We stayed at the caf\xC3").unwrap();
    assert_eq!(next_line(), "It rained.");
    stdin.write_all(b"\xA9. Then we all went ").unwrap();
    assert_eq!(next_line(), "We stayed at the café.");
    drop(stdin);
    assert_eq!(next_line(), "Then we all went");
    assert!(child.wait().unwrap().success());
}

#[test]
fn an_endless_sentence_in_a_pipe_is_an_error() {
    let text = format!("It began. Then {}", "on and ".repeat(1_300_000));
    let run = Sandbox::new().pipe("split", text);
    assert_eq!(run.says(1, &["offset 10", "8 MiB"]), "It began.\n");
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let sandbox = Sandbox::new();
    sandbox.write("small", prose(5, 200_000)).write("large", prose(5, 4_300_000));
    for arguments in ["split small", "split -j 2 small small small", "split -j 2 large"] {
        let mut child = sandbox.command(arguments).spawn().unwrap();
        drop(child.stdout.take());
        Run::from(child.wait_with_output().unwrap()).clean();
    }
}

#[test]
fn a_formula_behind_unseen_characters_is_guarded_too() {
    let output = Sandbox::new().pipe("split --format csv", "One.\n\n\u{1}=2\n\n\u{FEFF}@3").clean();
    assert!(output.contains("\"'\u{1}=2\"") && output.contains("\"'\u{FEFF}@3\""), "{output:?}");
}

#[test]
fn a_formula_after_a_semicolon_stays_text_where_a_spreadsheet_splits_there() {
    let output = Sandbox::new().pipe("split --format csv", "Add;=1+1; \"@2\"; a-b;;-3").clean();
    assert!(output.ends_with(",\"Add;'=1+1;' \"\"@2\"\"; a-b;;'-3\"\r\n"), "{output:?}");
}

#[test]
fn html_and_doubled_line_ends_are_known_by_their_look() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.pipe("split", "\u{FEFF}<!DOCTYPE html>\n<p>One.</p>").clean(), "One.\n");
    assert_eq!(sandbox.pipe("split", "It was\r\r\nwrapped.\r\r\n").clean(), "It was wrapped.\n");
}
