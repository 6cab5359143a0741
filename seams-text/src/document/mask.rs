//! The text that a spec reads, which has one U+FFFC for each stretch of code or maths.

use std::ops::Range;

/// A stretch of plain text that a spec does not read.
#[derive(Clone, Debug)]
pub(crate) struct Mask {
    pub(crate) plain: Range<usize>,
    /// Whether it is a footnote's mark, which leaves no trace and goes with the word before it.
    pub(crate) is_mark: bool,
}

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

    pub(super) fn masked(plain: &str, masks: &[Mask]) -> Self {
        if masks.is_empty() {
            return Self::default();
        }
        let (mut text, mut ends, mut copied) = (String::with_capacity(plain.len()), Vec::new(), 0);
        for mask in masks {
            text.push_str(&plain[copied..mask.plain.start]);
            text.push_str(if mask.is_mark { "" } else { "\u{FFFC}" });
            copied = mask.plain.end;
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
