//! Reads how a heading is numbered.

use super::LONGEST_PLAIN;
use crate::meaning::Meaning;
use crate::numbers;
use crate::terms::{self, Term};

/// How a heading is numbered: "Chapter IV. The Storm" is chapter, 4 and "The Storm".
pub(in crate::answer) struct Label<'t> {
    pub(in crate::answer) kind: Option<&'static str>,
    pub(in crate::answer) number: String,
    pub(in crate::answer) title: &'t str,
}

impl<'t> Label<'t> {
    pub(in crate::answer) fn read(text: &'t str) -> Option<Self> {
        // A changelog has "[1.2.0]".
        let text = text.strip_prefix('[').unwrap_or(text);
        // The title under "CHAPTER TWENTY" may be "One Day".
        let first_line = text[..text.floor_char_boundary(LONGEST_PLAIN)].split(['\n', '\r']).next()?;
        let terms = terms::read(first_line);
        let (kind, number, end) = match &terms[..] {
            [kind, the, number, ..] if the.meaning == Meaning::The => {
                (Some(division(kind.meaning)?), number, number)
            }
            [number, kind, ..] if matches!(number.meaning, Meaning::Ordinal(1..)) => {
                (Some(division(kind.meaning)?), number, kind)
            }
            [kind, dot, number, ..] if dot.text == "." && division(kind.meaning).is_some() => {
                (division(kind.meaning), number, number)
            }
            [kind, number, ..] if division(kind.meaning).is_some() => {
                (division(kind.meaning), number, number)
            }
            [number, ..] => (None, number, number),
            [] => return None,
        };
        let rest = &text[end.span.end..];
        // "I Am Born" and "Two Cities" begin with no number.
        let is_set_off =
            kind.is_some() || number.text.starts_with(|c: char| c.is_ascii_digit()) || !rest.starts_with(' ');
        let title = rest.trim_start_matches(|c: char| {
            c.is_whitespace() || matches!(c, '.' | ':' | ')' | ']' | '-' | '–' | '—')
        });
        Some(Self { kind, number: numeral(kind, number).filter(|_| is_set_off)?, title })
    }
}

pub(super) fn division(meaning: Meaning) -> Option<&'static str> {
    match meaning {
        Meaning::Division(kind) | Meaning::PassageOr(kind) | Meaning::DocumentOr(kind) => Some(kind),
        _ => None,
    }
}

fn numeral(kind: Option<&str>, term: &Term<'_>) -> Option<String> {
    let is_letter = term.text.len() == 1 && term.text.starts_with(char::is_alphabetic);
    let letter = || (is_letter && kind.is_some()).then(|| term.text.to_lowercase());
    match term.meaning {
        Meaning::Cardinal(n) | Meaning::Ordinal(n @ 1..) => Some(n.to_string()),
        Meaning::Decimal => Some(term.text.to_owned()),
        _ if kind == Some("appendix") && is_letter => letter(),
        _ => numbers::roman(term.text).map(|n| n.to_string()).or_else(letter),
    }
}
