//! Finds the line and column of offsets that only go up.

pub(crate) struct Lines<'t> {
    text: &'t [u8],
    at: usize,
    line: usize,
    column: usize,
}
impl<'t> Lines<'t> {
    pub(crate) fn new(text: &'t [u8]) -> Self {
        Self { text, at: if text.starts_with("\u{FEFF}".as_bytes()) { 3 } else { 0 }, line: 1, column: 1 }
    }
    pub(crate) fn advance(&mut self, to: usize) -> (usize, usize) {
        for at in self.at..to {
            match self.text[at] {
                b'\r' if self.text.get(at + 1) == Some(&b'\n') => {}
                b'\r' | b'\n' => (self.line, self.column) = (self.line + 1, 1),
                byte => self.column += usize::from(byte & 0xC0 != 0x80),
            }
        }
        self.at = self.at.max(to);
        (self.line, self.column)
    }
}
