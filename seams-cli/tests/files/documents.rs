//! Markdown, HTML and JSON lines, and rows that are too much for their format.

use serde_json::json;

use crate::sandbox::{Sandbox, json_rows, prose};

const MARKDOWN: &str = "# Café\n\n> It rained. *\"Go,\"* she\n> said.\n\n```\nA. B.\n```\n";

#[test]
fn a_row_has_the_source_and_what_a_reader_sees() {
    let sandbox = Sandbox::new();
    let rows = json_rows(&sandbox.write("a.md", MARKDOWN).run("split --format jsonl a.md").clean());
    let wanted = json!({
        "path": "a.md", "index": 2, "start": 22, "end": 41, "line": 3, "column": 14, "paragraph": 1,
        "text": "*\"Go,\"* she\n> said.", "plain": "\"Go,\" she said.", "kind": "prose", "headings": ["Café"],
        "matter": "body",
        "dialog": [{"start": 22, "end": 29, "pair": "double", "role": "speech", "continues": false}],
    });
    assert_eq!((&rows[2], &rows[3]["kind"]), (&wanted, &json!("code")));
    let tsv = sandbox.pipe("split --as markdown --prose --format tsv", MARKDOWN).clean();
    assert!(tsv.ends_with("\n2\t\"Go,\" she said.\t(3,14,4,8)\n"), "{tsv}");
}

#[test]
fn the_body_is_found_in_plain_text_records_and_markup() {
    let book = "*** START OF THE PROJECT GUTENBERG EBOOK X ***\n\nTHE MILL\n\nKapitel 1\n\nEs regnete am 3. Mai.\n\n\
        *** END OF THE PROJECT GUTENBERG EBOOK X ***\n\nDonate now.";
    let sandbox = Sandbox::new();
    let wanted = "Kapitel 1\nEs regnete am 3. Mai.\n";
    assert_eq!(sandbox.pipe("split --body --spec german", book).clean(), wanted);
    assert_eq!(sandbox.pipe("split --body --spec german", json!({"text": book}).to_string()).clean(), wanted);
    let row = &json_rows(&sandbox.pipe("split --body --spec german --format jsonl", book).clean())[1];
    assert_eq!(json!([row["line"], row["matter"], row["headings"]]), json!([7, "body", ["Kapitel 1"]]));

    let page = "<html><p>It rained.<i role=doc-pagebreak title=7></i> We left.<p role=doc-footnote>In May.";
    let rows = json_rows(&sandbox.pipe("split --format jsonl", page).clean());
    let fields: Vec<_> = rows.iter().map(|it| json!([it["kind"], it["page"]])).collect();
    assert_eq!(json!(fields), json!([["prose", null], ["prose", "7"], ["note", "7"]]));
    assert_eq!(sandbox.pipe("split --body", page).clean(), "It rained.\nWe left.\n");
}

#[test]
fn a_row_of_subtitles_has_its_times() {
    let cues = "1\n00:00:01,100 --> 00:00:02,000\nIt rained\n\n2\n00:00:02,000 --> 00:01:03,345\nall day.\n";
    let row = &json_rows(&Sandbox::new().pipe("split --format jsonl", cues).clean())[0];
    assert_eq!(
        json!([row["plain"], row["start_time"], row["end_time"]]),
        json!(["It rained all day.", 1.1, 63.345])
    );
}

#[test]
fn markup_is_read_unless_every_character_is_asked_for() {
    let sandbox = Sandbox::new();
    assert!(sandbox.write("a.md", MARKDOWN).run("split a.md").clean().starts_with("Café\n"));
    assert!(sandbox.run("split --as text a.md").clean().starts_with("# Café"));
    sandbox.run("split --as text --field body").says(2, &["--as jsonl"]);
}

#[test]
fn a_corpus_is_redone_when_it_is_read_in_another_way() {
    let sandbox = Sandbox::new();
    sandbox.write("d/a.md", MARKDOWN);
    for (options, summary, rows) in [
        ("", "1 split", 4),
        ("--as markdown", "1 up to date", 4),
        ("--body", "1 split", 4),
        ("--prose", "1 split", 3),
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
    let report = sandbox.run("check classic --corpus d").clean();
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
fn records_as_other_programs_write_them_are_read() {
    let lines = r#"{"score": NaN, "low": -Infinity, "text": "NaN \"is\" one."}|{"text": "Cut \ud83d", "id": "\udc00"}|"#;
    for line_end in ["\n", "\r\n", "\r"] {
        let rows = Sandbox::new().pipe("split --format tsv", lines.replace('|', line_end)).clean();
        assert_eq!(rows, "0\tNaN \"is\" one.\t(1,1,1,14)\t1\n0\tCut \u{FFFD}\t(1,1,1,6)\t2\n");
    }
    let old = Sandbox::new().pipe("split", b"{\"text\": \"The caf\xE9.\"}");
    assert_eq!(old.says(0, &["windows-1252"]), "The café.\n");
}

#[test]
fn json_of_another_shape_is_told_of_once() {
    let sandbox = Sandbox::new();
    for json in ["[{\"text\": \"One.\"},\n{\"text\": \"Two.\"}]", "{\n  \"text\": \"One.\"\n}"] {
        assert_eq!(sandbox.pipe("split", json).says(1, &["error", "not JSON lines"]), "");
    }
    let run = sandbox.pipe("split", "{\"id\": 1, \"body\": \"One.\"}\n".repeat(50));
    run.says(1, &["no field \"text\", but \"id\", \"body\"; --field", "49 more"]);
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
