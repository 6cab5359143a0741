//! With no options, each command gives what the best options would.

use std::io::{BufRead, BufReader, Write};

use serde_json::json;

use crate::sandbox::{Sandbox, json_rows};

const GERMAN: &str = "Wir kamen am 3. Mai in der kleinen Stadt an, und es regnete schon wieder.";
const JAPANESE: &str = "今日は雨です。「明日は晴れる。きっと。」と彼は言った。";

fn mixed_folder() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("d/A.MD", "# Tea\n\nBoil **fresh** water.").write("d/b.txt", GERMAN).write("d/c", JAPANESE);
    sandbox
        .write("d/d.html", "<script>a. B</script><p>Keep it &lt; 9°.")
        .write("d/e.jsonl", "{\"text\": \"One.\"}\n");
    sandbox.write("d/logo.svg", "<svg/>").write("d/site.CSS", "a {}").write("d/blob", b"\x01\0\x02");
    sandbox.write("d/.git/HEAD", "ref: main").write("d/package.json", "{\n\"text\": \"No.\"}");
    sandbox
}

#[test]
fn a_mixed_folder_gives_its_prose_and_a_line_on_the_rest() {
    let sandbox = mixed_folder();
    let notes = [
        "passed over 5 files: 1 .css, 1 .json, 1 .svg, 1 binary, 1 hidden\n",
        "1 file as german, 1 file as japanese\n",
    ];
    let (first, second) = JAPANESE.split_at(21);
    let sentences = format!("Tea\nBoil fresh water.\n{GERMAN}\n{first}\n{second}\nKeep it < 9°.\nOne.\n");
    assert_eq!(sandbox.run("split d").says(0, &notes), sentences);
    let chunks = format!("Tea\nBoil fresh water.\n{GERMAN}\n{JAPANESE}\nKeep it < 9°.\nOne.\n");
    assert_eq!(sandbox.run("chunk --max 800 d").says(0, &notes), chunks);
    sandbox.run("corpus d --format text --out-dir o").says(0, &notes);
    assert_eq!(sandbox.files("o").into_values().collect::<Vec<_>>().concat(), sentences.as_bytes());
    assert!(!sandbox.path("o/.git").exists());
}

#[test]
fn a_document_that_cannot_be_read_is_named_even_in_a_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("d/a.pdf", "%PDF-1.7").write("d/b.txt", b"O\0n\0e\0").write("d/c.txt.xz", b"\xFD7zXZ\0");
    sandbox.run("split d").says(1, &["pdftotext FILE - | seams", "b.txt: this has zero bytes", "c.txt.xz"]);
}

#[test]
fn patterns_ignore_case_and_exclude_files_and_folders() {
    let sandbox = Sandbox::new();
    for name in ["d/a.txt", "d/B.TXT", "d/Drafts/c.txt", "d/x/drafts/d.txt", "d/x/e.md", "d/f.py"] {
        sandbox.write(name, name.rsplit('/').next().unwrap());
    }
    assert_eq!(sandbox.run("split d --glob *.txt --exclude drafts/").clean(), "B.TXT\na.txt\n");
    assert_eq!(sandbox.run("split d --exclude x/** --exclude [ab].* --exclude *.PY").clean(), "c.txt\n");
    assert_eq!(sandbox.run("split d --glob *.py").clean(), "f.py\n");
}

#[test]
fn a_field_is_for_the_records_of_a_folder_alone() {
    let sandbox = Sandbox::new();
    sandbox
        .write("d/a.md", "*One.*")
        .write("d/b.jsonl", "{\"body\": \"Two.\"}")
        .write("d/c.json", "{\"body\": \"Three.\"}");
    sandbox.write("d/package.json", "{\n  \"body\": \"No.\"\n}");
    assert_eq!(sandbox.run("split d --field body").says(0, &["1 .json"]), "One.\nTwo.\nThree.\n");
}

