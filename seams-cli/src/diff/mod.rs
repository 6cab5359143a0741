//! Compares what two specs do: their cuts and their dialog spans, whatever their rules are called.

mod effect;
pub(crate) mod kinds;
pub(crate) mod places;
pub(crate) mod summary;
#[cfg(test)]
mod tests;
mod tokens;

use std::ops::Range;
use std::path::Path;

use seams::{Dialog, Splitter};
use seams_codegen::Compiled;
use seams_spec::Spec;

use crate::error::Result;

/// What starts a line about the first spec, and about the second.
const SIGNS: [char; 2] = ['-', '+'];

/// One of the two specs.
pub(crate) struct Version {
    spec: Spec,
    compiled: Compiled,
}

impl Version {
    pub(crate) fn load(name_or_path: &Path) -> Result<Self> {
        let spec = Spec::load(name_or_path)?;
        Ok(Self { compiled: Compiled::new(&spec)?, spec })
    }

    pub(crate) fn splitter(&self) -> Splitter<'_> {
        self.compiled.splitter()
    }
}

/// All that a user can see of a sentence.
#[derive(Debug, PartialEq)]
struct Sentence<'t> {
    range: Range<usize>,
    dialog: Vec<Dialog<'t>>,
}

fn sentences<'t>(splitter: Splitter<'t>, text: &'t [u8]) -> impl Iterator<Item = Sentence<'t>> {
    splitter.sentences(text).map(|it| Sentence { range: it.range(), dialog: it.dialog().collect() })
}

/// Runs both.
fn differ_on([old, new]: &[Version; 2], text: &[u8]) -> bool {
    sentences(old.splitter(), text).ne(sentences(new.splitter(), text))
}

impl Sentence<'_> {
    /// The sentence, with each span of dialog as `⟨pair: text⟩`.
    fn with_dialog(&self, text: &[u8]) -> Vec<u8> {
        let (mut shown, mut at) = (Vec::new(), self.range.start);
        for span in &self.dialog {
            let (before, inside) = (&text[at..span.start], &text[span.start..span.end]);
            shown.extend([before, format!("⟨{}: ", span.pair).as_bytes(), inside, "⟩".as_bytes()].concat());
            at = span.end;
        }
        [&shown, &text[at..self.range.end]].concat()
    }
}
