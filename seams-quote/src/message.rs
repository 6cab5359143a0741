//! Words for messages.

use std::fmt::Display;

/// "1 line", "2 lines", "2 matches".
pub(crate) fn counted(count: impl Display, noun: impl Display) -> String {
    let (count, noun) = (count.to_string(), noun.to_string());
    let ending = match noun.ends_with("ch") {
        _ if count == "1" => "",
        true => "es",
        false => "s",
    };
    format!("{count} {noun}{ending}")
}

/// A document's or a reader's words in quotes, as [`shown`] gives them.
pub(crate) fn quoted(words: &str) -> String {
    format!("“{}”", shown(words))
}

/// A document's or a reader's words on one line, with escapes for all that could control a terminal.
pub(crate) fn shown(words: &str) -> String {
    let mut shown = String::new();
    for c in words.split_whitespace().collect::<Vec<_>>().join(" ").chars() {
        match seams_text::is_active(c) {
            true => shown.extend(c.escape_unicode()),
            false => shown.push(c),
        }
    }
    shown
}
