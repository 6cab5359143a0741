//! Markdown, HTML and JSON lines, and rows that are too much for their format.

use serde_json::json;

use crate::sandbox::{Sandbox, json_rows, prose};

const MARKDOWN: &str = "# Café\n\n> It rained. *\"Go,\"* she\n> said.\n\n```\nA. B.\n```\n";

#[test]
fn a_row_has_the_source_and_what_a_reader_sees() {
    let sandbox = Sandbox::new();
    let rows = json_rows(&sandbox.write("a.md", MARKDOWN).run("split --as auto --format jsonl a.md").clean());
    let wanted = json!({
        "path": "a.md", "index": 2, "start": 22, "end": 41, "line": 3, "column": 14, "paragraph": 1,
        "text": "*\"Go,\"* she\n> said.", "plain": "\"Go,\" she said.", "kind": "prose", "headings": ["Café"],
        "dialog": [{"start": 22, "end": 29, "pair": "double", "role": "speech", "continues": false}],
    });
    assert_eq!((&rows[2], &rows[3]["kind"]), (&wanted, &json!("code")));
    let tsv = sandbox.pipe("split --as markdown --prose --format tsv", MARKDOWN).clean();
    assert!(tsv.ends_with("\n2\t\"Go,\" she said.\t(3,14,4,8)\n"), "{tsv}");
}

#[test]
fn markup_stays_plain_text_with_a_hint_until_it_is_asked_for() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.md", MARKDOWN)
        .write("b.xhtml", "<?xml version='1.0'?><html lang='de'><p>Ja.</p></html>");
    assert!(
        sandbox.run("split a.md a.md b.xhtml").says(0, &["--as markdown", "--as html"]).starts_with("# Café")
    );
    assert!(sandbox.run("split --as text a.md b.xhtml").clean().starts_with("# Café"));
    assert_eq!(sandbox.run("split --as html b.xhtml").says(0, &["--spec german"]), "Ja.\n");
    sandbox.run("split --as html --field body").says(2, &["--as jsonl"]);
}

#[test]
fn a_corpus_is_redone_when_it_is_read_in_another_way() {
    let sandbox = Sandbox::new();
    sandbox.write("d/a.md", MARKDOWN);
    for (options, summary, rows) in [
        ("--as auto", "1 split", 4),
        ("--as markdown", "1 up to date", 4),
        ("--as auto --prose", "1 split", 3),
    ] {
        sandbox.run(&format!("corpus d --glob *.md {options}")).says(0, &[summary]);
        assert_eq!(sandbox.read("d/a_seams2.txt").lines().count(), rows);
    }
}

#[test]
fn check_counts_only_what_a_spec_would_read() {
    let sandbox = Sandbox::new();
    sandbox
        .write("d/a.md", "One. `A. B. C.` two")
        .write("d/b.jsonl", "{\"id\": \"A. B.\", \"text\": \"One. Two\"}");
    let report = sandbox.run("check classic --corpus d --as auto").clean();
    assert!(report.contains("3 seams in 2 files"), "{report}");
}

#[test]
fn each_row_has_its_record_and_a_bad_one_stops_nothing() {
    let lines = "{\"body\": \"One. Two.\"}\n{\"body\": 1}\n\n{\"body\": \"Three.\"}\n";
    let sandbox = Sandbox::new();
    let rows =
        |format| sandbox.pipe(&format!("split --field body --format {format}"), lines).says(1, &["record 2"]);
    let places: Vec<_> =
        json_rows(&rows("jsonl")).iter().map(|it| json!([it["record"], it["index"], it["start"]])).collect();
    assert_eq!(json!(places), json!([[1, 0, 0], [1, 1, 5], [4, 0, 0]]));
    assert!(rows("tsv").ends_with("(1,1,1,7)\t4\n"));
    let csv = rows("csv");
    assert!(csv.contains(",text,record\r\n") && csv.ends_with("\"Three.\",4\r\n"));
    for _ in 0..2 {
        sandbox
            .write("a.jsonl", lines)
            .run("corpus a.jsonl --field body --format text")
            .says(1, &["record 2", "1 failed"]);
        assert_eq!(sandbox.read("a_seams2.txt"), "One.\nTwo.\nThree.\n");
    }
}

#[test]
fn records_give_the_same_rows_on_any_number_of_threads() {
    let lines: String = (0..300).map(|seed| format!("{}\n", json!({"text": prose(seed, 2000)}))).collect();
    let sandbox = Sandbox::new();
    let one = sandbox.write("a", &lines).run("split --as jsonl --format tsv -j 1 a").clean();
    assert!(
        one == sandbox.pipe("split --as jsonl --format tsv -j 3", &lines).clean() && one.ends_with("\t300\n")
    );
}

#[test]
fn a_cell_that_a_spreadsheet_cannot_hold_gets_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.pipe("split --format csv", "é".repeat(32_767)).clean();
    let long = format!("One. A{}", "😀".repeat(16_384));
    assert!(
        sandbox.pipe("split --format csv", &long).says(0, &["sentence 1", "32,767"]).contains(&long[5..])
    );
}

#[test]
fn a_sentence_with_millions_of_spans_is_refused() {
    let run = Sandbox::new().pipe("split --format jsonl", format!("One.\n\n{}", "(a)".repeat(2_200_000)));
    assert_eq!(json_rows(&run.says(1, &["offset 6", "2 million dialog spans"])).len(), 1);
}
