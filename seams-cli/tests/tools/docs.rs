//! The transcripts in the manual are what the tools print.

use std::fs;

use crate::sandbox::{Run, Sandbox};

/// Lines of the built-in specs may move without making the manual wrong.
fn without_line_numbers(output: &str) -> Vec<&str> {
    output.lines().map(|line| line.split("(built in):").next().unwrap()).collect()
}

#[test]
fn explain_and_diff() {
    let page = fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/spec-tools.md")).unwrap();
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", "format = 1\nextends = 'classic'\nadd.words.title = ['Insp']");
    let blocks: Vec<&str> = page.split("```").filter_map(|it| it.strip_prefix("console\n$ seams ")).collect();
    assert_eq!(blocks.len(), 2);
    for block in blocks {
        let (command, wanted) = block.split_once('\n').unwrap();
        let mut parts = command.split_terminator('\'');
        let output = sandbox.command(parts.next().unwrap()).args(parts).output().unwrap();
        assert_eq!(without_line_numbers(&Run::from(output).clean()), without_line_numbers(wanted));
    }
}
