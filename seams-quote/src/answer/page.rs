//! Cuts what a query found down to one page.

use std::ops::Range;

/// The least that a passage takes of a page, so that a page cannot hold thousands of short ones.
const LEAST_COST: usize = 100;

pub(super) struct Page {
    pub(super) spans: Vec<Range<usize>>,
    pub(super) more: bool,
}

/// The most passages that a page can hold.
pub(super) fn capacity(size: usize) -> usize {
    size.div_ceil(LEAST_COST)
}

impl Page {
    /// The first `size` bytes of the spans, from the offset `from` if an earlier page ended there.
    pub(super) fn cut(text: &str, spans: &[Range<usize>], from: Option<usize>, size: usize) -> Self {
        let unread = spans.iter().filter(|span| from.is_none_or(|from| span.end > from));
        let mut page = Self { spans: Vec::new(), more: false };
        let mut room = size;
        for span in unread.map(|span| span.start.max(from.unwrap_or(0))..span.end) {
            if span.len() > room {
                let end = if page.spans.is_empty() {
                    span.start + fit(&text[span.clone()], room)
                } else {
                    span.start
                };
                page.spans.extend((end > span.start).then_some(span.start..end));
                if end < span.end {
                    page.more = true;
                    break;
                }
            } else {
                page.spans.push(span.clone());
            }
            room = room.saturating_sub(span.len().max(LEAST_COST));
        }
        page
    }

    /// From the start of its first passage to the end of its last.
    pub(super) fn extent(&self) -> Option<Range<usize>> {
        Some(self.spans.first()?.start..self.spans.last()?.end)
    }
}

/// How much of a longer text to put in `room` bytes: up to the best break in the second half of them.
fn fit(text: &str, room: usize) -> usize {
    let head = &text[..text.floor_char_boundary(room).max(text.ceil_char_boundary(1))];
    let after_last = |gap: &str| head.rfind(gap).map(|at| at + gap.len()).filter(|&end| end > room / 2);
    ["\n\n", "\n\r\n", "\r\r", ".\n", ". ", "\n", " "].into_iter().find_map(after_last).unwrap_or(head.len())
}
