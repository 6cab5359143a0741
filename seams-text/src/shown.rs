//! What of a user's text must not reach a terminal as it stands.

use std::path::Path;

/// Whether a character controls a terminal, or reorders the text around it.
pub fn is_active(char: char) -> bool {
    char.is_control() || matches!(char, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// A path as a message shows it: quoted and escaped if it could garble a terminal.
pub fn shown_path(path: &Path) -> String {
    match path.to_str() {
        Some("-") => "standard input".to_owned(),
        Some(plain) if !plain.is_empty() && !plain.contains(is_active) => plain.to_owned(),
        _ => format!("{path:?}"),
    }
}
