//! Turns offsets in UTF-8 into offsets in UTF-16.

/// The last place that was asked for, in both units. Nearby places are then cheap.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cursor {
    byte: usize,
    unit: usize,
}

impl Cursor {
    pub(crate) fn units(&mut self, text: &[u8], byte: usize) -> usize {
        if byte >= self.byte {
            self.unit += units(&text[self.byte..byte]);
        } else {
            self.unit -= units(&text[byte..self.byte]);
        }
        self.byte = byte;
        self.unit
    }
}

/// A character has one unit for its first byte, and another if it has four bytes.
pub(crate) fn units(text: &[u8]) -> usize {
    let of_byte = |&byte: &u8| u8::from(byte.cast_signed() >= -0x40) + u8::from(byte >= 0xF0);
    // Sums that fit a byte become vector code.
    text.chunks(64).map(|block| usize::from(block.iter().map(of_byte).sum::<u8>())).sum()
}

/// The end of a text that arrives in pieces.
#[derive(Default)]
pub(crate) struct Tape {
    text: Vec<u8>,
    /// What has been forgotten, in bytes and in units.
    forgotten: (u64, u64),
    cursor: Cursor,
}

impl Tape {
    pub(crate) fn push(&mut self, piece: &str) {
        self.text.extend_from_slice(piece.as_bytes());
    }

    pub(crate) fn units(&mut self, byte: u64) -> f64 {
        (self.forgotten.1 + self.cursor.units(&self.text, (byte - self.forgotten.0) as usize) as u64) as f64
    }

    /// No earlier offset will be asked for. Waiting until half is spent keeps the copying linear.
    pub(crate) fn forget_before(&mut self, byte: u64) {
        let spent = (byte - self.forgotten.0) as usize;
        if 2 * spent >= self.text.len() {
            self.forgotten = (byte, self.units(byte) as u64);
            self.text.drain(..spent);
            self.cursor = Cursor::default();
        }
    }
}
