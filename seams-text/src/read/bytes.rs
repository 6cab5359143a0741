//! Bytes that arrive a chunk at a time.

use std::io::{self, Read};

/// The most that is read from a pipe or a large file at a time.
pub(super) const CHUNK_BYTES: usize = 64 << 10;

pub(super) type Bytes<'a> = Box<dyn Read + Send + 'a>;

/// Appends to `buffer` what one read brings, and says whether that was anything.
pub(super) fn read_some(bytes: &mut Bytes<'_>, buffer: &mut Vec<u8>) -> io::Result<bool> {
    let start = buffer.len();
    buffer.resize(start + CHUNK_BYTES, 0);
    let count = loop {
        match bytes.read(&mut buffer[start..]) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => break result?,
        }
    };
    buffer.truncate(start + count);
    Ok(count > 0)
}

/// The length of `bytes` without a last character that the next chunk may complete.
pub(crate) fn whole_characters(bytes: &[u8]) -> usize {
    let is_cut_short =
        |tail| str::from_utf8(tail).is_err_and(|end| end.valid_up_to() == 0 && end.error_len().is_none());
    (bytes.len().saturating_sub(3)..bytes.len())
        .find(|&start| is_cut_short(&bytes[start..]))
        .unwrap_or(bytes.len())
}

/// A byte that text has no use for. Backspace, whitespace and escape do turn up in it.
pub(super) fn is_control(byte: u8) -> bool {
    matches!(byte, 0x00..=0x07 | 0x0E..=0x1A | 0x1C..=0x1F)
}

/// Whether `bytes` have no control, and are UTF-8 as far as they go.
pub(super) fn is_clean(bytes: &[u8]) -> bool {
    !bytes.iter().copied().any(is_control) && str::from_utf8(&bytes[..whole_characters(bytes)]).is_ok()
}
