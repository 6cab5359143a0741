//! `seams chunk`.

use std::io::{BufRead, BufReader, Write};

use serde_json::json;

use crate::sandbox::{Sandbox, json_rows, prose};

const MARKDOWN: &str = "# Tea\n\nBoil **fresh** water. Wait a while.\n";

#[test]
fn text_has_a_chunk_a_line_and_jsonl_has_the_exact_text() {
    let (sandbox, text) = (Sandbox::new(), "Zoë left.\nSo did I. When it had stopped, we all came back.");
    assert_eq!(
        sandbox.pipe("chunk --max 24", text).clean(),
        "Zoë left. So did I.\nWhen it had stopped,\nwe all came back.\n"
    );
    assert_eq!(
        json_rows(&sandbox.write("a.txt", text).run("chunk --max 24 --format jsonl a.txt").clean())[0],
        json!({"path": "a.txt", "index": 0, "start": 0, "end": 20, "text": "Zoë left.\nSo did I.", "size": 19,
            "cut": "sentence", "plain": "Zoë left.\nSo did I.", "kind": "prose", "headings": [], "meta": {}})
    );
    assert_eq!(sandbox.run("chunk --max 5 --unit words --overlap 3 a.txt").clean().lines().count(), 3);
}

#[test]
fn markup_goes_by_the_name_of_the_file() {
    let sandbox = Sandbox::new();
    sandbox.write("docs/a.md", MARKDOWN).write("docs/b.html", "<h1>Ale</h1><p>Keep it &lt; 9°.");
    assert_eq!(
        sandbox.run("chunk --max 24 docs").clean(),
        "Tea\nBoil fresh water.\nWait a while.\nAle\nKeep it < 9°.\n"
    );
    assert_eq!(
        json_rows(&sandbox.run("chunk --max 24 --format jsonl docs/a.md").clean())[0],
        json!({
            "path": "docs/a.md", "index": 0, "start": 2, "end": 28, "text": "Tea\n\nBoil **fresh** water.", "size": 22,
            "cut": "sentence", "plain": "Tea\n\nBoil fresh water.", "headings": ["Tea"], "kind": "prose",
            "matter": "body", "meta": {},
        })
    );
    assert_eq!(
        sandbox.run("chunk --max 99 --as text docs/a.md").clean(),
        "# Tea\nBoil **fresh** water. Wait a while.\n"
    );
}

#[test]
fn options_add_the_headings_and_leave_out_code_and_notes() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.md",
        "# Tea\n\nBoil it.[^n]\n\n## Cups\n\nWarm them.\n\n```\npour()\n```\n\n[^n]: Not twice.\n",
    );
    let chunks = |options| {
        let rows = json_rows(&sandbox.run(&format!("chunk --max 60 --format jsonl {options} a.md")).clean());
        Vec::from_iter(rows.iter().map(|row| row["plain"].as_str().unwrap().replace("\n\n", " / ")))
    };
    assert_eq!(chunks(""), ["Tea / Boil it.", "Cups / Warm them. / pour()", "Not twice."]);
    assert_eq!(chunks("--prose --body"), ["Tea / Boil it.", "Cups / Warm them."]);
    assert_eq!(chunks("--context")[1], "Tea > Cups / Warm them. / pour()");
}

