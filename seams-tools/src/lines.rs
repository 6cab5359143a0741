//! Finds the lines and columns of offsets that only go up.

use seams_text::Position;

pub(crate) struct Lines<'t> {
    text: &'t [u8],
    position: Position,
}

impl<'t> Lines<'t> {
    pub(crate) fn new(text: &'t [u8]) -> Self {
        Self { text, position: Position::default() }
    }

    /// The line and column of `to`.
    pub(crate) fn advance(&mut self, to: usize) -> (usize, usize) {
        self.position.pass(self.text.get(self.position.offset as usize..to).unwrap_or_default());
        (self.position.line as usize, self.position.column as usize)
    }
}
