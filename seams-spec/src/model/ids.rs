//! The index of each sort of part.

use crate::id::id;

id! {
    /// A class of characters.
    ClassId;
    /// A shape of words.
    ShapeId;
    /// A set of characters that a pattern tests for.
    CharsId;
    /// A set of words that a pattern tests for.
    WordsId;
    /// A pattern, or a part of one.
    PatternId;
    /// A pair of marks.
    PairId;
    /// A state.
    StateId;
    /// A rule.
    RuleId;
}

impl StateId {
    /// Where a text starts.
    pub const NARRATIVE: Self = Self::new(0);
}
