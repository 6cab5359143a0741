//! A text that shows a fault, and how to print one so that nothing in it is invisible.

use std::fmt::{self, Write};
use std::ops::Range;
use std::sync::LazyLock;

use regex_syntax::hir::ClassUnicode;

use crate::model::{StateId, holds};

/// A seam: a state, a text, and the mark in it. Beyond the text lies the edge.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Witness {
    /// The state in which the mark is met.
    pub state: StateId,
    /// That state's name.
    pub state_name: String,
    /// The text.
    pub text: Vec<u8>,
    /// Where the mark is.
    pub mark: Range<usize>,
}

impl Witness {
    /// The text spelt out, with the mark between `⟦` and `⟧`.
    pub fn spelt(&self) -> String {
        let Range { start, end } = self.mark;
        let [before, mark, after] =
            [&self.text[..start], &self.text[start..end], &self.text[end..]].map(spell);
        format!("{before}⟦{mark}⟧{after}")
    }
}

impl fmt::Display for Witness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` in state `{}`", self.spelt(), self.state_name)
    }
}

static INVISIBLE: LazyLock<ClassUnicode> = LazyLock::new(|| {
    crate::char_set::char_set(r"[\p{C}\p{Z}\p{M}\p{Default_Ignorable_Code_Point}--[ ]]")
        .expect("the set is well formed")
});

/// Whether a character can be seen when it is printed alone.
pub fn is_visible(char: char) -> bool {
    char.is_ascii_graphic() || !holds(&INVISIBLE, char)
}

/// A pattern or a name on one line, with invisible characters as escapes. Backslashes stay as they are.
pub fn show(words: &str) -> String {
    let lines = words.split(['\n', '\r']).map(str::trim_ascii).filter(|line| !line.is_empty());
    let shown =
        |char: char| if is_visible(char) { char.to_string() } else { char.escape_unicode().to_string() };
    lines.collect::<Vec<_>>().join(" ").chars().map(shown).collect()
}

/// `text` on one line, with line ends, invisible characters and bad bytes as escapes.
pub fn spell(text: &[u8]) -> String {
    let mut spelt = String::new();
    for chunk in text.utf8_chunks() {
        for char in chunk.valid().chars() {
            match char {
                '\n' | '\r' | '\t' | '\\' => spelt.extend(char.escape_default()),
                _ if is_visible(char) => spelt.push(char),
                _ => spelt.extend(char.escape_unicode()),
            }
        }
        for byte in chunk.invalid() {
            let _ = write!(spelt, "\\x{byte:02X}");
        }
    }
    spelt
}
