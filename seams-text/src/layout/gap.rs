//! The paragraph rule.

use super::kind::Layout;

pub(super) const PARAGRAPH_SEPARATOR: char = '\u{2029}';

/// A run of whitespace, read a character at a time, and whether it ends a paragraph.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gap {
    layout: Layout,
    line_ends: u8,
    last: char,
    is_break: bool,
}

/// What a character of a [`Gap`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// It ends a line.
    LineEnd,
    /// The LF of a CRLF, whose CR has ended the line.
    RestOfLineEnd,
    /// It takes a column.
    Space,
}

impl Gap {
    /// A gap of which nothing has been read.
    #[inline]
    pub fn new(layout: Layout) -> Self {
        Self { layout, line_ends: 0, last: ' ', is_break: false }
    }

    /// Takes the next character, which is whitespace.
    #[inline]
    pub fn step(&mut self, space: char) -> Step {
        let step = match (std::mem::replace(&mut self.last, space), space) {
            ('\r', '\n') => Step::RestOfLineEnd,
            (_, '\r' | '\n') => Step::LineEnd,
            _ => Step::Space,
        };
        self.line_ends = self.line_ends.saturating_add(u8::from(step == Step::LineEnd));
        let missing = self.layout.line_ends_in_break().saturating_sub(self.line_ends);
        let is_indent = step == Step::Space && missing == 1 && self.layout.counts_indents();
        self.is_break |= missing == 0 || is_indent || space == PARAGRAPH_SEPARATOR;
        step
    }

    /// Whether it ends a paragraph. Once it does, it does so whatever follows.
    #[inline]
    pub fn is_break(&self) -> bool {
        self.is_break
    }

    /// Whether its latest line end is the one that double spacing has added.
    pub(super) fn is_at_spacing(&self) -> bool {
        self.line_ends == 2 && self.layout.line_ends_in_break() == 3
    }
}

impl Layout {
    /// Whether the whitespace at the start of `text` ends a paragraph.
    pub(crate) fn breaks_at(self, text: &str) -> bool {
        let mut gap = Gap::new(self);
        text.chars().take_while(|it| it.is_whitespace()).any(|space| {
            gap.step(space);
            gap.is_break()
        })
    }
}
