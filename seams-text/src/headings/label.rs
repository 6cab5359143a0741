//! Reads how a heading is numbered.

use std::iter;

use super::words::{self, ORDINAL_ENDINGS, Word, look_up};

/// A longer line is prose, unless it is marked up as a heading.
pub(super) const LONGEST_PLAIN: usize = 120;

/// How a heading is numbered: "Chapter IV. The Storm" is chapter, 4 and "The Storm".
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label<'t> {
    /// The kind of division, by its usual name in lower case.
    pub kind: Option<&'static str>,
    /// In digits, with any dots, or else a letter in lower case.
    pub number: String,
    /// What follows the number.
    pub title: &'t str,
}

impl<'t> Label<'t> {
    /// The label that `text` begins with, if any.
    pub fn read(text: &'t str) -> Option<Self> {
        // A changelog has "[1.2.0]".
        let text = text.strip_prefix('[').unwrap_or(text);
        // The title under "CHAPTER TWENTY" may be "One Day".
        let first_line = text[..text.floor_char_boundary(LONGEST_PLAIN)].split(['\n', '\r']).next()?;
        let terms: Vec<_> = terms(first_line).take(3).collect();
        let (kind, number, end) = match &terms[..] {
            [kind, link, number] if link.text.eq_ignore_ascii_case("the") => {
                (Some(kind.division()?), number, number)
            }
            [number, kind, ..] if matches!(number.word, Some(Word::Ordinal(1..))) => {
                (Some(kind.division()?), number, kind)
            }
            [kind, Term { text: ".", .. }, number] | [kind, number, ..] if kind.division().is_some() => {
                (kind.division(), number, number)
            }
            [number, ..] => (None, number, number),
            [] => return None,
        };
        let rest = &text[end.end..];
        // "I Am Born" and "Two Cities" begin with no number.
        let is_set_off = kind.is_some() || starts_with_digit(number.text) || !rest.starts_with(' ');
        let title = rest.trim_start_matches(|c: char| {
            c.is_whitespace() || matches!(c, '.' | ':' | ')' | ']' | '-' | '–' | '—')
        });
        Some(Self { kind, number: number.numeral(kind).filter(|_| is_set_off)?, title })
    }
}

/// A word, a mark, or a number of one or more words.
#[derive(Clone)]
struct Term<'t> {
    text: &'t str,
    end: usize,
    word: Option<Word>,
}

impl Term<'_> {
    fn division(&self) -> Option<&'static str> {
        match self.word? {
            Word::Division(kind) => Some(kind),
            _ => None,
        }
    }

    fn numeral(&self, kind: Option<&str>) -> Option<String> {
        let is_letter = self.text.len() == 1 && self.text.starts_with(char::is_alphabetic);
        let letter = || (is_letter && kind.is_some()).then(|| self.text.to_lowercase());
        match self.word {
            Some(Word::Cardinal(n) | Word::Ordinal(n @ 1..)) => Some(n.to_string()),
            None if starts_with_digit(self.text) => Some(self.text.to_owned()),
            _ if kind == Some("appendix") && is_letter => letter(),
            _ => words::roman(self.text).map(|n| n.to_string()).or_else(letter),
        }
    }
}

fn terms(line: &str) -> impl Iterator<Item = Term<'_>> {
    let mut tokens = tokens(line);
    iter::from_fn(move || {
        let number = words::number(tokens.clone().map_while(|token| token.word));
        let first = tokens.next()?;
        let Some((word, count @ 2..)) = number else { return Some(first) };
        let end = tokens.nth(count - 2)?.end;
        Some(Term { text: &line[first.end - first.text.len()..end], end, word: Some(word) })
    })
}

fn tokens(line: &str) -> impl Iterator<Item = Term<'_>> + Clone {
    let mut end = 0;
    iter::from_fn(move || {
        let mut rest = line[end..].trim_start();
        // The hyphen of "twenty-one" only parts words.
        if line[..end].ends_with(char::is_alphabetic) {
            let joined = line[end..].strip_prefix(['-', '‐', '‑']);
            rest = joined.filter(|it| it.starts_with(char::is_alphabetic)).unwrap_or(rest);
        }
        let (length, word) = match rest.chars().next()? {
            '0'..='9' => figure(rest),
            first => {
                let letters = run(rest, |c| c.is_alphanumeric() && !c.is_ascii_digit(), &['\'', '’']);
                let length = letters.max(first.len_utf8());
                (length, look_up(&rest[..length]))
            }
        };
        end = line.len() - rest.len() + length;
        Some(Term { text: &rest[..length], end, word })
    })
}

/// The length and value of "12", "1,000" or "2nd". "2.1" has no value.
fn figure(text: &str) -> (usize, Option<Word>) {
    let length = run(text, |c| c.is_ascii_digit(), &['.', ',']);
    let Ok(value) = text[..length].replace(',', "").parse() else { return (length, None) };
    let ending = &text[length..][..run(&text[length..], char::is_alphabetic, &[])];
    if ORDINAL_ENDINGS.iter().any(|known| known.eq_ignore_ascii_case(ending)) {
        return (length + ending.len(), Some(Word::Ordinal(value)));
    }
    (length, Some(Word::Cardinal(value)))
}

/// The length of the leading run of members, with any single joiners between them.
fn run(text: &str, is_member: impl Fn(char) -> bool, joiners: &[char]) -> usize {
    let mut rest = text.trim_start_matches(&is_member);
    while let Some(more) = rest.strip_prefix(joiners).filter(|it| rest != text && it.starts_with(&is_member))
    {
        rest = more.trim_start_matches(&is_member);
    }
    text.len() - rest.len()
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}
