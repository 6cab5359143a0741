//! Patterns over tokens.

use std::collections::BTreeSet;

use super::ids::{CharsId, PatternId, ShapeId, WordsId};
use crate::source::{Span, Text};

/// A pattern over the tokens on one side of a mark, matched from the mark outwards.
#[derive(Clone, Debug)]
pub enum Pattern {
    /// One token that passes a test.
    Token(Test),
    /// One opening mark of the rule's pair.
    Open,
    /// One closing mark of the rule's pair.
    Close,
    /// Each in turn, in the order of the text.
    Sequence(Vec<PatternId>),
    /// Any one.
    Or(Vec<PatternId>),
    /// The first, if the second matches from the same place.
    And(PatternId, PatternId),
    /// One token, if this does not match from there.
    Not(PatternId),
}

/// A set of tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[expect(missing_docs, reason = "the names are those of the spec language")]
pub enum Test {
    Any,
    Edge,
    Space,
    Line,
    Paragraph,
    Invalid,
    Word,
    Shape(ShapeId),
    Words(WordsId),
    Chars(CharsId),
}

/// A pattern as a rule uses it, with the words that it was written in.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "the names say it")]
pub struct Condition {
    pub text: Text,
    pub pattern: PatternId,
}

/// A part of a pattern, where it stands.
#[derive(Clone, Copy, Debug)]
pub struct Written {
    /// Its place.
    pub span: Span,
    /// What it means.
    pub pattern: PatternId,
    /// Whether it is an operand of `|`, or one of a kind's patterns.
    pub is_alternative: bool,
    /// Whether it is quoted text with a line end in it, or with `\n`.
    pub quotes_a_line_end: bool,
}

/// The way from a mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Side {
    /// Leftwards.
    Before,
    /// Rightwards.
    After,
}

impl Pattern {
    /// The patterns that it is made of.
    pub fn parts(&self) -> Vec<PatternId> {
        match *self {
            Self::Token(_) | Self::Open | Self::Close => vec![],
            Self::Sequence(ref parts) | Self::Or(ref parts) => parts.clone(),
            Self::And(first, second) => vec![first, second],
            Self::Not(part) => vec![part],
        }
    }
}

/// The patterns of `conditions`, and all that they are made of.
pub fn reached<'a>(
    patterns: &[Pattern],
    conditions: impl Iterator<Item = &'a Condition>,
) -> BTreeSet<PatternId> {
    let (mut waiting, mut reached): (Vec<_>, _) =
        (conditions.map(|it| it.pattern).collect(), BTreeSet::new());
    while let Some(id) = waiting.pop() {
        if reached.insert(id) {
            waiting.extend(patterns[id.index()].parts());
        }
    }
    reached
}
