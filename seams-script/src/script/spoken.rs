//! Leaves out of a text what is only there for the eye.

use std::ops::Range;

use crate::reading::{Class, Vocabulary};

/// A longer stretch in brackets is no note's mark or page number.
const LONGEST_MARK: usize = 12;

/// `range`, less the marks that open and close a speech, and those that a stretch takes over from the one before.
pub(super) fn inner(text: &str, range: Range<usize>, is_speech: bool) -> Range<usize> {
    let is_loose = |it: char| it.is_whitespace() || is_invisible(it) || "—–―-,;:".contains(it);
    let is_quote = |it: char| is_speech && "\"'“”„‘’«»‹›`「」『』".contains(it);
    let all = &text[range.clone()];
    let rest = all.trim_start_matches(is_loose);
    let rest = rest.strip_prefix(is_quote).unwrap_or(rest).trim_start_matches(is_loose);
    let rest =
        rest.strip_prefix('.').filter(|it| it.starts_with(char::is_whitespace)).unwrap_or(rest).trim_start();
    let start = range.end - rest.len();
    // In dash dialog, a last apostrophe is a word's own.
    let is_closer = |it: char| is_quote(it) && (all.starts_with(is_quote) || !"'’".contains(it));
    start..start + rest.strip_suffix(is_closer).unwrap_or(rest).trim_end().len()
}

/// The stretches of `range` that are not to be read: `[3]`, `{12}` and `[Illustration: …]`.
pub(super) fn unspoken(text: &str, range: Range<usize>, vocabulary: &Vocabulary<'_>) -> Vec<Range<usize>> {
    let (mut found, mut at) = (Vec::new(), range.start);
    while let Some(open) =
        text.as_bytes()[at..range.end].iter().position(|it| matches!(it, b'[' | b'{')).map(|it| at + it)
    {
        let Some(close) = text[open + 1..range.end].find([']', '}', '[', '{']).map(|it| open + 1 + it) else {
            break;
        };
        let inside = &text[open + 1..close];
        let first = inside.split(|it: char| !it.is_alphabetic()).next().unwrap_or_default();
        let is_mark =
            inside.len() <= LONGEST_MARK && inside.chars().filter(|it| it.is_alphabetic()).count() <= 1;
        let is_closed = text[close..].starts_with([']', '}']);
        if is_closed && (is_mark || vocabulary.class_of(&first.to_lowercase()).has(Class::UNSPOKEN)) {
            found.push(open..close + 1);
        }
        at = close;
    }
    found
}

/// What to say for `text`, which is no longer than that. In plain text, `has_marks` for emphasis.
pub(super) fn say(text: &str, has_marks: bool) -> String {
    let mut said = String::with_capacity(text.len());
    for char in text.chars() {
        match char {
            'a'..='z' => said.push(char),
            _ if char.is_whitespace() => {
                said.extend((!said.is_empty() && !said.ends_with(' ')).then_some(' '))
            }
            '_' | '*' | '†' | '‡' if has_marks => {}
            // A raised number after a mark is a note's, and after a letter or a digit a power.
            '¹' | '²' | '³' | '⁰' | '⁴'..='⁹' if !said.ends_with(char::is_alphanumeric) => {}
            _ if is_invisible(char) => {}
            _ => said.push(char),
        }
    }
    said.truncate(said.trim_end().len());
    said
}

/// The joiners of Persian, Indic scripts and emoji are not among them, since they change what is said.
fn is_invisible(char: char) -> bool {
    let is_format = matches!(char, '\u{AD}' | '\u{61C}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{2069}' | '\u{FEFF}' | '\u{FFFE}' | '\u{FFFF}');
    is_format || char.is_control() && !char.is_whitespace()
}
