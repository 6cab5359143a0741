//! The transcripts in the README and the manual are what the tools print.
//!
//! Each page runs from top to bottom in a sandbox of its own. A `toml` block whose first line is
//! `# name.toml` is saved as that file. In a `console` block, each `$` line that calls `seams` is run
//! by `sh`, and must print the lines below it on stdout and stderr. A line `…` stands for any lines.

#![cfg(unix)]

use std::fs;
use std::path::{Path, PathBuf};

use crate::sandbox::{Run, SEAMS, Sandbox};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
const SAMPLE: &str = "examples/sample.txt";

fn pages() -> impl Iterator<Item = PathBuf> {
    let manual = fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    manual
        .chain([Path::new(ROOT).join("README.md")])
        .filter(|page| page.is_file() && page.extension().is_some_and(|it| it == "md"))
}

/// The built-in specs' lines may move, and their tables change size, without making the manual wrong.
fn steady_lines(output: &str) -> Vec<&str> {
    let steady = |line| {
        ["(built in):", "tables take"].iter().fold(line, |line: &str, it| line.split(it).next().unwrap())
    };
    output.trim_end().lines().map(steady).map(str::trim_end).collect()
}

fn fits(shown: &[&str], printed: &[&str]) -> bool {
    match shown {
        [] => printed.is_empty(),
        ["…", rest @ ..] => (0..=printed.len()).any(|elided| fits(rest, &printed[elided..])),
        [line, rest @ ..] => printed.first() == Some(line) && fits(rest, &printed[1..]),
    }
}

fn shell(sandbox: &Sandbox, command: &str) -> String {
    let script = format!("seams() {{ \"$SEAMS\" \"$@\"; }}; exec 2>&1; {command}");
    Run::from(sandbox.program("sh", "-c").arg(script).env("SEAMS", SEAMS).output().unwrap()).stdout
}

/// For each command of a page, what is untrue in its transcript.
fn run_page(page: &Path) -> Vec<Option<String>> {
    let (sandbox, mut results) = (Sandbox::new(), Vec::new());
    sandbox.write(SAMPLE, fs::read(Path::new(ROOT).join(SAMPLE)).unwrap());
    for block in fs::read_to_string(page).unwrap().split("\n```").skip(1).step_by(2) {
        if let Some(spec) = block.strip_prefix("toml\n") {
            let comment = spec.lines().next().and_then(|line| line.strip_prefix("# "));
            if let Some(name) = comment.filter(|name| name.ends_with(".toml")) {
                sandbox.write(name, spec);
            }
        }
        for step in block.strip_prefix("console").unwrap_or("").split("\n$ ") {
            let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
            if command.starts_with("seams ") || command.contains("| seams ") {
                let printed = shell(&sandbox, command);
                let is_true = fits(&steady_lines(shown), &steady_lines(&printed));
                let fault = || {
                    format!("{}: `{command}` prints\n{printed}\nbut the page has\n{shown}\n", page.display())
                };
                results.push((!is_true).then(fault));
            }
        }
    }
    results
}

#[test]
fn each_transcript_is_true() {
    let results: Vec<_> = pages().flat_map(|page| run_page(&page)).collect();
    assert!(!results.is_empty(), "no page has an example");
    let untrue: String = results.into_iter().flatten().collect();
    assert!(untrue.is_empty(), "{untrue}");
}
