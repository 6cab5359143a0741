//! A real line of a user's text, as evidence.

use std::fmt;
use std::ops::Range;

use serde::Serialize;

use crate::wording;

/// About how many bytes are quoted on each side of the mark.
const REACH: usize = 44;

/// The text around a mark. Each run of ASCII whitespace is one space, and invisible characters are escapes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Excerpt {
    /// The name of the text.
    pub file: String,
    /// The line of the mark, from 1.
    pub line: usize,
    /// What precedes the mark, after a `…` if it is cut short.
    pub before: String,
    /// The mark. It is empty for a place between two characters.
    pub mark: String,
    /// What follows it.
    pub after: String,
}

impl Excerpt {
    pub(crate) fn new(file: &str, line: usize, text: &[u8], mark: Range<usize>) -> Self {
        let start = border(text, (mark.start.saturating_sub(REACH)..mark.start).collect(), mark.start);
        let end = border(text, (mark.end..=text.len().min(mark.end + REACH)).rev().collect(), mark.end);
        let ellipsis = |is_cut| if is_cut { "…" } else { "" };
        Self {
            file: file.into(),
            line,
            before: format!(
                "{}{}",
                ellipsis(start > 0),
                wording::flowed(&text[start..mark.start]).trim_start()
            ),
            mark: wording::spell(&text[mark.start..mark.end.min(mark.start + REACH)]),
            after: format!(
                "{}{}",
                wording::flowed(&text[mark.end..end]).trim_end(),
                ellipsis(end < text.len())
            ),
        }
    }

    /// Its text, with the mark between `⟦` and `⟧`.
    pub(crate) fn quoted(&self) -> String {
        format!("{}⟦{}⟧{}", self.before, self.mark, self.after)
    }

    pub(crate) fn place(&self) -> String {
        format!("{}:{}", wording::file(&self.file), self.line)
    }
}

/// The first of `places` that is between words, if one is early enough, and else between characters.
fn border(text: &[u8], places: Vec<usize>, or_else: usize) -> usize {
    let is_between_words = |&&at: &&usize| at == 0 || text.get(at).is_none_or(u8::is_ascii_whitespace);
    let is_between_chars = |&&at: &&usize| text.get(at).is_none_or(|byte| byte & 0xC0 != 0x80);
    let found = places.iter().take(REACH / 3).find(is_between_words);
    found.or_else(|| places.iter().find(is_between_chars)).copied().unwrap_or(or_else)
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place(), self.quoted())
    }
}
