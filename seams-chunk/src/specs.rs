//! The specs that give the levels.

use seams::{BuiltIn, Splitter};
use seams_text::Choice;

/// The specs that say where sentences end: one for all text, and one for those that are too long.
///
/// Below them comes the built-in `clauses`, which serves every language.
#[derive(Clone, Copy, Debug)]
pub struct Specs<'t> {
    pub(crate) sentences: Splitter<'t>,
    pub(crate) fine: Option<Splitter<'t>>,
}

impl<'t> Specs<'t> {
    /// `sentences` gives the sentences and quotations, and `fine` the sentences inside speech.
    ///
    /// With no `fine`, that is `multilingual-fine` if the `seams` library has it.
    pub fn new(sentences: Splitter<'t>, fine: Option<Splitter<'t>>) -> Self {
        Self { sentences, fine: fine.or_else(|| seams::built_in("multilingual-fine")) }
    }

    /// The spec that has been chosen for a text, with its fine form. `fine` is that of a spec that was named.
    pub fn chosen(choice: Choice<'t>, fine: Option<Splitter<'t>>) -> Self {
        Self::new(choice.splitter, choice.spec.and_then(BuiltIn::fine).map(BuiltIn::splitter).or(fine))
    }

    /// Just these two, so that a program need hold no other spec. They may be the same.
    pub fn exactly(sentences: Splitter<'t>, fine: Splitter<'t>) -> Self {
        Self { sentences, fine: Some(fine) }
    }

    /// The built-in spec with this name, with its fine form.
    pub fn built_in(name: &str) -> Option<Self> {
        let spec = BuiltIn::find(name)?;
        Some(Self::new(spec.splitter(), spec.fine().map(BuiltIn::splitter)))
    }
}

impl Default for Specs<'_> {
    /// `english` and `english-fine`.
    fn default() -> Self {
        Self { sentences: seams::ENGLISH, fine: Some(seams::ENGLISH_FINE) }
    }
}
