//! Cells that a spreadsheet takes for text, whichever separator it expects.

use memchr::{memchr_iter, memchr3_iter};

use super::buffer::Buffer;

impl Buffer {
    /// Appends a quoted cell. Where lists are written with semicolons, a spreadsheet splits at those and heeds no
    /// quotes, so what follows each is guarded as a cell's start is. So is what follows a tab or a line end in a path.
    pub(super) fn csv(&mut self, text: &[u8]) -> &mut Self {
        self.raw(if text.starts_with(b"\r") || may_be_formula(text, false) { "\"'" } else { "\"" });
        let mut copied = 0;
        for start in memchr3_iter(b';', b'\t', b'\n', text).map(|at| at + 1) {
            if may_be_formula(&text[start..], true) {
                self.doubling_quotes(&text[copied..start]).raw("'");
                copied = start;
            }
        }
        self.doubling_quotes(&text[copied..]).raw("\"")
    }

    fn doubling_quotes(&mut self, text: &[u8]) -> &mut Self {
        let mut copied = 0;
        for quote in memchr_iter(b'"', text) {
            // The quote ends this stretch and starts the next.
            self.raw(&text[copied..=quote]);
            copied = quote;
        }
        self.raw(&text[copied..])
    }
}

/// Whether a spreadsheet might compute `cell`, even if it is quoted. What cannot be seen at its start is no
/// protection, since an import may drop it, and nor are quotes if they are `bare`.
fn may_be_formula(cell: &[u8], bare: bool) -> bool {
    let is_dropped =
        |it: &char| it.is_control() || it.is_whitespace() || *it == '\u{FEFF}' || bare && *it == '"';
    // Only a few characters are decoded at a time, as a sentence may have any number of semicolons.
    let mut rest = cell;
    while let Some(first) =
        rest[..rest.len().min(4)].utf8_chunks().next().and_then(|it| it.valid().chars().next())
    {
        if !is_dropped(&first) {
            return "=+-@＝＋－＠".contains(first);
        }
        rest = &rest[first.len_utf8()..];
    }
    false
}
