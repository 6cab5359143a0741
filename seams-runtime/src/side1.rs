//! Side tables: what has been added to [`layout1`](crate::layout1).
//!
//! Generated code names this module too, so it is as fixed as that one.

use crate::layout1::Triggers;
pub use crate::role::Role;

/// The most bytes of text that a phrase can match, with its whitespace as it stands there.
pub const MAX_PHRASE_SPAN: usize = 128;
/// The most states in the automaton of word shapes, in place of `layout1`'s limit.
pub const MAX_SHAPE_STATES: usize = 200;

/// How many more bytes a long glance reads on each side, for scripts of three-byte letters.
pub const LONG_GLANCE_EXTRA: usize = 2;

/// Flags for the bytes outside ASCII, which tell marks from the letters that start as they do.
///
/// A character needs a look if its first two bytes are `SHARED`, if they are `OWN_OF_TWO` and `OWN`, or
/// if its first three are `OWN`, `OWN` and `THIRD`.
#[expect(missing_docs, reason = "they are explained together")]
pub mod wide {
    pub const SHARED: u8 = 1;
    pub const OWN: u8 = 2;
    pub const OWN_OF_TWO: u8 = 4;
    pub const THIRD: u8 = 4;
}

/// As [`Triggers::new`], but the bytes outside ASCII have the flags of [`wide`].
pub const fn triggers(flags: [u8; 256]) -> Triggers {
    Triggers::of(flags)
}

/// The side tables of one spec.
#[derive(Debug)]
pub struct Tables<'t> {
    /// The listed entries of several tokens.
    pub phrases: Phrases<'t>,
    /// The role of each state, as far as the last that has one.
    pub roles: &'t [Option<Role>],
    /// The rules at whose paragraph break a span continues, in order.
    pub continuing: &'t [u16],
    /// Whether the glance is a long one.
    pub is_glance_long: bool,
}

impl Tables<'_> {
    /// Those of a spec that needs none.
    pub const EMPTY: Tables<'static> = Tables {
        phrases: Phrases { text: "", slots: &[0], places: &[0], joints: &[], most_tokens: 0 },
        roles: &[],
        continuing: &[],
        is_glance_long: false,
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
