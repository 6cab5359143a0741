//! Makes text of bytes that arrive in pieces, and traces its offsets back to theirs.

use std::collections::VecDeque;

/// Puts U+FFFD for each stray byte, which makes the text two bytes longer.
#[derive(Default)]
pub(super) struct Mender {
    length: usize,
    /// The offset in the text past each U+FFFD that has been put, but for the `passed` first ones.
    strays: VecDeque<usize>,
    passed: usize,
}

impl Mender {
    /// Takes the text out of `bytes`. Unless they are the last, a character that is cut short stays there.
    pub(super) fn take(&mut self, bytes: &mut Vec<u8>, is_last: bool) -> String {
        let (mut text, mut taken) = (String::with_capacity(bytes.len()), 0);
        for piece in bytes.utf8_chunks() {
            text.push_str(piece.valid());
            taken += piece.valid().len();
            if !is_last && str::from_utf8(&bytes[taken..]).is_err_and(|it| it.error_len().is_none()) {
                break;
            }
            for _ in piece.invalid() {
                text.push(char::REPLACEMENT_CHARACTER);
                self.strays.push_back(self.length + text.len());
                taken += 1;
            }
        }
        bytes.drain(..taken);
        self.length += text.len();
        text
    }

    /// The offset in the bytes of one in the text.
    pub(super) fn trace(&self, offset: usize) -> usize {
        offset - 2 * (self.passed + self.strays.partition_point(|&end| end <= offset))
    }

    /// Notes that no offset before this will be traced.
    pub(super) fn pass(&mut self, offset: usize) {
        self.passed += self.strays.drain(..self.strays.partition_point(|&end| end <= offset)).len();
    }
}
