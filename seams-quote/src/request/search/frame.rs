//! The words that stand around a search phrase.

use std::ops::Range;

use crate::meaning::Meaning::{self, *};
use crate::request::reading::Evidence;
use crate::terms::{Term, Terms};

/// Where a frame puts the phrase among the terms of a clause.
pub(super) struct Frame {
    pub(super) phrase: Range<usize>,
    pub(super) evidence: Evidence,
}

/// Whether a lead is an order or a question, and not only a name such as "the part about".
pub(super) fn is_asked(lead: &[Term<'_>]) -> bool {
    lead.has(|m| m.asks() || matches!(m, Do | Whether)) || lead.head() == Some(Be)
}

/// Whether it can stand in the lead or the tail.
pub(super) fn is_frame(meaning: Meaning) -> bool {
    meaning.is_wrapping()
        || meaning.is_unit()
        || matches!(
            meaning,
            Mention | Appear | About | MentionOf | MentionsOf | Passage | Passages | Label | Author
        )
        || matches!(meaning, Everywhere | HowMany | How | Ordinal(_) | Division(_) | Outline | UpTo)
}
