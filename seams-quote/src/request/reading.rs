//! A query that is built on a phrase of the request's own.

use std::ops::Range;

use crate::query::Query;

pub(super) struct Reading {
    pub(super) query: Query,
    pub(super) evidence: Evidence,
    /// Where the phrase is in the request.
    pub(super) span: Range<usize>,
}

/// How surely some words are a phrase, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Evidence {
    /// They follow words that could as well lead to a position: "find dropout", but "find line 5".
    Loose,
    /// They are in quotes, or follow words that always lead to a phrase: "mentions of line 5".
    Framed,
    /// They are said to be the title of a section.
    Titled,
}