#[test]
fn a_record_keeps_its_other_fields_and_may_be_markdown() {
    let sandbox = Sandbox::new();
    sandbox.write("a.jsonl", r#"{"id": 7, "text": "Boil **it**.", "url": "u"}"#);
    let row = &json_rows(&sandbox.run("chunk --max 60 --format jsonl --as markdown a.jsonl").clean())[0];
    assert_eq!((&row["plain"], &row["meta"]), (&json!("Boil it."), &json!({"id": 7, "url": "u"})));
    assert_eq!(sandbox.pipe("chunk --max 60 --as markdown", sandbox.read("a.jsonl")).clean(), "Boil it.\n");
}

#[test]
fn a_pipe_gives_the_chunks_of_the_file() {
    let (sandbox, text) = (Sandbox::new(), prose(3, 300_000));
    let from_file = sandbox.write("a", &text).run("chunk --max 200 --overlap 40 a").clean();
    assert!(sandbox.pipe("chunk --max 200 --overlap 40", &text).clean() == from_file);
}

#[test]
fn an_eager_chunk_is_printed_while_the_pipe_is_open() {
    for (options, text) in [("", "It rained. We left at"), ("--as markdown", "It *rained.* We left at")] {
        let sandbox = Sandbox::new();
        let mut child = sandbox.command(&format!("chunk --max 99 --eager {options}")).spawn().unwrap();
        let (mut stdin, mut stdout) =
            (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
        stdin.write_all(text.as_bytes()).unwrap();
        assert_eq!(stdout.next().unwrap().unwrap(), "It rained.");
        drop(stdin);
        assert_eq!(stdout.next().unwrap().unwrap(), "We left at");
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn offsets_are_the_files_despite_stray_bytes() {
    let (sandbox, bytes) = (Sandbox::new(), b"A \xFF\xFE b. Then \xFF more.");
    sandbox.write("a", bytes);
    for run in [
        sandbox.run("chunk --max 14 --encoding utf-8 --format jsonl a"),
        sandbox.pipe("chunk --max 14 --encoding utf-8 --format jsonl", bytes),
    ] {
        let last = json_rows(&run.says(0, &["warning"])).pop().unwrap();
        assert_eq!(
            [&last["start"], &last["end"], &last["text"]],
            [&json!(8), &json!(20), &json!("Then \u{FFFD} more.")]
        );
    }
}

#[test]
fn a_bad_record_or_file_is_named_and_the_rest_go_on() {
    let sandbox = Sandbox::new();
    sandbox.write("a.jsonl", "{\"body\": \"One. Two.\"}\n{\n{\"body\": \"Three.\"}\n").write("b", "Go 👩‍👩‍👧");
    let rows = json_rows(
        &sandbox.run("chunk --max 6 --field body --format jsonl a.jsonl").says(1, &["a.jsonl: record 2"]),
    );
    let places: Vec<_> = rows.iter().map(|row| format!("{}.{}", row["record"], row["index"])).collect();
    assert_eq!(places, ["1.0", "1.1", "3.0"]);
    sandbox.write("b.jsonl", b"{\"text\": \"Caf\xE9 au lait.\"}\n{\"text\": \"Tea.\"}\n");
    assert_eq!(sandbox.run("chunk --max 20 b.jsonl").says(0, &["windows-1252"]), "Café au lait.\nTea.\n");
    let faults = ["error: none", "b: the grapheme at offset 3 has size 5, which is over the limit of 4"];
    assert_eq!(sandbox.run("chunk --max 4 none b").says(1, &faults), "Go\n");
}

#[test]
fn a_users_spec_gives_the_sentences_inside_speech_too() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", "format = 2\nextends = 'english'\nadd.words.title = 'Wizard'");
    let run = sandbox.pipe("chunk --max 32 --spec mine.toml", "\"It is late. Ask Wizard. Hale to come in.\"");
    assert_eq!(run.clean(), "\"It is late.\nAsk Wizard. Hale to come in.\"\n");
}

#[cfg(feature = "tokenizer")]
#[test]
fn a_tokenizer_gives_the_size() {
    let sandbox = Sandbox::new();
    sandbox
        .write("t.json", include_str!("../../../seams-chunk/tests/tokenizer.json"))
        .write("bad.json", "[]");
    let run = sandbox.pipe("chunk --max 8 --tokenizer t.json", "We walked. We talked. We walked.");
    assert_eq!(run.clean(), "We walked. We talked.\nWe walked.\n");
    sandbox.run("chunk --max 8 --tokenizer bad.json").says(1, &["bad.json: not a usable tokenizer.json"]);
}

#[test]
fn limits_that_make_no_sense_are_wrong_usage() {
    for (options, message) in [
        ("", "required"),
        ("--max 0", "at least 1"),
        ("--max 5 --min 6", "over the maximum"),
        ("--max 5 --overlap 5", "under the maximum"),
        ("--max 5 --unit words --tokenizer t.json", "cannot be used with"),
    ] {
        Sandbox::new().run(&format!("chunk {options}")).says(2, &[message]);
    }
}
