//! `seams explain`.

use crate::sandbox::{Run, Sandbox};

/// The line of `classic` that names a rule.
fn line_of(rule: &str) -> usize {
    let classic = seams_spec::built_in::find("classic").unwrap().text;
    1 + classic.lines().position(|line| line == format!("name = \"{rule}\"")).unwrap()
}

#[test]
fn each_seam_has_its_state_kinds_rule_and_outcome() {
    let text = "(Go.) Ask Dr. Hale";
    let run = Run::from(Sandbox::new().command("explain --spec classic").arg(text).output().unwrap());
    let (output, line) = (run.clean(), line_of("close-and-split"));
    let blocks: Vec<&str> = output.split("\n\n").collect();
    let closer = format!(
        "(Go.⟦)⟧ Ask Dr. …
  state   round.inside
  before  not-an-end, touching
  after   gap, new-sentence
  rule    `close-and-split` at classic.toml (built in):{line}
  asks    mark `close`, after `new-sentence`
  then    split, next narrative"
    );
    assert_eq!(blocks[2], closer);
    assert_eq!(blocks[4], "4 seams, 2 sentences\n  1  (Go.)\n       round: (Go.)\n  2  Ask Dr. Hale\n");
}

#[test]
fn a_rule_is_placed_in_the_file_that_wrote_it() {
    let sandbox = Sandbox::new();
    let rule =
        "[[rule]]\nname = 'semicolon'\nin = 'narrative'\nmark = '[;]'\nthen = 'split'\nexamples = ['a; |b']";
    sandbox.write("mine.toml", format!("format = 2\nextends = 'classic'\nadd.marks = '[;]'\n{rule}"));
    let output = sandbox.pipe("explain --spec mine.toml -", "So; it. Is").clean();
    assert!(output.contains("`semicolon` at mine.toml:5\n"), "{output}");
    assert!(output.contains(&format!("`stop` at classic.toml (built in):{}\n", line_of("stop"))), "{output}");
}

#[test]
fn line_ends_can_be_paragraphs_and_nothing_is_invisible() {
    let output =
        Sandbox::new().pipe("explain --spec classic --paragraphs line -", "a\u{1B}\nb\u{200B}").clean();
    assert!(output.starts_with("a\\u{1b}⟦\\n⟧b\\u{200b}\n"), "{output}");
    assert!(output.contains("1 seam, 2 sentences"), "{output}");
}

#[test]
fn standard_input_can_be_in_a_named_encoding() {
    assert!(
        Sandbox::new()
            .pipe("explain --spec classic --encoding koi8-r -", b"\xE4\xC1.")
            .clean()
            .starts_with("Да⟦.⟧")
    );
}

#[test]
fn mistakes_are_told() {
    let sandbox = Sandbox::new();
    sandbox
        .write("novel", "Text.")
        .write("gap.toml", "format = 1\nextends = 'classic'\nremove.rules = ['stop']");
    sandbox.run("explain --spec classic novel").says(0, &["seams explain - < FILE"]);
    assert_eq!(sandbox.run("explain --spec gap.toml x").says(1, &["error[gap]"]), "");
    assert_eq!(sandbox.pipe("explain --spec classic -", "").clean(), "0 seams, 0 sentences\n");
}
