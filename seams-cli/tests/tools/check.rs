//! `seams check`, in each format.

use serde_json::{Value, json};

use crate::sandbox::{Run, Sandbox};

const FORMATS: [&str; 5] = ["text", "json", "markdown", "sarif", "html"];

const GAP: &str = "remove.rules = 'title-or-ellipsis'";
const OVERLAP: &str = "[[rule]]\nname = 'again'\nin = 'narrative'\nmark = '[?]'\nthen = 'split'";

/// Checks `classic` with `changes`.
fn check(changes: &str, options: &str) -> Run {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", format!("format = 1\nextends = 'classic'\n{changes}"));
    sandbox.write("books/a.txt", "It rained. We left.\n").write("books/more/b.md", "Ask Dr. Hall (or me).");
    sandbox.run(&format!("check mine.toml {options}"))
}

fn parsed(output: &str) -> Value {
    serde_json::from_str(output).unwrap()
}

fn column(rows: &Value, key: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[key].clone()).collect()
}

#[test]
fn each_built_in_spec_is_proved() {
    for name in ["classic", "english", "english-fine"] {
        let report = Sandbox::new().run(&format!("check {name}")).clean();
        assert_eq!(report.lines().filter(|line| line.starts_with("proved ")).count(), 8);
        assert!(report.contains(&format!("{name} is proved.")));
    }
}

#[test]
fn a_fault_gives_exit_1_with_the_diagnostic_and_still_a_report() {
    for format in FORMATS {
        let report = check(GAP, &format!("--format {format}")).says(1, &["error[gap]", "witness"]);
        assert!(report.contains("no rule decides `.`"), "{format}");
        let report = check("marks = [", &format!("--format {format}")).says(1, &["mine.toml:3:10"]);
        assert!(report.contains("this is not TOML"), "{format}");
        let run = Sandbox::new().run(&format!("check none.toml --format {format}"));
        assert!(run.says(1, &["cannot read the spec `none.toml`"]).contains("unreadable"), "{format}");
    }
}

#[test]
fn a_proof_that_did_not_run_is_not_called_proved() {
    let (ok, no, skip) = ("proved", "failed", "not-run");
    let cases = [
        ("", [ok; 8]),
        ("kinds.stop = 'nonsense'", [no, skip, skip, skip, skip, skip, skip, skip]),
        ("classes.upper = '[A-Z]'", [skip, no, skip, skip, skip, skip, skip, skip]),
        (GAP, [ok, ok, no, ok, ok, ok, skip, skip]),
        (OVERLAP, [ok, ok, ok, no, ok, ok, no, skip]),
        ("remove.words.title = 'Dr'", [ok, ok, ok, ok, ok, ok, no, ok]),
    ];
    for (changes, results) in cases {
        let report = parsed(&check(changes, "--format json").stdout);
        assert_eq!(column(&report["proofs"], "result"), json!(results), "{changes}");
        assert_eq!(report["passed"], changes.is_empty());
    }
}

#[test]
fn json_has_the_matrix_the_diagram_and_the_sizes() {
    let report = parsed(&check("", "--format json").clean());
    let (matrix, grid) = (&report["matrix"], &report["matrix"]["tables"][0]["grids"][0]);
    assert_eq!(column(&matrix["index"], "state"), column(&report["states"], "name"));
    assert_eq!(column(&grid["before"], "words"), json!(["!not-an-end", "not-an-end"]));
    assert_eq!(column(&grid["after"], "words"), json!(["new-sentence", "!new-sentence"]));
    assert_eq!(column(&grid["cells"][1], "rules"), json!([["title-or-ellipsis"], ["stop-mid-sentence"]]));
    assert_eq!(
        report["diagram"]["edges"][0],
        json!({ "from": 0, "to": 1, "rules": ["open", "open-two-way"] })
    );
    assert!(column(&report["sizes"], "bytes").as_array().unwrap().iter().all(|it| it.as_u64() > Some(0)));
}

