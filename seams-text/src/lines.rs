//! Lines and columns. LF, CRLF and CR each end a line, and a column is one character.

use std::iter;
use std::ops::Range;

use memchr::{memchr_iter, memchr2, memrchr2};

/// The byte order mark, in UTF-8. At the start of a text it is no part of the first line.
pub(crate) const BOM: &[u8] = "\u{FEFF}".as_bytes();

/// How much of a text's start is looked at to choose how it is read.
pub(crate) const SAMPLE_BYTES: usize = 64 << 10;

/// The length of `bytes` without a last character that more bytes may complete.
pub(crate) fn whole_characters(bytes: &[u8]) -> usize {
    let is_cut_short =
        |tail| str::from_utf8(tail).is_err_and(|end| end.valid_up_to() == 0 && end.error_len().is_none());
    (bytes.len().saturating_sub(3)..bytes.len())
        .find(|&start| is_cut_short(&bytes[start..]))
        .unwrap_or(bytes.len())
}

/// Where a text begins, after any byte order mark.
pub fn body_start(text: impl AsRef<[u8]>) -> usize {
    if text.as_ref().starts_with(BOM) { BOM.len() } else { 0 }
}

/// Each line, without its line end.
pub fn lines(text: &str) -> impl Iterator<Item = Range<usize>> + Clone {
    lines_from(text.as_bytes(), body_start(text))
}

/// Each line from the offset `start`, without its line end.
pub fn lines_from(text: &[u8], mut start: usize) -> impl Iterator<Item = Range<usize>> + Clone {
    iter::from_fn(move || {
        let rest = text.get(start..).filter(|rest| !rest.is_empty())?;
        let length = memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
        let line = start..start + length;
        start = line.end + if rest[length..].starts_with(b"\r\n") { 2 } else { 1 };
        Some(line)
    })
}

/// The start of the line that holds the offset `at`.
pub(crate) fn line_start(text: &[u8], at: usize) -> usize {
    memrchr2(b'\n', b'\r', &text[..at]).map_or(0, |line_end| line_end + 1)
}

/// How many line ends have their last byte in `span`.
pub fn line_ends(text: impl AsRef<[u8]>, span: Range<usize>) -> usize {
    let (text, start) = (text.as_ref(), span.start);
    let returns = memchr_iter(b'\r', &text[span.clone()]);
    let lone_returns = returns.filter(|at| text.get(start + at + 1) != Some(&b'\n'));
    lone_returns.count() + memchr_iter(b'\n', &text[span]).count()
}

/// A place in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// In bytes, from 0.
    pub offset: u64,
    /// From 1.
    pub line: u64,
    /// In characters, from 1.
    pub column: u64,
    is_after_return: bool,
}

impl Default for Position {
    fn default() -> Self {
        Self { offset: 0, line: 1, column: 1, is_after_return: false }
    }
}

impl Position {
    /// Moves over the next piece of the text.
    ///
    /// ```
    /// let mut position = seams_text::Position::default();
    /// position.pass("One.\r");
    /// position.pass("\nZoë");
    /// assert_eq!((position.offset, position.line, position.column), (10, 2, 4));
    /// ```
    pub fn pass(&mut self, piece: impl AsRef<[u8]>) {
        let piece = piece.as_ref();
        let text = if self.offset == 0 { &piece[body_start(piece)..] } else { piece };
        self.offset += piece.len() as u64;
        let Some(&last) = text.last() else { return };
        let counted = usize::from(self.is_after_return && text[0] == b'\n');
        self.is_after_return = last == b'\r';
        let last_line = line_start(text, text.len());
        if last_line > 0 {
            self.line += line_ends(text, counted..last_line) as u64;
            self.column = 1;
        }
        self.column += bytecount::num_chars(&text[last_line..]) as u64;
    }
}
