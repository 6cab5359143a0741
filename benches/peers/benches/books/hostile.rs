//! Inputs that are no prose, each given as a unit to repeat.

pub fn units() -> Vec<(&'static str, Vec<u8>)> {
    let long_word = "a".repeat(100_000);
    vec![
        ("all quotes", "\"".into()),
        ("Mr. A.", "Mr. A. ".into()),
        ("space 'a", " 'a".into()),
        ("all spaces", " ".into()),
        ("one word", "a".into()),
        ("random bytes", random_bytes(1_000_000)),
        ("all stops", ".".into()),
        ("all apostrophes", "'".into()),
        // Each mark reads as far as any rule does, or rereads the longest tokens.
        ("far look-ahead", "a 'b ".into()),
        ("emoji", "🎉".into()),
        // The others repeat, so the runtime can reuse its last decision. Here it cannot.
        (
            "random marks",
            random_bytes(1_000_000).iter().map(|byte| b"\"'*_)a ."[usize::from(byte % 8)]).collect(),
        ),
        ("marks after long words", format!("{long_word}.))))))) A").into()),
    ]
}

/// Xorshift with a fixed seed.
fn random_bytes(len: usize) -> Vec<u8> {
    let step = |mut state: u64| {
        state ^= state << 13;
        state ^= state >> 7;
        state ^ state << 17
    };
    std::iter::successors(Some(step(0x5EA5)), |&state| Some(step(state)))
        .map(|state| (state >> 32) as u8)
        .take(len)
        .collect()
}
