//! One of the two specs, and what it makes of a text.

use std::ops::Range;

use seams::{Dialog, Splitter};
use seams_codegen::Compiled;
use seams_spec::{Faults, Spec};

use crate::wording::spell;

/// What starts a line about the first spec, and about the second.
pub(super) const SIGNS: [char; 2] = ['-', '+'];

#[derive(Debug)]
pub(super) struct Version {
    pub spec: Spec,
    compiled: Compiled,
}

impl Version {
    pub(super) fn new(spec: Spec) -> Result<Self, Faults> {
        Ok(Self { compiled: Compiled::new(&spec)?, spec })
    }

    pub(super) fn splitter(&self) -> Splitter<'_> {
        self.compiled.splitter()
    }

    /// `text` with `|` where each later sentence starts, as in a spec's examples.
    pub(super) fn result(&self, text: &[u8]) -> String {
        let (mut shown, mut at) = (Vec::new(), 0);
        for (index, sentence) in sentences(self.splitter(), text).enumerate() {
            let cut: &[u8] = if index == 0 { b"" } else { b"|" };
            shown.extend([&text[at..sentence.range.start], cut, &sentence.with_dialog(text)].concat());
            at = sentence.range.end;
        }
        spell(&[&shown, &text[at..]].concat())
    }
}

/// All that a user can see of a sentence.
#[derive(Debug, PartialEq)]
pub(super) struct Sentence<'t> {
    pub range: Range<usize>,
    dialog: Vec<Dialog<'t>>,
}

pub(super) fn sentences<'t>(splitter: Splitter<'t>, text: &'t [u8]) -> impl Iterator<Item = Sentence<'t>> {
    splitter.sentences(text).map(|it| Sentence { range: it.range(), dialog: it.dialog().collect() })
}

/// Runs both.
pub(super) fn differ_on([old, new]: &[Version; 2], text: &[u8]) -> bool {
    sentences(old.splitter(), text).ne(sentences(new.splitter(), text))
}

impl Sentence<'_> {
    /// The sentence, with each span of dialog as `⟨pair: text⟩`.
    pub(super) fn with_dialog(&self, text: &[u8]) -> Vec<u8> {
        let (mut shown, mut at) = (Vec::new(), self.range.start);
        for span in &self.dialog {
            let (before, inside) = (&text[at..span.start], &text[span.start..span.end]);
            shown.extend([before, format!("⟨{}: ", span.pair).as_bytes(), inside, "⟩".as_bytes()].concat());
            at = span.end;
        }
        [&shown, &text[at..self.range.end]].concat()
    }
}
