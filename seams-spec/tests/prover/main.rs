//! Gives the prover specs that are wrong in every way, and checks what it says of them.

mod bite;
mod diagnostics;
mod extends;
mod fuzz;
mod laws;
mod layers;
mod limits;
mod mutants;
mod mutation;
mod oracle;
mod schema;

use std::fs;

use seams_codegen::Compiled;
use seams_spec::{Analysis, Spec};
use tempfile::TempDir;

const SMALL: &str = include_str!("../specs/small.toml");

/// The text of a spec that makes `changes` to `SMALL`. Tests run in the crate's folder.
fn small_with(changes: &str) -> String {
    format!("format = 1\nextends = 'tests/specs/small.toml'\n{changes}")
}

fn analyse(text: &str) -> Analysis {
    Analysis::parse("mine.toml", text)
}

/// `text` with `|` between its sentences.
fn split(spec: &Spec, text: &str) -> String {
    let compiled = Compiled::new(spec).unwrap();
    compiled.splitter().sentences(text).map(|sentence| sentence.text()).collect::<Vec<_>>().join("|")
}

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}
