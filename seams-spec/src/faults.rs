//! The faults of a spec, laid out as rustc would.

use std::error::Error;
use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::fault::{Code, Fault};
use crate::source::Source;

/// The most faults of one code that are shown; the rest are counted.
const SHOWN: usize = 12;

/// One change can break dozens of inherited examples.
const EXAMPLES_SHOWN: usize = 4;

/// Why a spec was refused. It displays as diagnostics in the style of rustc.
#[derive(Clone)]
pub struct Faults {
    /// The files of the spec.
    pub sources: Vec<Source>,
    /// The faults, sorted by code.
    pub list: Vec<Fault>,
}

impl Faults {
    /// The code of each fault, such as `gap`.
    pub fn codes(&self) -> impl Iterator<Item = &'static str> {
        self.list.iter().map(|fault| fault.code.word())
    }

    /// The diagnostics with ANSI colours, for a terminal.
    pub fn styled(&self) -> String {
        render(self, true)
    }
}

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&render(self, false))
    }
}

/// The diagnostics again, so that `unwrap` and `?` in `main` show something readable.
impl fmt::Debug for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl Error for Faults {}

fn render(faults: &Faults, styled: bool) -> String {
    let renderer = if styled { Renderer::styled() } else { Renderer::plain() };
    let mut parts = Vec::new();
    for alike in faults.list.chunk_by(|a, b| a.code == b.code) {
        let shown = if alike[0].code == Code::Example { EXAMPLES_SHOWN } else { SHOWN };
        parts.extend(alike.iter().take(shown).map(|fault| renderer.render(&[group(fault, &faults.sources)])));
        if alike.len() > shown {
            parts.push(format!("and {} more of the sort `{}`", alike.len() - shown, alike[0].code.word()));
        }
    }
    // The renderer makes the C0 controls of a title or a line visible, but not these.
    parts.join("\n\n").replace(|char| ('\u{80}'..='\u{9F}').contains(&char), "\u{FFFD}")
}

fn group<'a>(fault: &'a Fault, sources: &'a [Source]) -> Group<'a> {
    let level = if fault.is_warning { Level::WARNING } else { Level::ERROR };
    let mut group = Group::with_title(level.primary_title(&fault.message).id(fault.code.word()));
    for labels in fault.labels.chunk_by(|a, b| a.0.source == b.0.source) {
        let source = &sources[labels[0].0.source.index()];
        let annotations = labels.iter().map(|(span, label)| {
            let kind =
                if *span == fault.labels[0].0 { AnnotationKind::Primary } else { AnnotationKind::Context };
            let range = source.text.floor_char_boundary(span.start)..source.text.ceil_char_boundary(span.end);
            kind.span(range).label((!label.is_empty()).then_some(label.as_str()))
        });
        group = group.element(
            Snippet::source(&source.text).path(without_controls(&source.name)).annotations(annotations),
        );
    }
    let witness =
        fault.witness.iter().map(|witness| Level::NOTE.with_name("witness").message(witness.to_string()));
    let notes = fault.notes.iter().map(|note| Level::NOTE.message(without_controls(note)));
    let cure = fault.cure.iter().map(|cure| Level::HELP.message(without_controls(cure)));
    group.elements(witness.chain(notes).chain(cure))
}

/// The renderer trusts messages, and ours can quote a spec.
fn without_controls(message: &str) -> String {
    let reorders = |char| matches!(char, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    message.replace(|char: char| char.is_control() && char != '\n' || reorders(char), "\u{FFFD}")
}
