//! Finds words, and counts them several times faster than by visiting each.

use std::iter;
use std::ops::Range;

use memchr::{memchr_iter, memchr3_iter};

/// Each word from the offset `start`.
pub(super) fn spans(text: &str, start: usize) -> impl Iterator<Item = Range<usize>> {
    text[start..].split_whitespace().map(move |word| {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        start..start + word.len()
    })
}

/// The block is not empty.
pub(super) fn count(block: &str) -> usize {
    let bytes = block.as_bytes();
    // These are the first bytes of all the whitespace beyond ASCII.
    let mut leads = memchr3_iter(0xC2, 0xE2, 0xE3, bytes).chain(memchr_iter(0xE1, bytes));
    if leads.any(|at| block[at..].starts_with(char::is_whitespace)) {
        return block.split_whitespace().count();
    }
    // No branches and narrow sums, so that the compiler uses vectors.
    let is_space = |byte: u8| (byte == b' ') | (byte.wrapping_sub(b'\t') < 5);
    let starts = |(before, at): (&[u8], &[u8])| {
        iter::zip(before, at).map(|(&before, &at)| u8::from(is_space(before) & !is_space(at))).sum::<u8>()
    };
    let later: usize =
        iter::zip(bytes.chunks(256), bytes[1..].chunks(256)).map(starts).map(usize::from).sum();
    usize::from(!is_space(bytes[0])) + later
}
