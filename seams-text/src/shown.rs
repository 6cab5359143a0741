//! What of a user's text must not reach a terminal as it stands.

/// Whether a character controls a terminal, or reorders the text around it.
pub fn is_active(char: char) -> bool {
    char.is_control() || matches!(char, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}
