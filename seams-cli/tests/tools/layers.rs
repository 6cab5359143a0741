//! What the tools say of layers, overrides and the two formats.

use serde_json::{Value, json};

use crate::sandbox::{Run, Sandbox};

const OVERRIDE: &str = "[[rule]]\nname = 'zq'\noverrides = true\nin = 'narrative'\nbefore = \"'Zq'\"\n\
                        mark = \"'.'\"\nthen = 'continue'\nexamples = ['See Zq. The rest.']\n";

/// Runs a command beside `mine.toml`, which is `classic` with `changes`.
fn run(format: u8, changes: &str, command: &str) -> Run {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", format!("format = {format}\nextends = 'classic'\n{changes}"));
    sandbox.write("a.txt", "It rained.\nSee Zq. The <b> rest.").run(command)
}

fn parsed(output: &str) -> Value {
    serde_json::from_str(output).unwrap()
}

#[track_caller]
fn assert_has(output: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| output.contains(part)), "{output}");
}

#[test]
fn each_report_shows_what_an_override_took_and_from_whom() {
    let report = |format| run(2, OVERRIDE, &format!("check mine.toml --format {format}")).clean();
    assert_has(
        &report("text"),
        &["`zq` at mine.toml:4 overrides\n  some of `stop` at classic.toml", "`Zq⟦.⟧(Go`"],
    );
    assert_has(&report("markdown"), &["| `zq` | some | `stop` | `narrative` | `Zq⟦.⟧(Go` |"]);
    assert_has(&report("html"), &["<h2>Overrides</h2>", "over stop<"]);
    assert!(!report("markdown").contains("OVERLAP"));
    let taken = &parsed(&report("json"))["overrides"][0];
    assert_eq!(
        [&taken["rule"]["name"], &taken["from"]["name"], &taken["wholly"]],
        [&json!("zq"), &json!("stop"), &json!(false)]
    );
}

#[test]
fn explain_names_the_rules_that_yield_and_works_when_an_example_fails() {
    let failing = OVERRIDE.replace("Zq. The", "Zq. |The");
    let output = run(2, &failing, "explain --spec mine.toml Zq.").says(0, &["explaining despite 1 fault"]);
    assert_has(&output, &["rule    `zq` at mine.toml:4", "over    `stop-mid-sentence` at classic.toml"]);
    run(2, "remove.rules = ['stop']", "explain --spec mine.toml Zq.").says(1, &["error[gap]"]);
    let data = parsed(&run(2, OVERRIDE, "explain --spec mine.toml --format json Zq.").clean());
    assert_eq!(data["seams"][0]["start"], 2);
    assert_eq!(data["sentences"], json!([{ "start": 0, "end": 3, "dialog": [] }]));
    let data = parsed(&run(2, "", "explain --format json (So).").clean());
    let span = json!({ "start": 0, "end": 4, "pair": "round", "role": "aside", "continues": false });
    assert_eq!(data["sentences"][0]["dialog"], json!([span]));
}

#[test]
fn a_warning_reaches_each_report_and_whoever_uses_the_spec() {
    let (typo, said) = ("words.titles = ['Insp']", ["warning[unused]", "add.words.title"]);
    for format in ["text", "json", "markdown", "sarif", "html"] {
        let report = run(2, typo, &format!("check mine.toml --format {format}")).says(0, &said);
        assert_has(&report, &["no rule uses the word list `titles`"]);
    }
    let log = parsed(&run(2, typo, "check mine.toml --format sarif").stdout);
    assert_eq!(log["runs"][0]["results"][0]["level"], "warning");
    run(2, typo, "split --spec mine.toml a.txt").says(0, &said);
}

#[test]
fn check_shows_the_room_left() {
    let used = |changes| {
        parsed(&run(2, changes, "check mine.toml --format json").clean())["room"][0]["used"].as_u64()
    };
    assert_eq!(used(OVERRIDE), used("").map(|sorts| sorts + 1));
    assert_has(&run(2, "", "check mine.toml").clean(), &["The nearest limit is on sorts of token: it has "]);
}

