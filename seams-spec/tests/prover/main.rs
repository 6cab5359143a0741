//! Gives the prover specs that are wrong in every way, and checks what it says of them.

mod diagnostics;
mod extends;
mod fuzz;
mod limits;
mod mutants;
mod mutation;
mod oracle;
mod schema;

use seams_codegen::Compiled;
use seams_spec::{Analysis, Spec};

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
