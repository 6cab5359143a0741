//! Keeps the start of a plain text, to tell whether it is being misread.

use seams_text::{Layout, Notice};

/// The start of a text, until it has been judged.
pub(super) struct Sample {
    text: Option<Vec<u8>>,
    layout: Layout,
}

impl Sample {
    pub(super) fn new(layout: Layout) -> Self {
        Self { text: Some(Vec::new()), layout }
    }

    /// Takes more of the text, and judges it once there is enough.
    pub(super) fn add(&mut self, text: &[u8]) -> Option<Notice> {
        let sample = self.text.as_mut()?;
        sample.extend_from_slice(&text[..text.len().min(Layout::SAMPLE_BYTES - sample.len())]);
        if sample.len() == Layout::SAMPLE_BYTES { self.judge() } else { None }
    }

    pub(super) fn judge(&mut self) -> Option<Notice> {
        Notice::of_layout(self.text.take()?, self.layout)
    }
}
