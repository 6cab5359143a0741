//! Finds and collapses the whitespace that a reader does not see as it is written.

/// The length of `text` before its first control, or its first two spaces together.
#[inline]
pub(super) fn regular_len(text: &[u8]) -> usize {
    let is_odd = |byte: u8, next: u8| (byte < b' ') | (byte == b' ') & (next == b' ');
    // With no early exit, this becomes vector code.
    let has_odd =
        |block: &[u8; 17]| (0..16).fold(false, |found, at| found | is_odd(block[at], block[at + 1]));
    let mut start = 0;
    while text[start..].first_chunk().is_some_and(|block| !has_odd(block)) {
        start += 16;
    }
    if text.len() - start <= 16 && text.last_chunk().is_some_and(|block| !has_odd(block)) {
        start = text.len() - 1;
    }
    let next = |at: usize| text.get(at + 1).copied().unwrap_or_default();
    (start..text.len()).find(|&at| is_odd(text[at], next(at))).unwrap_or(text.len())
}

/// `text` with one space for each run of ASCII whitespace.
pub(super) fn collapsed(text: &str) -> String {
    let mut spaced: Vec<_> = text.chars().map(|it| if it.is_ascii_whitespace() { ' ' } else { it }).collect();
    spaced.dedup_by(|next, last| (*last, *next) == (' ', ' '));
    spaced.into_iter().collect()
}
