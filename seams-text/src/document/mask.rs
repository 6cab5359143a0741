//! The text that a spec reads, which has one U+FFFC for each stretch of code or maths.

use std::ops::Range;

/// What a spec reads in place of a document's plain text.
#[derive(Clone, Debug, Default)]
pub(crate) struct View {
    /// `None` if it is the plain text itself.
    pub(crate) text: Option<String>,
    /// Where each mask ends: in `text`, and in the plain text.
    ends: Vec<(u32, u32)>,
}

impl View {
    /// One whose offsets are those of the plain text.
    pub(crate) fn aligned(text: Option<String>) -> Self {
        Self { text, ends: Vec::new() }
    }

    pub(super) fn masked(plain: &str, masks: &[Range<usize>]) -> Self {
        if masks.is_empty() {
            return Self::default();
        }
        let (mut text, mut ends, mut copied) = (String::with_capacity(plain.len()), Vec::new(), 0);
        for mask in masks {
            text.push_str(&plain[copied..mask.start]);
            text.push('\u{FFFC}');
            copied = mask.end;
            ends.push((text.len() as u32, copied as u32));
        }
        text.push_str(&plain[copied..]);
        Self { text: Some(text), ends }
    }

    pub(super) fn to_plain(&self, at: usize) -> usize {
        let passed = &self.ends[..self.ends.partition_point(|&(end, _)| end as usize <= at)];
        passed.last().map_or(at, |&(view, plain)| at - view as usize + plain as usize)
    }

    /// `at` is not inside a mask.
    pub(super) fn to_view(&self, at: usize) -> usize {
        let passed = &self.ends[..self.ends.partition_point(|&(_, end)| end as usize <= at)];
        passed.last().map_or(at, |&(view, plain)| at - plain as usize + view as usize)
    }
}