#[test]
fn gaps_and_overlaps_stand_in_their_cells() {
    let markdown = check(GAP, "--format markdown").stdout;
    assert!(markdown.contains("| `not-an-end` | ❌ **GAP** | `stop-mid-sentence`: continue |"), "{markdown}");
    assert!(markdown.contains("```mermaid\nstateDiagram-v2\n"));
    assert!(check(OVERLAP, "--format markdown").stdout.contains("❌ **OVERLAP** `exclamation`, `again`"));
    let troubles = |changes| {
        let page = check(changes, "--format html").stdout;
        [r#"<td class="gap">GAP"#, r#"<td class="overlap">OVERLAP"#].map(|cell| page.matches(cell).count())
    };
    assert_eq!([troubles(""), troubles(GAP), troubles(OVERLAP)], [[0, 0], [1, 0], [0, 2]]);
}

#[test]
fn sarif_puts_each_fault_in_a_file_that_the_user_has() {
    let place = |changes| {
        let log = parsed(&check(changes, "--format sarif").stdout);
        log["runs"][0]["results"][0]["locations"][0]["physicalLocation"].clone()
    };
    let in_mine = |region| json!({ "artifactLocation": { "uri": "mine.toml" }, "region": region });
    let misspelt = json!({ "startLine": 3, "startColumn": 16, "endLine": 3, "endColumn": 19 });
    assert_eq!(place("kinds.a = \"'“' gpa\""), in_mine(misspelt));
    assert_eq!(place(GAP), in_mine(json!({ "startLine": 1 })));
    assert_eq!(parsed(&check("", "--format sarif").clean())["runs"][0]["results"], json!([]));
}

#[test]
fn sarif_messages_hold_no_link_and_no_placeholder() {
    let log = parsed(&check(r"'[a\](1) {0}' = 1", "--format sarif").stdout);
    let messages = column(&log["runs"][0]["results"], "message");
    let texts = column(&messages, "text");
    let wanted = r"`\[a\\\](1) {{0}}`";
    assert!(texts.as_array().unwrap().iter().any(|it| it.as_str().unwrap().contains(wanted)), "{texts}");
}

#[test]
fn a_corpus_is_counted_by_rule_and_by_cell() {
    let report = parsed(&check("", "--format json --corpus books").clean());
    assert_eq!(report["corpus"], json!({ "files": 2, "unread": 0, "bytes": 41, "seams": 6 }));
    let fired = report["rules"].as_array().unwrap().iter().filter(|rule| rule["fired"] != 0);
    let fired: Vec<String> =
        fired.map(|rule| format!("{} {}", rule["name"].as_str().unwrap(), rule["fired"])).collect();
    assert_eq!(fired, ["stop 1", "title-or-ellipsis 1", "stop-mid-sentence 2", "open 1", "close 1"]);
    let rows = report["matrix"]["tables"][0]["grids"][0]["cells"].as_array().unwrap();
    assert_eq!(rows.iter().map(|row| column(row, "fired")).collect::<Value>(), json!([[1, 2], [1, 0]]));
    assert!(check("", "--corpus books --glob *.txt").clean().contains(" 1  50.00%  stop\n"));
    assert!(check("", "--corpus books/a.txt --format html").clean().contains("--heat:1.00"));
}

#[test]
fn a_corpus_can_have_a_paragraph_a_line_and_its_outputs_are_no_text() {
    let sandbox = Sandbox::new();
    sandbox.write("books/a-0.txt", "One\nTwo\nThree.").run("corpus books -q").says(0, &[]);
    let corpus = |options| {
        parsed(&sandbox.run(&format!("check classic --format json --corpus books {options}")).clean())["corpus"].clone()
    };
    assert_eq!(corpus("--paragraphs blank"), json!({ "files": 1, "unread": 0, "bytes": 14, "seams": 1 }));
    assert_eq!(corpus("--paragraphs line")["seams"], 3);

    let lines = format!("{}on.\n", "It goes on and ".repeat(12)).repeat(30);
    sandbox.write("a.jsonl", json!({ "text": lines }).to_string());
    let seams = |layout| {
        let run = sandbox
            .run(&format!("check classic --format json --as jsonl --corpus a.jsonl --paragraphs {layout}"));
        parsed(&run.clean())["corpus"]["seams"].clone()
    };
    assert_eq!([seams("blank"), seams("auto")], [31, 60], "a record has a layout of its own");
}

#[test]
fn a_corpus_that_cannot_be_read_is_a_fault_and_the_report_is_still_written() {
    assert!(check("", "--corpus nowhere").says(1, &["nowhere: "]).contains("is proved"));
    check("", "--corpus books --glob *.pdf").says(1, &["no file matches"]);
}

#[test]
fn text_from_a_spec_stays_text() {
    let rule = "[[rule]]\nname = 'r'\nin = 'narrative'\nmark = '[?]'\nthen = 'split'\n\
                after = '''\"<script>`|\u{202E}\" |\n[\\|]''' # ```\nexamples = '</td><img src=x>'";
    let page = check(rule, "--format html").stdout;
    assert!(page.contains("&lt;script&gt;") && page.contains("&lt;img"));
    assert!(["<script", "<img", "\u{202E}", "://"].iter().all(|unwanted| !page.contains(unwanted)));
    let markdown = check(rule, "--format markdown").stdout;
    assert!(markdown.contains(r#"| ``"<script>`\|\u{202e}" \| [\x7C]`` |"#), "{markdown}");
    assert!(check("x = 1 # ```", "--format markdown").stdout.contains("\n````text\n"));
}

#[test]
fn a_closed_pipe_does_not_hide_a_fault() {
    for (spec, code) in [("classic", 0), ("none.toml", 1)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = Sandbox::new().command(&format!("check {spec}")).stdout(writer).output();
        assert_eq!(output.unwrap().status.code(), Some(code));
    }
}

#[test]
fn each_stage_can_be_dumped() {
    for stage in ["lexicon", "decisions", "glance", "prefilter", "names"] {
        assert!(!check("", &format!("--dump {stage}")).clean().is_empty(), "{stage}");
    }
    assert!(check("add.words.title = ['Insp']", "--dump lexicon").clean().contains("Insp"));
    assert_eq!(check(GAP, "--dump glance").says(1, &["error[gap]"]), "");
    check("", "--dump all").says(2, &["lexicon, decisions"]);
}

#[test]
fn a_spec_too_large_for_the_fast_path_is_told_so() {
    let letter = |number: u32| char::from(b'a' + (number % 26) as u8);
    let word = |number: u32| [1, 26, 676, 17_576].map(|place| letter(number * 7919 / place));
    let mut words: Vec<String> = (0..6000).map(|number| word(number).iter().collect()).collect();
    // That ends a sentence in an inherited example.
    words.retain(|word| word != "here");
    let layer = format!("format = 2\nextends = 'english'\nadd.words.title = {words:?}");
    let report = Sandbox::new().write("mine.toml", layer).run("check mine.toml").clean();
    assert!(
        report.contains("is proved, with 1 warning") && report.contains("Warning: the fast path"),
        "{report}"
    );
    assert!(!check("", "").clean().contains("Warning"));
}

#[test]
fn a_layer_is_not_blamed_for_the_size_of_its_base() {
    let layer = "format = 2\nextends = 'german'\nadd.words.title = ['Qq']";
    Sandbox::new().write("mine.toml", layer).run("check mine.toml --deny-warnings").clean();
}
