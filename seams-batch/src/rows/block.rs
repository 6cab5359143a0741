//! Looks at a block of a sentence at once, to find how much of it is plain.
//!
//! Plain text has no whitespace but single spaces and single line feeds, so collapsing it moves no
//! byte. Nearly all of prose is plain, and is copied and counted with no step for each character.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

/// Each mask has a bit for each byte.
pub(super) struct Block {
    pub(super) bytes: [u8; Self::WIDTH],
    /// The bytes, with a space for each line feed.
    pub(super) collapsed: [u8; Self::WIDTH],
    pub(super) line_feeds: u64,
    pub(super) character_starts: u64,
    /// Where text may cease to be plain.
    pub(super) suspects: u64,
    /// The suspects that begin two line feeds with no whitespace after them.
    pub(super) blank_lines: u64,
    /// What JSON must escape.
    pub(super) escapes: u64,
}

impl Block {
    pub(super) const WIDTH: usize = 64;
    /// How many bytes are judged. The rest are needed to see the character that follows them.
    pub(super) const JUDGED: usize = Self::WIDTH - 3;

    /// The block at the start of `text`, filled up with a letter if `text` is short.
    #[inline(always)]
    pub(super) fn starting<S: Simd>(simd: S, text: &[u8]) -> Self {
        let bytes = match text.first_chunk() {
            Some(whole) => u8x64::load_array_ref(simd, whole),
            None => u8x64::load_array(simd, padded(text)),
        };
        let line_feeds = within(bytes, b'\n', b'\n');
        // Dashes and curly quotes start as wide spaces do, but end in a byte that none of those has.
        let wide = within(bytes, 0xC2, 0xC2) | within(bytes, 0xE1, 0xE3) & !(within(bytes, 0x90, 0x9E) >> 2);
        let blank = within(bytes, 0, b' ');
        let control = within(bytes, 0, 0x1F);
        Self {
            bytes: bytes.to_array(),
            collapsed: bytes.max(b' ').to_array(),
            line_feeds,
            character_starts: !within(bytes, 0x80, 0xBF),
            suspects: control & !line_feeds | wide | blank & ((blank | wide) >> 1),
            blank_lines: line_feeds & (line_feeds >> 1) & !((blank | wide) >> 2),
            escapes: (bytes.simd_le(0x1F) | bytes.simd_eq(b'"') | bytes.simd_eq(b'\\')).to_bitmask(),
        }
    }
}

fn padded(text: &[u8]) -> [u8; Block::WIDTH] {
    let mut block = [b'x'; _];
    block[..text.len()].copy_from_slice(text);
    block
}

#[inline(always)]
fn within<S: Simd>(bytes: u8x64<S>, low: u8, high: u8) -> u64 {
    (bytes - low).simd_le(high - low).to_bitmask()
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    fn first_suspect(text: &str) -> u32 {
        dispatch!(Level::new(), simd => Block::starting(simd, text.as_bytes())).suspects.trailing_zeros()
    }

    #[test]
    fn no_whitespace_is_taken_for_plain() {
        for space in ('\0'..=char::MAX).filter(|character| character.is_whitespace()) {
            assert_eq!(first_suspect(&format!("a {space}b")), 1, "{space:?}");
            assert_eq!(first_suspect(&format!("a{space}b")) == 1, !" \n".contains(space), "{space:?}");
        }
    }
}
