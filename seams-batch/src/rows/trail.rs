//! Follows a document's sentences through its source, for their lines and columns.

use seams_text::{Excerpt, Position};

/// How far the sentences have come, and in which part.
#[derive(Default)]
pub(crate) struct Trail {
    part: Option<String>,
    position: Position,
}

impl Trail {
    /// Where the next excerpt starts and ends.
    pub(super) fn follow(&mut self, excerpt: &Excerpt<'_>) -> [Position; 2] {
        if self.part.as_deref() != excerpt.part {
            *self = Self { part: excerpt.part.map(Into::into), ..Self::default() };
        }
        let mut start = self.position;
        start.pass(excerpt.whole.get(start.offset as usize..excerpt.range.start).unwrap_or_default());
        self.position = start;
        self.position.pass(excerpt.whole.get(start.offset as usize..excerpt.range.end).unwrap_or_default());
        [start, self.position]
    }
}
