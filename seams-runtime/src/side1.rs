//! Side tables: what specs of format 2 need beside [`layout1`](crate::layout1).
//!
//! Generated code names this module too, so it is as fixed as that one.

pub use crate::role::Role;

/// The most bytes of text that a phrase can match, with its whitespace as it stands there.
pub const MAX_PHRASE_SPAN: usize = 128;
/// The most states in the automaton of word shapes, in place of `layout1`'s limit.
pub const MAX_SHAPE_STATES: usize = 200;

/// The side tables of one spec.
#[derive(Debug)]
pub struct Tables<'t> {
    /// The listed entries of several tokens.
    pub phrases: Phrases<'t>,
    /// The role of each state, as far as the last that has one.
    pub roles: &'t [Option<Role>],
    /// The rules at whose paragraph break a span continues, in order.
    pub continuing: &'t [u16],
}

impl Tables<'_> {
    /// Those of a spec that needs none.
    pub const EMPTY: Tables<'static> = Tables {
        phrases: Phrases { text: "", slots: &[0], places: &[0], joints: &[], most_tokens: 0 },
        roles: &[],
        continuing: &[],
    };

    #[inline]
    pub(crate) fn role_of(&self, state: u8) -> Option<Role> {
        self.roles.get(usize::from(state)).copied().flatten()
    }
}

/// Finds *phrases*: entries of several tokens, from a word to a word, that are read as one word.
#[derive(Debug)]
pub struct Phrases<'t> {
    /// The phrases, joined, with a space for each gap.
    pub text: &'t str,
    /// A hash table like that of listed words, but hashed by every byte. It holds each phrase, and with
    /// the atom `NONE` each run of its first tokens.
    pub slots: &'t [u32],
    /// The flags below, for all the words with each hash. The length is a power of two.
    pub places: &'t [u8],
    /// For each atom, as far as the last that does, whether it stands between words of a phrase.
    pub joints: &'t [bool],
    /// The most tokens in one.
    pub most_tokens: u8,
}

impl Phrases<'_> {
    /// The word may start a phrase.
    pub const FIRST: u8 = 1;
    /// It may be in one, and not at its end.
    pub const NOT_LAST: u8 = 2;
    /// It may end one.
    pub const LAST: u8 = 4;
}
