//! Points to `--paragraphs line` when a text looks as if it has a paragraph a line.

use std::path::Path;
use std::sync::Once;

use seams::Paragraphs;

use crate::report;

const SAMPLE_BYTES: usize = 32 << 10;
/// Hardly anyone wraps text wider than this.
const WRAP_BYTES: usize = 100;

/// The start of a text, until it has been judged.
pub(super) struct Sample(Option<Vec<u8>>);

impl Sample {
    pub(super) fn new(paragraphs: Paragraphs) -> Self {
        Self((paragraphs == Paragraphs::Blank).then(Vec::new))
    }

    pub(super) fn add(&mut self, text: &[u8], path: &Path) {
        let Some(sample) = &mut self.0 else { return };
        sample.extend_from_slice(&text[..text.len().min(SAMPLE_BYTES - sample.len())]);
        if sample.len() == SAMPLE_BYTES {
            self.judge(path);
        }
    }

    /// Gives the advice if it fits, but only once in a run: a corpus tends to be all alike.
    pub(super) fn judge(&mut self, path: &Path) {
        static ADVICE: Once = Once::new();
        if self.0.take().is_some_and(|text| has_a_paragraph_a_line(&text)) {
            let advice = "this looks like one paragraph a line; if so, use --paragraphs line";
            ADVICE.call_once(|| report::warning(path, advice));
        }
    }
}

/// Whether blank lines are rare, and most lines end in punctuation where wrapping would leave a word.
fn has_a_paragraph_a_line(text: &[u8]) -> bool {
    let text = text.trim_ascii();
    let line_end = memchr::memchr(b'\n', text).map_or(b'\r', |_| b'\n');
    let (mut lines, mut blank, mut finished, mut longest, mut start) = (0, 0, 0, 0, 0);
    for end in memchr::memchr_iter(line_end, text).chain([text.len()]) {
        match text[start..end].trim_ascii_end().last() {
            None => blank += 1,
            Some(last) if last.is_ascii_alphanumeric() || b",;".contains(last) => {}
            Some(_) => finished += 1,
        }
        lines += 1;
        longest = longest.max(end - start);
        start = end + 1;
    }
    let is_enough = lines >= 10 || lines >= 3 && longest > WRAP_BYTES;
    is_enough && blank * 10 < lines && finished * 3 >= lines * 2
}
