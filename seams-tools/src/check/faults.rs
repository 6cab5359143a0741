//! Faults as a report gives them: with lines and columns in place of byte offsets.

use std::fmt;
use std::path::Path;

use seams_spec::Faults;
use seams_spec::source::{Source, Span};
use seams_spec::witness::{self, spell};
use serde::Serialize;

use super::proofs::refuted_by;

/// One thing that is wrong with a spec, or doubtful.
#[derive(Debug, Serialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it")]
pub struct Fault<'a> {
    pub code: &'static str,
    /// The proof that it refutes or, for a warning, bears on.
    pub proof: &'static str,
    pub message: &'a str,
    /// The main one is first.
    pub labels: Vec<Label<'a>>,
    pub witness: Option<Witness<'a>>,
    pub notes: &'a [String],
    pub cure: Option<&'a str>,
}

/// What a fault says of one place.
#[derive(Debug, Serialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it")]
pub struct Label<'a> {
    #[serde(flatten)]
    pub place: Place<'a>,
    pub text: &'a str,
}

/// A stretch of a file. Columns count characters from 1, and the end is past the last.
#[derive(Debug, Serialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it")]
pub struct Place<'a> {
    pub file: &'a str,
    /// A built-in spec has none.
    #[serde(skip)]
    pub path: Option<&'a Path>,
    pub line: usize,
    pub column: usize,
    pub end_line: usize,
    pub end_column: usize,
}

/// A shortest text that shows a fault. Its three parts have invisible characters and bad bytes as escapes.
#[derive(Debug, Serialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it")]
pub struct Witness<'a> {
    pub state: &'a str,
    pub before: String,
    pub mark: String,
    pub after: String,
}

pub(super) fn of(faults: &Faults) -> Vec<Fault<'_>> {
    let each = faults.list.iter().map(|fault| Fault {
        code: fault.code.word(),
        proof: refuted_by(fault.code),
        message: &fault.message,
        labels: (fault.labels.iter())
            .map(|(span, text)| Label { place: Place::new(&faults.sources, *span), text })
            .collect(),
        witness: fault.witness.as_ref().map(Witness::new),
        notes: &fault.notes,
        cure: fault.cure.as_deref(),
    });
    each.collect()
}

impl<'a> Place<'a> {
    pub(super) fn new(sources: &'a [Source], span: Span) -> Self {
        let source = &sources[span.source.index()];
        let ((line, column), (end_line, end_column)) = (source.place(span.start), source.place(span.end));
        Self { file: &source.name, path: source.path.as_deref(), line, column, end_line, end_column }
    }
}

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

impl<'a> Witness<'a> {
    pub(super) fn new(witness::Witness { state_name, text, mark, .. }: &'a witness::Witness) -> Self {
        let [before, mark, after] = [&text[..mark.start], &text[mark.clone()], &text[mark.end..]].map(spell);
        Self { state: state_name, before, mark, after }
    }

    pub(super) fn spelt(&self) -> String {
        format!("{}⟦{}⟧{}", self.before, self.mark, self.after)
    }
}

impl fmt::Display for Witness<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` in state `{}`", self.spelt(), self.state)
    }
}
