//! Nothing that a tool quotes from a spec, a text or a file's name can act on a terminal.

#![cfg(unix)]

use crate::sandbox::{Run, Sandbox};

/// An escape sequence of each width, a bell and a right-to-left override.
const ACTIVE: &str = "\u{1B}c\u{9B}2J\u{7}\u{202E}";
const IN_TOML: &str = r"\u001Bc\u009B2J\u0007\u202E";

#[test]
fn no_tool_prints_a_control_character() {
    let sandbox = Sandbox::new();
    let (sound, faulty, text) =
        (format!("a{ACTIVE}.toml"), format!("b{ACTIVE}.toml"), format!("c{ACTIVE}.txt"));
    let layer = |example: &str| {
        format!(
            "format = 2\nextends = 'classic'\nadd.words.title = ['Insp']\n[[rule]]\nname = 'odd'\noverrides = true\n\
             in = 'narrative'\nbefore = \"'{IN_TOML}'\"\nmark = '[.]'\nthen = 'continue'\nexamples = [\"{example}\"] # \u{202E}"
        )
    };
    sandbox.write(&sound, layer(&format!("{IN_TOML}. No"))).write(&faulty, layer(&format!("{IN_TOML}. |No")));
    sandbox.write("key.toml", format!("format = 2\nextends = \"{IN_TOML}\"\n\"{IN_TOML}\" = 1"));
    sandbox.write(
        &text,
        format!("See {ACTIVE} Zq. 4 and {ACTIVE} Zq. 5 or {ACTIVE}. No {ACTIVE}\nMore.\n").repeat(3),
    );
    sandbox.write("bad.conllu", format!("{ACTIVE}{}", "\t_".repeat(9)));
    let mut commands = vec![
        format!("diff classic {sound} {text}"),
        format!("diff classic {sound} --format json"),
        format!("explain --spec {faulty} {ACTIVE}.X"),
        format!("explain --spec {sound} --format json {ACTIVE}.X"),
        format!("score --spec {sound} {text}"),
        format!("score --spec {sound} --format json {text}"),
        "score --as conllu bad.conllu".into(),
        format!("learn --spec {sound} {text}"),
        format!("generate {sound} --out d{ACTIVE} --check"),
        format!("specs {ACTIVE}"),
        format!("check {sound} --dump lexicon"),
    ];
    for format in ["text", "json", "markdown", "sarif", "html"] {
        commands.extend(
            [&sound, &faulty, "key.toml"]
                .map(|spec| format!("check {spec} --corpus {text} --format {format}")),
        );
    }
    for command in commands {
        let run = Run::from(sandbox.command(&command).output().unwrap());
        let said = run.stdout + &run.stderr;
        assert!(!said.is_empty() && !said.contains("Usage:"), "{command:?}: {said:?}");
        assert!(!said.contains(['\u{1B}', '\u{9B}', '\u{7}', '\u{202E}']), "{command:?}: {said:?}");
    }
}
