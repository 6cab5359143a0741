//! Each spec in `examples/specs` is proved, and splits the cases beside it as they say.

use std::fs;
use std::path::{Path, PathBuf};

use seams::Splitter;
use seams_codegen::{Compiled, Spec};

fn path(name: &str, extension: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/specs").join(name).with_extension(extension)
}

fn cases(name: &str) -> Vec<String> {
    let file = fs::read_to_string(path(name, "txt")).unwrap();
    file.lines().filter(|line| !line.starts_with('#')).map(|line| line.replace("\\n", "\n")).collect()
}

/// The case with its `|`s where `splitter` puts them.
fn remark(splitter: Splitter<'_>, case: &str) -> String {
    let mut text = case.replace('|', "");
    let starts: Vec<usize> = splitter.sentences(text.as_str()).map(|it| it.range().start).collect();
    starts.iter().skip(1).rev().for_each(|&start| text.insert(start, '|'));
    text
}

fn assert_cases_pass(name: &str) {
    let spec = Spec::load(path(name, "toml")).unwrap_or_else(|faults| panic!("{faults}"));
    assert_eq!(spec.warnings().to_string(), "");
    let (compiled, cases) = (Compiled::new(&spec).unwrap(), cases(name));
    let found = cases.iter().map(|case| (case, remark(compiled.splitter(), case)));
    let wrong: Vec<_> = found.filter(|(case, found)| *case != found).collect();
    assert!(!cases.is_empty() && wrong.is_empty(), "wanted, and found: {wrong:#?}");
}

#[test]
fn a_short_layer_makes_a_language() {
    assert_cases_pass("danish");
}

#[test]
fn a_few_lines_mend_what_english_gets_wrong() {
    for name in ["abbreviation", "pair", "exception"] {
        assert_cases_pass(name);
        cases(name).iter().for_each(|case| assert_ne!(*case, remark(seams::ENGLISH, case)));
    }
}
