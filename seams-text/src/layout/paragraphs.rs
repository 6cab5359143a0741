//! Finds the paragraphs of a whole text.

use std::iter;
use std::ops::Range;

use memchr::memchr3_iter;

use super::gap::PARAGRAPH_SEPARATOR;
use super::kind::Layout;
use crate::lines::body_start;

/// The last byte of U+2029, which is rarer than its first.
const SEPARATOR_END: u8 = 0xA9;

impl Layout {
    /// Each paragraph of `text`, without the whitespace around it.
    #[doc(hidden)]
    pub fn paragraphs(self, text: &str) -> impl Iterator<Item = Range<usize>> {
        let layout = self.resolve(text);
        let skip_whitespace = |from: usize| text.len() - text[from..].trim_start().len();
        let mut start = skip_whitespace(body_start(text));
        iter::from_fn(move || {
            let rest = &text[start..];
            let length = rest[..layout.next_break(rest).unwrap_or(rest.len())].trim_end().len();
            let paragraph = start..start + length;
            start = skip_whitespace(paragraph.end);
            (length > 0).then_some(paragraph)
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