#[test]
fn the_author_of_a_format_1_spec_is_told_what_the_next_number_brings() {
    let advice = |changes| run(1, changes, "check mine.toml").says(0, &[]);
    assert_has(
        &advice(""),
        &["With that number it would prove as it stands, and split every text as it does now."],
    );
    let sink = "add.marks = '[#]'\nstates.sink = {}\n\
                [[rule]]\nname = 'in'\nin = 'narrative'\nmark = '[#]'\nthen = 'continue'\nnext = 'sink'\nexamples = ['#']\n\
                [[rule]]\nname = 'stay'\nin = 'sink'\nmark = 'any'\nthen = 'continue'\nexamples = ['# A. B']";
    let output = run(1, sink, "check mine.toml").says(0, &["warning[stuck]"]);
    assert_has(&output, &["With that number it would have 1 fault to mend:\n  mine.toml:"]);
    assert!(!run(2, "", "check mine.toml").clean().contains("format = 2"));
}

#[test]
fn the_page_defines_names_where_they_are_used_and_has_real_lines_for_each_cell() {
    let page = run(2, "", "check mine.toml --format html --corpus a.txt").clean();
    let card = page.split(r#"id="table-1""#).nth(1).unwrap().split("</section>").next().unwrap();
    assert_has(card, &["<dt><code>not-an-end</code></dt>", r##"href="#name-title" title="Mr, Mrs,"##]);
    assert_has(card, &["See Zq<mark>.</mark> The &lt;b&gt; rest.</span><small>a.txt:2</small>"]);
    assert_has(&page, &[r#"<tr id="name-title">"#]);
}

#[test]
fn diff_says_which_entries_changed_and_then_what_else_did() {
    let lists = "add.words.title = ['Insp', 'Supt']\nremove.words.title = ['Hon']\n";
    let output = run(2, lists, "diff classic mine.toml --check").says(1, &[]);
    assert_has(
        &output,
        &["2 entries were added to `title`: Insp, Supt\n1 entry was taken from `title`: Hon\n"],
    );
    assert!(output.ends_with("No other difference: proved for every text that has none of those entries.\n"));
    let output = run(2, &format!("{lists}{OVERRIDE}"), "diff classic mine.toml").clean();
    assert_has(&output, &["\nZq⟦.⟧ Go\n", "1 other kind of difference, and proved to be all."]);
    assert_has(&run(2, lists, "diff classic mine.toml --kinds").clean(), &["2 kinds of difference"]);
    let data = parsed(&run(2, lists, "diff classic mine.toml --format json").clean());
    assert_eq!([&data["lists"][0]["removed"], &data["kinds"]], [&json!(["Hon"]), &json!([])]);
}

#[test]
fn specs_of_different_formats_and_lists_can_be_proved_alike() {
    run(1, "", "diff classic mine.toml --check").clean();
    let moved = "remove.words.title = ['Hon']\nwords.more = ['Hon']\nadd.kinds.not-an-end = 'more'";
    run(2, moved, "diff classic mine.toml --check").clean();
}

#[test]
fn diff_sees_entries_of_several_tokens() {
    let output = run(2, "add.words.title = ['Zg. Qu']", "diff classic mine.toml").clean();
    assert_has(
        &output,
        &["1 entry was added to `title`: Zg. Qu\n", "+ Zg. Qu\n    one word", "No other difference"],
    );
    // Both specs read the phrase as one word, and only a rule differs.
    let sandbox = Sandbox::new();
    sandbox.write(
        "old.toml",
        "format = 2\nextends = 'classic'\nwords.odd = ['z.z']\nadd.kinds.not-an-end = 'odd'",
    );
    sandbox.write(
        "new.toml",
        format!(
            "format = 2\nextends = 'old.toml'\n{}",
            OVERRIDE.replace("\"'Zq'\"", "'odd'").replace("'continue'", "'split'").replace("Zq. ", "z.z. |")
        ),
    );
    assert_has(&sandbox.run("diff old.toml new.toml --check").says(1, &[]), &["\nz.z⟦.⟧"]);
}

#[test]
fn roles_are_behaviour_if_both_specs_give_them() {
    let sandbox = Sandbox::new();
    for role in ["aside", "quoted"] {
        let pair =
            format!("pairs.round = {{ open = '(', close = ')', family = 'bracket', role = '{role}' }}");
        sandbox.write(format!("{role}.toml"), format!("format = 2\nextends = 'classic'\n{pair}"));
    }
    sandbox.run("diff classic aside.toml --check").clean();
    let output = sandbox.run("diff aside.toml quoted.toml --check").says(1, &[]);
    assert_has(&output, &["- ⟨round, aside: (⟩\n", "+ ⟨round, quoted: (⟩\n"]);
}
