//! Cuts a request into words, marks and quotations.

use std::ops::Range;

use seams_text::{HeadingWords, roman};

use crate::meaning::Meaning;
use crate::vocabulary::{FILE_ENDINGS, SHORTENED};

/// A word, a mark or a whole quotation.
#[derive(Debug)]
pub(crate) struct Token {
    /// The spelling to look up: lower case, without apostrophes.
    pub(crate) key: String,
    /// What its shape says that it means, if the vocabulary does not know it.
    pub(crate) shape: Meaning,
    pub(crate) span: Range<usize>,
}

pub(crate) fn read(text: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut at = 0;
    while let Some(first) = text[at..].chars().next() {
        let (before, rest) = text.split_at(at);
        let previous = before.chars().next_back();
        if first.is_whitespace() || is_silent(before, rest) {
            at += first.len_utf8();
            continue;
        }
        let (length, shape) = match quotation(previous, rest) {
            Some(length) => (length, quoted_shape(&rest[..length])),
            None if first.is_alphanumeric() => word(rest),
            None => mark(previous, first, &rest[first.len_utf8()..]),
        };
        let key = rest[..length].to_lowercase().replace(is_apostrophe, "");
        tokens.push(Token { key, shape, span: at..at + length });
        at += length;
    }
    tokens
}

/// The text inside the marks of a quotation.
pub(crate) fn unquote(quotation: &str) -> &str {
    let mut inside = quotation.chars();
    inside.next();
    inside.next_back();
    inside.as_str().trim()
}

fn is_apostrophe(c: char) -> bool {
    matches!(c, '\'' | '’' | '‘' | '´')
}

/// Whether `rest` begins with the hyphen of "twenty-one" or the dot of "para. 3", which only part words.
fn is_silent(before: &str, rest: &str) -> bool {
    let mut chars = rest.chars();
    let follows_letter = before.ends_with(char::is_alphabetic);
    match chars.next() {
        Some('-' | '‐' | '‑') => {
            let is_break = |c: char| !c.is_alphabetic();
            let sides = [before.rsplit(is_break).next(), chars.as_str().split(is_break).next()]
                .map(Option::unwrap_or_default);
            // "Chapters II-V" is a range.
            sides.iter().all(|side| !side.is_empty()) && !sides.iter().all(|side| roman(side).is_some())
        }
        Some('.') => {
            let word = before.rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
            let is_short = SHORTENED.iter().any(|it| it.eq_ignore_ascii_case(word));
            is_short
                || follows_letter && chars.as_str().trim_start().starts_with(|c: char| c.is_ascii_digit())
        }
        _ => false,
    }
}

/// The length of the quotation that `rest` begins with. An apostrophe inside it does not close it.
fn quotation(previous: Option<char>, rest: &str) -> Option<usize> {
    let opener = rest.chars().next().filter(|_| !previous.is_some_and(char::is_alphanumeric))?;
    let closers: &[char] = match opener {
        '"' | '“' | '”' | '„' => &['"', '”', '“'],
        '\'' | '‘' | '’' => &['\'', '’'],
        '«' => &['»'],
        '`' => &['`'],
        _ => return None,
    };
    let mut end = None;
    for (at, mark) in rest.match_indices(closers).filter(|&(at, _)| at > 0) {
        let after = at + mark.len();
        if !rest[after..].starts_with(char::is_alphanumeric) {
            end = Some(after);
        } else if end.is_some() && rest[..at].ends_with(char::is_whitespace) {
            break;
        }
    }
    end
}

fn quoted_shape(quotation: &str) -> Meaning {
    if unquote(quotation).is_empty() { Meaning::Other } else { Meaning::Quoted }
}

fn word(rest: &str) -> (usize, Meaning) {
    let chunk = rest.split(char::is_whitespace).next().unwrap_or(rest);
    let chunk = chunk.trim_end_matches(|c: char| !c.is_alphanumeric());
    if is_file_name(chunk) {
        return (chunk.len(), Meaning::Document);
    }
    if !rest.starts_with(|c: char| c.is_ascii_digit()) {
        return (letters(rest), Meaning::Unknown);
    }
    let digits = run(rest, |c| c.is_ascii_digit(), |c| matches!(c, '.' | ','));
    let (figure, ending) = (&rest[..digits], &rest[digits..][..letters(&rest[digits..])]);
    let is_ordinal = HeadingWords::english().is_ending(ending);
    let mut groups = figure.split(',');
    let head = groups.next().unwrap_or(figure);
    if figure.contains('.') {
        (digits, Meaning::Decimal)
    } else if groups.any(|group| group.len() != 3) {
        (head.len(), Meaning::Cardinal(value(head)))
    } else if is_ordinal {
        (digits + ending.len(), Meaning::Ordinal(value(figure)))
    } else {
        (digits + possessive(&rest[digits..]), Meaning::Cardinal(value(figure)))
    }
}

/// The length of the ending of "line 5's", if `rest` begins with one.
fn possessive(rest: &str) -> usize {
    let after = rest.strip_prefix(is_apostrophe).and_then(|rest| rest.strip_prefix(['s', 'S']));
    after
        .filter(|after| !after.starts_with(char::is_alphanumeric))
        .map_or(0, |after| rest.len() - after.len())
}

pub(crate) fn is_file_name(name: &str) -> bool {
    name.rsplit_once('.')
        .is_some_and(|(_, ending)| FILE_ENDINGS.iter().any(|known| known.eq_ignore_ascii_case(ending)))
}

fn letters(text: &str) -> usize {
    run(text, |c| c.is_alphanumeric() && !c.is_ascii_digit(), is_apostrophe)
}

/// The length of the leading run of members, with any single joiners between them.
fn run(text: &str, is_member: impl Fn(char) -> bool, is_joiner: impl Fn(char) -> bool) -> usize {
    let joins =
        |at: usize, c: char| at > 0 && is_joiner(c) && text[at + c.len_utf8()..].starts_with(&is_member);
    let stop = text.char_indices().find(|&(at, c)| !is_member(c) && !joins(at, c));
    stop.map_or(text.len(), |(at, _)| at)
}

/// A number too large to hold is out of any document's range, as the largest is.
fn value(figure: &str) -> i64 {
    figure.replace(',', "").parse().unwrap_or(i64::MAX)
}

fn mark(previous: Option<char>, mark: char, after: &str) -> (usize, Meaning) {
    let is_dash = |c| matches!(c, '-' | '‐'..='―' | '−' | '~');
    let length_with = |more: &str| mark.len_utf8() + after.len() - more.len();
    match mark {
        '.' if after.starts_with('.') => (length_with(after.trim_start_matches('.')), Meaning::Dash),
        '.' if after.starts_with(char::is_alphanumeric) => (1, Meaning::Filler),
        '…' => (mark.len_utf8(), Meaning::Dash),
        _ if is_dash(mark) => (length_with(after.trim_start_matches(is_dash)), Meaning::Dash),
        '.' | ',' | ';' | '?' | '!' => (1, Meaning::Break),
        '(' if previous.is_none_or(char::is_whitespace) => (1, Meaning::Break),
        '☀'..='➿' | '\u{fe0f}' | '🌀'..='🫿' => (mark.len_utf8(), Meaning::Polite),
        _ => (mark.len_utf8(), Meaning::Filler),
    }
}
