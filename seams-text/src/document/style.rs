//! What a block is part of, as markup tells it to a builder.

use super::block::Kind;
use super::draft::Claim;

/// What text is part of.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Style {
    pub(crate) kind: Kind,
    pub(crate) level: u8,
    /// What takes it out of the story's flow: a note or an epigraph.
    pub(crate) aside: Option<Kind>,
    /// Whether headings here are another text's, and so start no section.
    pub(crate) is_quoted: bool,
    pub(crate) claim: Option<Claim>,
}

impl Style {
    /// The style of a `kind` of block inside this one. Nothing inside code is anything else.
    pub(crate) fn within(self, kind: Kind, level: u8) -> Self {
        let is_kept = self.kind == Kind::Code || kind == Kind::Heading && self.is_quoted;
        if is_kept { self } else { Self { kind, level, ..self } }
    }

    /// The style inside one note, or one epigraph. All that is in a note is the note's.
    pub(crate) fn aside(self, kind: Kind) -> Self {
        Self { aside: self.aside.filter(|&it| it == Kind::Note).or(Some(kind)), is_quoted: true, ..self }
    }
}
