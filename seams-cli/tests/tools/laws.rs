//! Laws and warnings as each command meets them, and the report of what changed.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const NO_FULL_STOP: &str = "remove.rules = 'full-stop'";

fn with_layer(changes: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", format!("format = 2\nextends = 'english'\n{changes}"));
    sandbox.write("a.txt", "It rained. We left.\nAsk Cllr. Hale. He knows.\n");
    sandbox
}

fn exception(keys: &str) -> String {
    format!("rule = [{{ name = 'r', overrides = true, {keys} }}]")
}

#[test]
fn a_broken_built_in_law_fails_check_and_generate_and_only_warns_split() {
    let sandbox = with_layer(NO_FULL_STOP);
    let said =
        ["the law `stop-before-starter-ends` is broken: `stop-within` continues\n   --> mine.toml:3:16"];
    assert!(sandbox.run("check mine.toml").says(1, &said).contains("FAILED   laws"));
    sandbox.run("generate mine.toml --out mine").says(1, &said);
    sandbox
        .run("split --spec mine.toml a.txt")
        .says(0, &["warning[law]: the law `stop-before-starter-ends`"]);
}

#[test]
fn a_broken_law_of_ones_own_is_a_fault_everywhere() {
    let law = "law = [{ name = 'l', in = 'any', before = \"'Cllr'\", mark = '[.]', then = 'continue' }]";
    with_layer(law).run("split --spec mine.toml a.txt").says(1, &["error[law]", "Cllr⟦.⟧"]);
}

#[test]
fn json_and_sarif_list_the_laws() {
    let sandbox = with_layer(&format!("{NO_FULL_STOP}\nwaive = 'question-ends'"));
    let report = |format| -> Value {
        serde_json::from_str(&sandbox.run(&format!("check mine.toml --format {format}")).stdout).unwrap()
    };
    let (laws, sarif) = (&report("json")["laws"], &report("sarif")["runs"][0]);
    let result =
        |name: &str| &laws.as_array().unwrap().iter().find(|law| law["name"] == name).unwrap()["result"];
    let names = ["title-never-ends", "stop-before-starter-ends", "question-ends"];
    assert_eq!(json!(names.map(result)), json!(["proved", "failed", "waived"]));
    assert_eq!(&sarif["properties"]["laws"], laws);
    let broken = sarif["results"].as_array().unwrap().iter().find(|it| it["ruleId"] == "law").unwrap();
    assert_eq!(broken["locations"][0]["physicalLocation"]["region"]["startLine"], 3);
}

#[test]
fn each_likely_mistake_names_its_line_and_its_cure() {
    let stop = |keys| exception(&format!("in = 'splitting', then = 'continue', {keys}"));
    let cases = [
        ("kinds.never-last = \"title | connective | 'Zq'\"".into(), "write `add.kinds.never-last`"),
        ("words.counter = ['etc']".into(), "write `add.words.counter`"),
        (stop("before = 'lower-case', mark = '[.]', examples = 'a vit. B'"), "give `r` the key `waive"),
        (
            stop("before = \"'Zq'\", mark = '[.]', after = 'space', examples = 'Zq. B'"),
            "write `gap` for `space`",
        ),
        (r#"add.kinds.never-last = "'\n' 'Zq'""#.into(), "write `line`"),
        (stop("before = \"'Zq'\", mark = '[;.]', examples = 'Zq. B'"), "add it with `add.marks`"),
        ("kinds.ranks = \"'Zq'\"".into(), "name it in a kind or a rule"),
        (
            exception(
                "in = 'inside', before = \"'Zq'\", mark = 'close', then = 'split', examples = '(Zq) |B'",
            ),
            "add `next = \"narrative\"`",
        ),
        ("add.words.title = 'Vit, vit'".into(), "\"Vit\", \"vit\""),
    ];
    for (changes, cure) in cases {
        let run = with_layer(&changes).run("check mine.toml --deny-warnings");
        let mut diagnostics = run.stderr.split("\n\n");
        assert!(diagnostics.any(|it| it.contains("--> mine.toml:3:") && it.contains(cure)), "{}", run.stderr);
        run.says(1, &[]);
    }
    with_layer("add.words.title = 'Vit, vit'").run("check mine.toml").says(0, &["warning[slip]"]);
    with_layer("add.words.title = 'Vit'").run("check mine.toml --deny-warnings").clean();
}

#[test]
fn a_review_leads_with_what_changed_and_folds_the_rest() {
    let sandbox = with_layer("add.words.title = 'Cllr'");
    sandbox.write("gold.txt", "Ask Cllr. Hale.\nHe knows.\n");
    let report = sandbox
        .run("check mine.toml --base english --corpus a.txt --gold gold.txt --format markdown")
        .clean();
    let (lead, folded) = report.split_once("<details>").unwrap();
    insta::assert_snapshot!(lead);
    assert!(folded.contains("## Matrix") && folded.contains("`It rained. \\|We left.`"));
}

#[test]
fn a_review_shows_what_is_broken_and_what_is_waived() {
    let report = with_layer(&format!("{NO_FULL_STOP}\nwaive = ['full-stop', 'question-ends']"))
        .run("check mine.toml --base english --corpus a.txt")
        .says(1, &[]);
    let (lead, _) = report.split_once("\n\n").unwrap();
    let wanted = [
        "The rule `full-stop` is removed",
        "the law stop-before-starter-ends is broken",
        "The law `question-ends` is now waived",
        "The examples of `full-stop` are now waived",
        "`a.txt:1`: `It rained. |We left.",
    ];
    assert!(wanted.iter().all(|it| lead.contains(it)) && lead.lines().count() < 30, "{lead}");
    with_layer("").run("check mine.toml --base none.toml").says(1, &["cannot read the spec `none.toml`"]);
}

#[test]
fn a_new_pair_is_one_change_though_rules_gain_its_states() {
    let sandbox = Sandbox::new();
    sandbox.write("old.toml", "format = 2\nextends = 'classic'\npairs.angle = { open = '<', close = '>' }");
    let report = sandbox.run("check classic --base old.toml --format json").clean();
    let edits = &serde_json::from_str::<Value>(&report).unwrap()["changes"]["edits"];
    let removed = ["open = <", "close = >"];
    assert_eq!(
        edits,
        &json!([{ "sort": "pair", "name": "angle", "how": "removed", "added": [], "removed": removed }])
    );
}
