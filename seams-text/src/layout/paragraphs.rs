//! Finds the paragraphs of a whole text.

use std::borrow::Cow;
use std::iter;
use std::ops::Range;

use memchr::memchr3_iter;

use super::gap::PARAGRAPH_SEPARATOR;
use super::kind::Layout;
use super::pages::FORM_FEED;
use super::view::with_furniture;
use crate::lines::body_start;

/// The last byte of U+2029, which is rarer than its first.
const SEPARATOR_END: u8 = 0xA9;

impl Layout {
    /// Each paragraph of `text`, without the whitespace around it.
    pub fn paragraphs(self, text: &str) -> impl Iterator<Item = Range<usize>> {
        let layout = self.resolve(text);
        // Without page breaks, the rule can be put to the text itself.
        let (layout, view) = match text.contains(FORM_FEED) {
            true => (layout.in_view().into(), layout.view(text)),
            false => (layout, Cow::Borrowed(text)),
        };
        let mut start = body_start(text);
        iter::from_fn(move || {
            let rest = view[start..].trim_start();
            let length = rest[..Self::next_break(layout, rest).unwrap_or(rest.len())].trim_end().len();
            let first = view.len() - rest.len();
            start = first + length;
            (length > 0).then(|| with_furniture(text, &view, first..start))
        })
    }

    /// A place inside the first gap that ends a paragraph.
    fn next_break(self, text: &str) -> Option<usize> {
        let mut candidates = memchr3_iter(b'\n', b'\r', SEPARATOR_END, text.as_bytes());
        candidates.find_map(|at| {
            let at = text.floor_char_boundary(at);
            (text[at..].starts_with(['\n', '\r', PARAGRAPH_SEPARATOR]) && self.breaks_at(&text[at..]))
                .then_some(at)
        })
    }
}
