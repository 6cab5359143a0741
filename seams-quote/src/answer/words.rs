//! Counts and skips words a block at a time, which is several times faster than visiting each.

use std::iter;
use std::ops::Range;

use memchr::{memchr_iter, memchr3_iter};

const BLOCK_BYTES: usize = 4096;

pub(super) fn count(text: &str) -> usize {
    blocks(text).map(count_in_block).sum()
}

/// Each word from the offset `start`, after the first `skip`.
pub(super) fn spans(text: &str, mut start: usize, mut skip: usize) -> impl Iterator<Item = Range<usize>> {
    for block in blocks(&text[start..]) {
        let Some(left) = skip.checked_sub(count_in_block(block)) else { break };
        (start, skip) = (start + block.len(), left);
    }
    text[start..].split_whitespace().skip(skip).map(move |word| {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        start..start + word.len()
    })
}

/// Stretches of the text that are cut at whitespace, so that no word lies in two.
fn blocks(mut text: &str) -> impl Iterator<Item = &str> {
    iter::from_fn(move || {
        let least = text.ceil_char_boundary(BLOCK_BYTES);
        let block;
        (block, text) =
            text.split_at(text[least..].find(char::is_whitespace).map_or(text.len(), |at| least + at));
        (!block.is_empty()).then_some(block)
    })
}

fn count_in_block(block: &str) -> usize {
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
