//! Measures a pattern from its parts, so that limits are met before any work is done on it.

use crate::model::Pattern;

/// What is known of a pattern without compiling it.
#[derive(Clone, Copy, Default)]
pub(super) struct Measure {
    /// The most tokens that it takes.
    len: usize,
    /// The most tokens that it reads, in whichever direction.
    pub reach: usize,
    pub size: usize,
    pub depth: usize,
    pub needs_pair: bool,
}

impl Measure {
    pub(super) fn of(pattern: &Pattern, known: &[Self]) -> Self {
        let parts: Vec<Self> = pattern.parts().iter().map(|part| known[part.index()]).collect();
        let most = |field: fn(&Self) -> usize| parts.iter().map(field).max().unwrap_or(0);
        let total = |field: fn(&Self) -> usize| parts.iter().map(field).sum::<usize>();
        let (len, reach) = match pattern {
            Pattern::Token(_) | Pattern::Open | Pattern::Close => (1, 1),
            Pattern::Or(_) => (most(|part| part.len), most(|part| part.reach)),
            Pattern::And(..) => (parts[0].len, most(|part| part.reach)),
            Pattern::Not(_) => (1, parts[0].reach.max(1)),
            Pattern::Sequence(_) => {
                (total(|part| part.len), total(|part| part.len) + most(|part| part.reach - part.len))
            }
        };
        let needs_pair =
            matches!(pattern, Pattern::Open | Pattern::Close) || parts.iter().any(|part| part.needs_pair);
        Self { len, reach, size: 1 + total(|part| part.size), depth: 1 + most(|part| part.depth), needs_pair }
    }
}
