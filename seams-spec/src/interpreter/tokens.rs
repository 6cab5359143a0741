//! Cuts a text into tokens, a character at a time.

use std::ops::Range;

use seams_runtime::Paragraphs;

use crate::model::{ClassId, Model, Role, class_of};
use crate::phrases;

/// A token, and where it is.
#[derive(Clone, Debug)]
pub struct Token {
    /// Its bytes.
    pub range: Range<usize>,
    pub(super) sort: Sort,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Sort {
    /// With the characters that shapes see: in a phrase, those of its words.
    Word(String, Vec<(char, ClassId)>),
    /// With its number of line ends.
    Gap(usize),
    Char(char),
    Invalid,
}

pub(super) fn tokens(model: &Model, text: &[u8], paragraphs: Paragraphs) -> Vec<Token> {
    let line_end = if paragraphs == Paragraphs::Line { 2 } else { 1 };
    let mut tokens = Vec::new();
    let mut at = if text.starts_with("\u{FEFF}".as_bytes()) { 3 } else { 0 };
    for chunk in text[at..].utf8_chunks() {
        for char in chunk.valid().chars() {
            let line_ends = match char {
                '\n' if text[..at].ends_with(b"\r") => 0,
                '\n' | '\r' => line_end,
                _ => 2 * usize::from(char == '\u{2029}'),
            };
            push_char(model, &mut tokens, at, char, line_ends);
            at += char.len_utf8();
        }
        for _ in chunk.invalid() {
            tokens.push(Token { range: at..at + 1, sort: Sort::Invalid });
            at += 1;
        }
    }
    if model.phrases.is_empty() { tokens } else { with_phrases_joined(model, text, tokens) }
}

fn with_phrases_joined(model: &Model, text: &[u8], tokens: Vec<Token>) -> Vec<Token> {
    let spelt = tokens.iter().map(|Token { range, sort }| match sort {
        Sort::Gap(0 | 1) => (Some(" "), range.len()),
        Sort::Gap(_) => (None, range.len()),
        _ => (str::from_utf8(&text[range.clone()]).ok(), range.len()),
    });
    let runs =
        phrases::find(&spelt.collect::<Vec<_>>(), |from| model.phrases.range::<String, _>(from..).next());
    phrases::join(tokens, runs, |tokens, phrase| {
        let range = tokens[0].range.start..tokens[tokens.len() - 1].range.end;
        let letters = |token: Token| if let Sort::Word(_, letters) = token.sort { letters } else { vec![] };
        Token { range, sort: Sort::Word(phrase.clone(), tokens.into_iter().flat_map(letters).collect()) }
    })
}

fn push_char(model: &Model, tokens: &mut Vec<Token>, at: usize, char: char, line_ends: usize) {
    let (class, end) = (class_of(&model.classes, char), at + char.len_utf8());
    let role = model.classes[class.index()].role;
    match (tokens.last_mut(), role) {
        (Some(Token { range, sort: Sort::Word(word, classes) }), Role::Word) => {
            word.push(char);
            classes.push((char, class));
            range.end = end;
        }
        (Some(Token { range, sort: Sort::Gap(count) }), Role::Whitespace) => {
            (*count, range.end) = (*count + line_ends, end)
        }
        (_, Role::Word) => {
            tokens.push(Token { range: at..end, sort: Sort::Word(char.into(), vec![(char, class)]) })
        }
        (_, Role::Whitespace) => tokens.push(Token { range: at..end, sort: Sort::Gap(line_ends) }),
        (_, Role::Single) => tokens.push(Token { range: at..end, sort: Sort::Char(char) }),
    }
}
