//! Inputs that are no prose. Each is a random choice among a few pieces, over and over, so that no
//! branch predictor or cache can learn it.

/// A name, and the pieces to choose from.
pub fn kinds() -> Vec<(&'static str, Vec<Vec<u8>>)> {
    let pieces = |pieces: &[&str]| pieces.iter().map(|&piece| piece.into()).collect();
    let long_words = [100_000, 70_001].map(|len| format!("{}.))))))) A", "a".repeat(len)).into_bytes());
    vec![
        ("quotes", pieces(&["\"", "\"", "“", "”", "'"])),
        ("titles and initials", pieces(&["Mr. ", "A. ", "St. ", "I. ", "No. "])),
        ("elisions", pieces(&[" 'a", " 'em", " 'T", " b'", " '"])),
        ("stops", pieces(&[".", ".", "!", "?", ". "])),
        ("quotes, brackets and stops", pieces(&["\"", "'", "*", "_", ")", "a", " ", "."])),
        ("emoji", pieces(&["🎉", "❤\u{FE0F}", "🙂", " "])),
        ("whitespace", pieces(&[" ", " ", " ", "\t", "\n"])),
        ("one word", pieces(&["a", "b", "é"])),
        ("bytes", (0..=u8::MAX).map(|byte| vec![byte]).collect()),
        ("marks after long words", long_words.into()),
    ]
}

/// Chooses by xorshift, with a fixed seed.
pub fn text(pieces: &[Vec<u8>], len: usize) -> Vec<u8> {
    let (mut text, mut state) = (Vec::new(), 0x5EA5_u64);
    while text.len() < len {
        state ^= state << 13;
        state ^= state >> 7;
        state ^= state << 17;
        text.extend(&pieces[(state >> 32) as usize % pieces.len()]);
    }
    text
}
