//! What a dialog span is for.

/// What a dialog span is for. A spec gives roles to its states.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// Someone speaks.
    Speech,
    /// A title, a term or scare quotes.
    Quoted,
    /// A remark in brackets.
    Aside,
}

impl Role {
    /// Every role.
    pub const ALL: &[Self] = &[Self::Speech, Self::Quoted, Self::Aside];

    /// Its name in a spec and in rows.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Speech => "speech",
            Self::Quoted => "quoted",
            Self::Aside => "aside",
        }
    }
}
