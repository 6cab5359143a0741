//! How the tools speak of seams, texts and numbers.

use std::ops::Range;

use seams::Action;
use seams_spec::witness::{self, is_visible};
use seams_text::is_active;
use serde::Serialize;
use unicode_normalization::char::is_combining_mark;

/// An action as a rule's `then` spells it.
pub(crate) fn action(action: Action) -> &'static str {
    match action {
        Action::Split => "split",
        Action::SplitBefore => "split-before",
        _ => "continue",
    }
}

/// What a seam does to the sentence and to the state, in the words of a spec.
pub(crate) fn outcome(action: &str, state: &str, next: &str) -> String {
    if next == state { action.into() } else { format!("{action}, next {next}") }
}

/// `text[shown]` on one line, with the mark between `⟦` and `⟧`.
pub(crate) fn seam(text: &[u8], shown: Range<usize>, mark: Range<usize>) -> String {
    let [before, inside, after] =
        [shown.start..mark.start, mark.clone(), mark.end..shown.end].map(|part| spell(&text[part]));
    let cut_short = |is_cut| if is_cut { "…" } else { "" };
    format!("{}{before}⟦{inside}⟧{after}{}", cut_short(shown.start > 0), cut_short(shown.end < text.len()))
}

/// `text` on one line, with escapes for all that cannot be seen. A mark on a letter can be seen.
pub(crate) fn spell(text: &[u8]) -> String {
    let mut spelt = String::new();
    for chunk in text.utf8_chunks() {
        let mut has_base = false;
        for char in chunk.valid().chars() {
            if has_base && is_combining_mark(char) {
                spelt.push(char);
            } else {
                has_base = char.is_alphabetic() && is_visible(char);
                spelt += &witness::spell(char.encode_utf8(&mut [0; 4]).as_bytes());
            }
        }
        spelt += &witness::spell(chunk.invalid());
    }
    spelt
}

/// As [`spell`], with one space for each run of ASCII whitespace.
pub(crate) fn flowed(text: &[u8]) -> String {
    let runs = text.chunk_by(|a, b| a.is_ascii_whitespace() == b.is_ascii_whitespace());
    runs.map(|run| if run[0].is_ascii_whitespace() { " ".into() } else { spell(run) }).collect()
}

/// The name of a file, with escapes for all that would act on a terminal.
pub(crate) fn file(name: &str) -> String {
    escaped(name, is_active, |char| char.escape_unicode().to_string())
}

/// The last step of each renderer, so that no part of one need be trusted to have escaped its text.
pub(crate) fn inert(output: &str) -> String {
    escaped(output, |char| is_active(char) && char != '\n', |char| char.escape_unicode().to_string())
}

/// JSON as it is printed. Its own rules escape only the C0 controls.
pub(crate) fn json(value: &impl Serialize) -> String {
    let json = serde_json::to_string_pretty(value).expect("the tools' data has only strings for keys") + "\n";
    escaped(&json, |char| is_active(char) && char != '\n', |char| format!("\\u{:04x}", u32::from(char)))
}

/// A TOML string.
pub(crate) fn toml_string(text: &str) -> String {
    let escape = |char: char| match char {
        '"' | '\\' => format!("\\{char}"),
        _ if is_active(char) => format!("\\u{:04X}", u32::from(char)),
        _ => char.into(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

fn escaped(text: &str, needs_it: impl Fn(char) -> bool, escape: impl Fn(char) -> String) -> String {
    let mut safe = String::with_capacity(text.len());
    text.chars().for_each(|char| if needs_it(char) { safe += &escape(char) } else { safe.push(char) });
    safe
}

/// `1 seam`, `2 seams`.
pub fn counted(number: impl ToString, noun: &str) -> String {
    match grouped(number) {
        one if one == "1" => format!("1 {noun}"),
        many => format!("{many} {noun}s"),
    }
}

/// A number with commas.
pub fn grouped(number: impl ToString) -> String {
    let digits = number.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}
