//! Warns of a text whose layout would be misread: a paragraph a line, doubled line ends, or HTML.

use std::path::Path;
use std::sync::Once;

use seams::Paragraphs;

use crate::input::BOM;
use crate::report;

const SAMPLE_BYTES: usize = 32 << 10;
/// Hardly anyone wraps text wider than this.
const WRAP_BYTES: usize = 100;

/// The start of a text, until it has been judged.
pub(super) struct Sample {
    text: Option<Vec<u8>>,
    paragraphs: Paragraphs,
}

impl Sample {
    pub(super) fn new(paragraphs: Paragraphs) -> Self {
        Self { text: Some(Vec::new()), paragraphs }
    }

    pub(super) fn add(&mut self, text: &[u8], path: &Path) {
        let Some(sample) = &mut self.text else { return };
        sample.extend_from_slice(&text[..text.len().min(SAMPLE_BYTES - sample.len())]);
        if sample.len() == SAMPLE_BYTES {
            self.judge(path);
        }
    }

    pub(super) fn judge(&mut self, path: &Path) {
        // Once in a run is enough to tell of an option, and a corpus tends to be all alike.
        static ADVICE: Once = Once::new();
        let Some(text) = self.text.take() else { return };
        let needs_blank_lines = self.paragraphs == Paragraphs::Blank;
        if is_html(&text) {
            report::warning(path, "this is HTML, and its tags are split as text; save it as plain text");
        } else if needs_blank_lines && has_doubled_returns(&text) {
            report::warning(path, "lines end in CR CR LF, so each is read as a paragraph; remove the CRs");
        } else if needs_blank_lines && has_a_paragraph_a_line(&text) {
            let advice = "this looks like one paragraph a line; if so, use --paragraphs line";
            ADVICE.call_once(|| report::warning(path, advice));
        }
    }
}

fn is_html(text: &[u8]) -> bool {
    let text = text.strip_prefix(BOM).unwrap_or(text).trim_ascii_start();
    let starts = |tag: &str| text.get(..tag.len()).is_some_and(|it| it.eq_ignore_ascii_case(tag.as_bytes()));
    starts("<!doctype html") || starts("<html")
}

/// Whether line ends have been converted to CRLF twice.
fn has_doubled_returns(text: &[u8]) -> bool {
    let mut line_feeds = memchr::memchr_iter(b'\n', text).peekable();
    line_feeds.peek().is_some() && line_feeds.all(|at| text[..at].ends_with(b"\r\r"))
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
