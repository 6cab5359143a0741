//! Tells the marks of notes, which leave the text, from powers and endings, which stay.
//!
//! | Written | Plain |
//! |---|---|
//! | `dry.<sup>4</sup>`, `1902<a href="#n"><sup>8</sup></a>` | `dry.`, `1902` |
//! | `10<sup>3</sup>`, `4 in.<sup>2</sup>` | `10³`, `4 in.²` |
//! | `1<sup>er</sup>`, `n.<sup>o</sup>` | `1er`, `n.o` |

use super::block::Kind;
use super::builder::Builder;
use super::rewrite::Spot;

/// Unicode's sentence terminals, of the scripts that have specs. A document's spec is chosen from its text, so
/// none can be asked while that is made.
const STOPS: &str = ".!?…‼‽⁇⁈⁉。．！？｡؟۔।॥։።။។\u{37E}";
const NOTE_SIGNS: &str = "*∗†‡§¶‖#※";
const FLAT: &str = "0123456789+-−–=().";
const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾·";
/// Longer text is no mark and no power.
const LONGEST_MARK: usize = 40;

/// Some text that stands above the line, or is linked as if it did.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Raised {
    Superscript,
    LinkedSuperscript,
    /// A link to a place in the document, which may read `[1]`.
    Link,
    /// The markup says that it leads to a note. It may still be words of the text.
    Reference,
}

impl Builder {
    /// Settles what the words since `spot` are. `after` is what follows them, as far as that is known.
    pub(crate) fn settle(&mut self, spot: Spot, raised: Raised, after: &str) {
        let Some((before, words)) = self.since(spot).filter(|(_, words)| words.len() <= LONGEST_MARK) else {
            return;
        };
        let is_bracketed = words.starts_with('[') && words.ends_with(']');
        let letters = words.chars().filter(|it| it.is_alphabetic()).count();
        let is_attached = before.ends_with(|it: char| !it.is_whitespace());
        let opens_note = before.is_empty() && self.style().aside == Some(Kind::Note);
        let is_mark = match raised {
            Raised::Reference => is_bracketed || letters <= 1 || letters <= 4 && is_attached,
            Raised::Link if opens_note => is_bracketed || is_signs(words.trim_end_matches('.')),
            Raised::Link => is_bracketed && is_attached && letters <= 4 || is_link_sign(words),
            Raised::LinkedSuperscript => is_bracketed || is_signs(words),
            Raised::Superscript if opens_note => is_signs(words),
            Raised::Superscript => {
                is_signs(words) && ends_with_stop(before) && !is_power(before, words, after)
            }
        };
        if is_mark {
            self.rewrite(spot, "");
        } else if let Some(power) = as_power(words).filter(|_| raised == Raised::Superscript) {
            self.rewrite(spot, &power);
        }
    }
}

/// Whether `text` ends with a stop, and perhaps with quote marks or brackets after it.
pub(crate) fn ends_with_stop(text: &str) -> bool {
    // French sets its closing mark off with a space that does not break.
    let is_mark = |it: &char| !it.is_alphanumeric() && !it.is_ascii_whitespace() && !",;:".contains(*it);
    text.chars().rev().take(6).take_while(is_mark).any(|it| STOPS.contains(it))
}

/// Whether a link's text only shows that it leads to its own place, or back from a note.
fn is_link_sign(words: &str) -> bool {
    words.chars().all(|it| "¶§#🔗⚓↩↑\u{FE0E}\u{FE0F}".contains(it))
}

/// Whether these are numbers or signs, as in `12`, `3, 5–7`, `[2]` and `†`.
fn is_signs(words: &str) -> bool {
    let is_sign = |it: char| it.is_numeric() || NOTE_SIGNS.contains(it);
    words.trim_start_matches(['[', '(']).starts_with(is_sign)
        && words.chars().all(|it| is_sign(it) || it.is_whitespace() || "[](),-–".contains(it))
}

/// Whether the stop is that of a unit which is squared or cubed: `4 in.`, `lb./in.`, or one with the rest of
/// its sentence after it.
fn is_power(before: &str, words: &str, after: &str) -> bool {
    let Some(before) = before.strip_suffix('.').filter(|_| matches!(words, "2" | "3")) else { return false };
    let unit = before.chars().rev().take(5).take_while(char::is_ascii_lowercase).count();
    let number = &before[..before.len() - unit];
    let goes_on = after.starts_with([',', ';', ')', '.', '/'])
        || after.strip_prefix(' ').is_some_and(|it| it.starts_with(char::is_lowercase));
    let is_counted =
        number.strip_suffix([' ', '\u{A0}', '\u{202F}']).unwrap_or(number).ends_with(char::is_numeric);
    match unit {
        1..=2 => is_counted || goes_on || number.ends_with('/'),
        3..=4 => is_counted && goes_on || number.ends_with('/'),
        _ => false,
    }
}

/// A number or a charge in raised characters, so that it does not run into the number before it.
fn as_power(words: &str) -> Option<String> {
    let raise = |char| match char {
        ',' | ' ' => Some(char),
        _ => RAISED.chars().nth(FLAT.chars().position(|it| it == char)?),
    };
    words.contains(|it: char| it.is_ascii_digit()).then(|| words.chars().map(raise).collect())?
}
