//! The stages that bytes pass through, each with tables of its own.

/// A group of tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// From bytes to atoms.
    Lexicon,
    /// From atoms to rules.
    Decisions,
    /// From the nearest bytes straight to a verdict.
    Glance,
    /// The bytes that need a look.
    Prefilter,
    /// What things are called, and the public word lists.
    Names,
}

impl Stage {
    /// Every stage, each derived from those before it.
    pub const ALL: [Self; 5] = [Self::Lexicon, Self::Decisions, Self::Glance, Self::Prefilter, Self::Names];

    /// Its name in reports.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Lexicon => "lexicon",
            Self::Decisions => "decisions",
            Self::Glance => "glance",
            Self::Prefilter => "prefilter",
            Self::Names => "names",
        }
    }
}