#[test]
fn a_declared_language_holds_unless_the_text_is_plainly_in_another() {
    let sandbox = Sandbox::new();
    let page = |language: &str, text: &str| format!("<html lang='{language}'><p>{text}");
    assert_eq!(sandbox.pipe("split", page("de-AT", "Am 3. Mai.")).says(0, &["as german"]), "Am 3. Mai.\n");
    sandbox.pipe("split", page("en", GERMAN)).says(0, &["as german"]);
    sandbox.pipe("split", page("fr", "This is what they said, and that was the end.")).clean();
    sandbox.pipe("split --spec auto-fine", page("sw", "Habari.")).says(0, &["as multilingual-fine"]);
    sandbox.pipe("split --spec english", page("de", GERMAN)).clean();
}

#[test]
fn each_record_has_its_language_and_a_short_one_its_file_s() {
    let texts = [GERMAN, "Am 3. Mai.", GERMAN, GERMAN, "They met on the 3. Then they left."];
    let lines = texts.map(|text| json!({ "text": text }).to_string()).join("\n");
    let rows = json_rows(&Sandbox::new().pipe("split --format jsonl", lines).says(0, &["as german"]));
    assert_eq!(rows.iter().map(|row| &row["record"]).collect::<Vec<_>>(), [1, 2, 3, 4, 5, 5]);
}

#[test]
fn a_slow_pipe_starts_at_once_and_chooses_again() {
    for command in ["split", "chunk --max 200 --eager --min 8"] {
        let sandbox = Sandbox::new();
        let mut child = sandbox.command(command).spawn().unwrap();
        let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let mut lines = BufReader::new(stdout).lines().map(Result::unwrap);
        stdin.write_all(b"Guten Tag.\n\n").unwrap();
        assert_eq!(lines.next().unwrap(), "Guten Tag.");
        stdin.write_all(GERMAN.as_bytes()).unwrap();
        drop(stdin);
        assert!(lines.next().unwrap().starts_with("Wir kamen am 3. Mai"), "{command}");
        assert!(child.wait().unwrap().success());
    }
}

/// A book as pdftotext writes it, with a running head and a number on each page.
fn paged(pages: usize) -> (String, String) {
    let endings = ["and we", "and we went home.", "and “Stop."];
    let openings = ["went home.", "Nobody came.", "Go back,” she said."];
    let (mut text, mut clean) = (String::from("It began."), String::from("It began."));
    for page in 0..pages {
        let own = format!(" It rained on the harbour.\n\nIt rained for days {}", endings[page % 3]);
        text += &format!("{own}\n\n{}\n\n\u{C}THE HARBOUR\n\n{}", page + 1, openings[page % 3]);
        clean += &format!("{own} {}", openings[page % 3]);
    }
    (text, clean)
}

#[test]
fn a_sentence_runs_on_past_a_page_s_number_and_head() {
    let (sandbox, (text, clean)) = (Sandbox::new(), paged(7));
    sandbox.write("a", &text);
    for command in ["split", "split --paragraphs blank"] {
        assert_eq!(sandbox.run(&format!("{command} a")).clean(), sandbox.pipe(command, &clean).clean());
    }
    assert!(!sandbox.run("chunk --max 90 a").clean().contains("HARBOUR"));
    let rows = json_rows(&sandbox.run("split --format jsonl a").clean());
    assert_eq!(rows[2]["text"], "It rained for days and we\n\n1\n\n\u{C}THE HARBOUR\n\nwent home.");
    assert_eq!([&rows[3]["paragraph"], &rows[3]["line"]], [1, 9]);
    let ink = |text: &str| text.split_whitespace().collect::<String>();
    assert_eq!(rows.iter().map(|row| ink(row["text"].as_str().unwrap())).collect::<String>(), ink(&text));
}

#[test]
fn a_large_paged_file_gives_the_rows_of_a_pipe_on_any_number_of_threads() {
    let (sandbox, (text, _)) = (Sandbox::new(), paged(48_000));
    let streamed = sandbox.write("a", &text).pipe("split --format tsv", &text).clean();
    assert!(text.len() > 4 << 20 && !streamed.contains("HARBOUR"));
    for jobs in [1, 2] {
        assert!(sandbox.run(&format!("split --format tsv -j {jobs} a")).clean() == streamed);
    }
}
