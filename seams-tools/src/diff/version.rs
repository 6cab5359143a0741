//! One of the two specs, and what it makes of a text.

use std::ops::Range;

use seams::{Dialog, Role, Splitter};
use seams_codegen::Compiled;
use seams_spec::{Faults, Spec};
use seams_text::Layout;

use crate::wording::spell;

/// What starts a line about the first spec, and about the second.
pub(super) const SIGNS: [char; 2] = ['-', '+'];

#[derive(Debug)]
pub(super) struct Version {
    pub spec: Spec,
    compiled: Compiled,
    /// Whether a span's `role` and `continues` count, as they do if both specs give them.
    pub has_roles: bool,
}

impl Version {
    pub(super) fn both(old: Spec, new: Spec) -> Result<[Self; 2], Faults> {
        let has_roles = [&old.model, &new.model].iter().all(|model| {
            model.states.iter().any(|state| state.role.is_some())
                || model.rules.iter().any(|rule| rule.continues)
        });
        let version = |spec| Ok::<_, Faults>(Self { compiled: Compiled::new(&spec)?, spec, has_roles });
        Ok([version(old)?, version(new)?])
    }

    pub(super) fn sentences<'t>(
        &'t self,
        view: &'t [u8],
        layout: Layout,
    ) -> impl Iterator<Item = Sentence<'t>> {
        let counted = |span: Dialog<'t>| {
            if self.has_roles { span } else { Dialog::new(span.start, span.end, span.pair) }
        };
        let sentences = layout.splitter(self.splitter()).sentences(view);
        sentences.map(move |it| Sentence { range: it.range(), dialog: it.dialog().map(counted).collect() })
    }

    pub(super) fn splitter(&self) -> Splitter<'_> {
        self.compiled.splitter()
    }

    /// `text` with `|` where each later sentence starts, as in a spec's examples.
    pub(super) fn result(&self, text: &[u8]) -> String {
        let (mut shown, mut at) = (Vec::new(), 0);
        for (index, sentence) in self.sentences(text, Layout::Blank).enumerate() {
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

/// Runs both.
pub(super) fn differ_on([old, new]: &[Version; 2], text: &[u8]) -> bool {
    old.sentences(text, Layout::Blank).ne(new.sentences(text, Layout::Blank))
}

impl Sentence<'_> {
    /// The sentence, with each span of dialog as `⟨pair, role: text⟩`.
    pub(super) fn with_dialog(&self, text: &[u8]) -> Vec<u8> {
        let (mut shown, mut at) = (Vec::new(), self.range.start);
        for span in &self.dialog {
            let (before, inside) = (&text[at..span.start], &text[span.start..span.end]);
            let label = [Some(span.pair), span.role.map(Role::name), span.continues.then_some("continues")];
            let label: Vec<&str> = label.into_iter().flatten().collect();
            shown.extend(
                [before, format!("⟨{}: ", label.join(", ")).as_bytes(), inside, "⟩".as_bytes()].concat(),
            );
            at = span.end;
        }
        [&shown, &text[at..self.range.end]].concat()
    }
}
