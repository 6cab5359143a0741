//! Counts the sequences outside ASCII that are and are not UTF-8, which decide a file's encoding.

use std::io;

use super::{Bytes, read_some};

#[derive(Clone, Copy, Default)]
pub(super) struct Census {
    pub(super) good: u64,
    pub(super) bad: u64,
}

impl Census {
    pub(super) fn of(bytes: &[u8]) -> Self {
        let mut census = Self::default();
        // With nothing bad there is no vote, and so no need to count.
        if simdutf8::basic::from_utf8(bytes).is_err() {
            census.count(bytes);
        }
        census
    }

    /// The census of `head` and of all that follows it.
    pub(super) fn of_all(head: Vec<u8>, rest: &mut Bytes) -> io::Result<Self> {
        let mut census = Self::default();
        let mut buffer = head;
        while read_some(rest, &mut buffer)? {
            let whole = whole_characters(&buffer);
            census.count(&buffer[..whole]);
            buffer.drain(..whole);
        }
        census.count(&buffer);
        Ok(census)
    }

    fn count(&mut self, bytes: &[u8]) {
        if simdutf8::basic::from_utf8(bytes).is_ok() {
            self.good += lead_bytes(bytes);
            return;
        }
        for chunk in bytes.utf8_chunks() {
            self.good += lead_bytes(chunk.valid().as_bytes());
            self.bad += u64::from(!chunk.invalid().is_empty());
        }
    }
}

/// Summed in bytes, which the compiler turns into vector code.
fn lead_bytes(bytes: &[u8]) -> u64 {
    let in_block = |block: &[u8]| block.iter().map(|&byte| u8::from(byte >= 0xC0)).sum::<u8>();
    bytes.chunks(224).map(in_block).map(u64::from).sum()
}

/// The length of `bytes` without a last character that the next chunk may complete.
pub(super) fn whole_characters(bytes: &[u8]) -> usize {
    let is_cut_short =
        |tail| str::from_utf8(tail).is_err_and(|end| end.valid_up_to() == 0 && end.error_len().is_none());
    (bytes.len().saturating_sub(3)..bytes.len())
        .find(|&start| is_cut_short(&bytes[start..]))
        .unwrap_or(bytes.len())
}
