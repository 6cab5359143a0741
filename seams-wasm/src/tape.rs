//! The end of a text that arrives in pieces, kept to turn its offsets into those of UTF-16.

use seams::Utf16Units;

#[derive(Default)]
pub(crate) struct Tape {
    text: Vec<u8>,
    /// What has been forgotten, in bytes and in units.
    forgotten: (u64, u64),
}

impl Tape {
    pub(crate) fn push(&mut self, piece: &str) {
        self.text.extend_from_slice(piece.as_bytes());
    }

    /// Takes offsets in the whole text.
    pub(crate) fn units(&self) -> impl FnMut(u64) -> f64 {
        let mut units = Utf16Units::new(&self.text);
        move |byte| (self.forgotten.1 + units.before((byte - self.forgotten.0) as usize)) as f64
    }

    /// No earlier offset will be asked for. Waiting until half is spent keeps the copying linear.
    pub(crate) fn forget_before(&mut self, byte: u64) {
        let spent = (byte - self.forgotten.0) as usize;
        if 2 * spent >= self.text.len() {
            self.forgotten = (byte, self.forgotten.1 + Utf16Units::new(&self.text).before(spent));
            self.text.drain(..spent);
        }
    }
}
