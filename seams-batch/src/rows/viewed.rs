//! A stretch of plain text, beside what a splitter has seen of it.

use std::ops::Range;

#[derive(Clone, Copy)]
pub(crate) struct Viewed<'t> {
    pub(crate) text: &'t str,
    /// Of the same length, with no page numbers or running heads.
    pub(crate) view: &'t str,
    pub(crate) has_strays: bool,
}

impl Viewed<'_> {
    /// Whether the text can be written as it stands, as nearly all can.
    #[inline]
    pub(crate) fn is_plain(self) -> bool {
        std::ptr::eq(self.text, self.view) && !self.has_strays
    }

    pub(crate) fn slice(self, range: Range<usize>) -> Self {
        Self { text: &self.text[range.clone()], view: &self.view[range], ..self }
    }
}
