//! What the decisions, the glance and the prefilter say.

/// No mark, no pair, or no change of state.
pub const NONE: u8 = u8::MAX;

/// What a rule does at its mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// The sentence goes on.
    Continue,
    /// The sentence ends with the mark.
    Split,
    /// The next sentence starts with the mark, or with the word that the mark ends, as in `2.`
    SplitBefore,
}

/// Where the narrator's words start, in a state in which they break into speech. They take in the mark that
/// leads back to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Narrator {
    /// At the mark that leads to the state, as at a dash.
    FromMark = 1,
    /// After it, as after a comma.
    AfterMark = 2,
}

/// The end of a decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    /// The rule that matched.
    pub rule: u16,
    /// What it does.
    pub action: Action,
    /// The next state, or [`NONE`] to stay.
    pub next: u8,
}

impl Outcome {
    /// As an image holds it.
    pub const fn to_bytes(self) -> [u8; 4] {
        let [low, high] = self.rule.to_le_bytes();
        [low, high, self.action as u8, self.next]
    }

    #[inline(always)]
    pub(crate) const fn from_bytes([low, high, action, next]: [u8; 4]) -> Self {
        let action = match action {
            1 => Action::Split,
            2 => Action::SplitBefore,
            _ => Action::Continue,
        };
        Self { rule: u16::from_le_bytes([low, high]), action, next }
    }
}

/// How many bytes a glance reads before its anchor.
pub const GLANCE_BEFORE: usize = 4;
/// How many bytes it reads from its anchor on.
pub const GLANCE_AFTER: usize = 6;
/// How many more bytes a long glance reads on each side, for scripts of three-byte letters.
pub const LONG_GLANCE_EXTRA: usize = 2;

/// What happens at an anchor in one state: the next state, the flags below, and the mark's length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Verdict(pub u16);

impl Verdict {
    /// The text is cut.
    pub const SPLITS: u16 = 1 << 8;
    /// The cut falls before the mark and the word that it ends.
    pub const BEFORE: u16 = 1 << 9;
    /// The state changes.
    pub const MOVES: u16 = 1 << 10;
    /// The nearest bytes do not settle it.
    pub const UNSURE: u16 = 1 << 11;
    /// Every state splits here and goes to the same state, so a walk can start here.
    pub const RESETS: u16 = 1 << 12;

    /// The verdict for `action` at a mark of `len` bytes. Whitespace counts as no bytes.
    #[inline]
    pub const fn new(state: u8, action: Action, next: u8, len: usize) -> Self {
        let cut = match action {
            Action::Continue => 0,
            Action::Split => Self::SPLITS,
            Action::SplitBefore => Self::SPLITS | Self::BEFORE,
        };
        let (next, moves) = if next == NONE || next == state { (state, 0) } else { (next, Self::MOVES) };
        Self(next as u16 | cut | moves | (len as u16) << 13)
    }

    /// Whether any of `flags` is set.
    #[inline]
    pub const fn has(self, flags: u16) -> bool {
        self.0 & flags != 0
    }

    /// The state that follows.
    #[inline]
    pub const fn next(self) -> u8 {
        self.0 as u8
    }

    /// The length of the mark.
    #[inline]
    pub const fn mark_len(self) -> usize {
        (self.0 >> 13) as usize
    }
}

/// The prefilter's three sets of ASCII bytes, which say where an anchor that matters may be.
///
/// An *anchor* is the first byte of a mark, or the first line end of a mark that is whitespace.
pub mod trigger {
    /// Bytes that need a look unless a quiet byte follows.
    pub const UNLESS_BEFORE: u8 = 1;
    /// Bytes that need one unless they are between quiet bytes.
    pub const UNLESS_BETWEEN: u8 = 2;
    /// Bytes in both of those sets always need one.
    pub const ALWAYS: u8 = 3;
    /// The quiet bytes.
    pub const QUIET: u8 = 4;
}

/// Flags for the bytes outside ASCII, which tell marks from the letters that start as they do.
///
/// A character needs a look if its first byte is `ALWAYS`, if its first two are `SHARED`, if they are
/// `OWN_OF_TWO` and `OWN`, or if its first three are `OWN`, `OWN` and `THIRD`.
#[expect(missing_docs, reason = "they are explained together")]
pub mod wide {
    pub const SHARED: u8 = 1;
    pub const OWN: u8 = 2;
    pub const OWN_OF_TWO: u8 = 4;
    pub const THIRD: u8 = 4;
    pub const ALWAYS: u8 = OWN | OWN_OF_TWO;
}
