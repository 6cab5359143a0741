//! Keeps the start of a plain text, to tell whether it is being misread.

use seams_text::{Layout, Notice};

const OPENING_BYTES: usize = 8 << 10;

/// The start of a text, until it has been judged.
pub(super) struct Sample {
    text: Option<Vec<u8>>,
    layout: Layout,
    /// What is kept of it after that.
    pub(super) opening: Vec<u8>,
}

impl Sample {
    pub(super) fn new(layout: Layout) -> Self {
        Self { text: Some(Vec::new()), layout, opening: Vec::new() }
    }

    /// Takes more of the text, and judges it once there is enough.
    pub(super) fn add(&mut self, text: &[u8]) -> Option<Notice> {
        let sample = self.text.as_mut()?;
        sample.extend_from_slice(&text[..text.len().min(Layout::SAMPLE_BYTES - sample.len())]);
        if sample.len() == Layout::SAMPLE_BYTES { self.judge() } else { None }
    }

    pub(super) fn judge(&mut self) -> Option<Notice> {
        let text = self.text.take().filter(|text| !text.is_empty())?;
        self.keep_opening(&text);
        Notice::of_layout(text, self.layout)
    }

    pub(super) fn keep_opening(&mut self, text: &[u8]) {
        self.opening = text[..text.len().min(OPENING_BYTES)].to_vec();
    }
}
