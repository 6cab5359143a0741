//! Reads how a heading is numbered.

use std::iter;

use unicode_normalization::char::is_combining_mark;

use super::numbers::{roman, spoken_number, written_number};
use super::words::{HeadingWord as Word, HeadingWords};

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

impl HeadingWords {
    /// The label that `text` begins with, if any.
    pub fn label<'t>(&self, text: &'t str) -> Option<Label<'t>> {
        // A changelog has "[1.2.0]".
        let text = text.strip_prefix('[').unwrap_or(text);
        // The title under "CHAPTER TWENTY" may be "One Day".
        let first_line = text[..text.floor_char_boundary(LONGEST_PLAIN)].split(['\n', '\r']).next()?;
        let mut terms = terms(self, first_line);
        let first = terms.next().filter(|it| it.word.is_some() || it.numeral(None).is_some())?;
        let terms: Vec<_> = iter::once(first).chain(terms).take(3).collect();
        let ends_label =
            |kind: &Term<'_>| !text[kind.end..].trim_start_matches(' ').starts_with(char::is_lowercase);
        let (kind, number, end) = match &terms[..] {
            [kind, Term { word: Some(Word::Link), .. }, number] => (Some(kind.division()?), number, number),
            [Term { word: Some(Word::Link), .. }, number, kind]
                if !number.text.starts_with(|it: char| it.is_ascii_alphabetic()) =>
            {
                (Some(kind.division()?), number, kind)
            }
            [number, kind, ..] if matches!(number.word, Some(Word::Ordinal(1..))) => {
                (Some(kind.division()?), number, kind)
            }
            [kind, Term { text: ".", .. }, number] | [kind, number, ..] if kind.division().is_some() => {
                (kind.division(), number, number)
            }
            // "2. Kapitel", where a language writes its ordinals so.
            [number, Term { text: ".", .. }, kind]
                if kind.division().is_some() && self.is_ending(".") && ends_label(kind) =>
            {
                (kind.division(), number, kind)
            }
            [number, ..] => (None, number, number),
            [] => return None,
        };
        let rest = &text[end.end..];
        // "I Am Born" and "Two Cities" begin with no number.
        let is_spaced = rest.starts_with(' ') && !rest.trim_start().starts_with(['-', '–', '—']);
        let is_run_on = is_spaced
            || rest.starts_with(|it: char| it.is_alphabetic() || matches!(it, '\'' | '’' | '+' | '#'));
        let is_set_off = kind.is_some() || starts_with_digit(number.text) || !is_run_on;
        let title = rest.trim_start_matches(|c: char| {
            c.is_whitespace() || matches!(c, '.' | ':' | ')' | ']' | '-' | '–' | '—' | '：' | '、')
        });
        Some(Label { kind, number: number.numeral(kind).filter(|_| is_set_off)?, title })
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
            _ => roman(self.text).map(|n| n.to_string()).or_else(letter),
        }
    }
}

fn terms<'t>(words: &HeadingWords, line: &'t str) -> impl Iterator<Item = Term<'t>> {
    let mut tokens = tokens(words, line);
    iter::from_fn(move || {
        let first = tokens.next()?;
        let number = first
            .word
            .and_then(|word| spoken_number(iter::once(word).chain(tokens.clone().map_while(|it| it.word))));
        let Some((word, count @ 2..)) = number else { return Some(first) };
        let end = tokens.nth(count - 2)?.end;
        Some(Term { text: &line[first.end - first.text.len()..end], end, word: Some(word) })
    })
}

fn tokens<'t>(words: &HeadingWords, line: &'t str) -> impl Iterator<Item = Term<'t>> + Clone {
    let mut end = 0;
    iter::from_fn(move || {
        let mut rest = line[end..].trim_start();
        // The hyphen of "twenty-one" only parts words.
        if line[..end].ends_with(char::is_alphabetic) {
            let joined = line[end..].strip_prefix(['-', '‐', '‑']);
            rest = joined.filter(|it| it.starts_with(char::is_alphabetic)).unwrap_or(rest);
        }
        let (length, word) = match rest.chars().next()? {
            '0'..='9' => figure(words, rest),
            first => signs(words, rest).unwrap_or_else(|| phrase(words, rest, first)),
        };
        end = line.len() - rest.len() + length;
        Some(Term { text: &rest[..length], end, word })
    })
}

/// The length and meaning of a number, a link or a division whose every character is a word: `第`, `十二`, `章`.
fn signs(words: &HeadingWords, text: &str) -> Option<(usize, Option<Word>)> {
    let is_sign = |it: &char| it.is_numeric() || ('\u{3000}'..'\u{A000}').contains(it);
    let meaning = |it: char| match it {
        '０'..='９' => Some(Word::Cardinal(it as i64 - '０' as i64)),
        _ => words.meaning(it.encode_utf8(&mut [0; 4])),
    };
    let first = text.chars().next().filter(is_sign)?;
    let value = |it| if let Word::Cardinal(n) = meaning(it)? { Some(n) } else { None };
    let length = text.len() - text.trim_start_matches(|it| is_sign(&it) && value(it).is_some()).len();
    if length == 0 {
        return Some((first.len_utf8(), Some(meaning(first)?)));
    }
    Some((length, Some(Word::Cardinal(written_number(text[..length].chars().filter_map(value))))))
}

/// The length and meaning of a word, or of a number that is listed with its several words, as "dix-sept" is.
fn phrase(words: &HeadingWords, text: &str, first: char) -> (usize, Option<Word>) {
    let is_letter =
        |c: char| c.is_alphanumeric() && !c.is_ascii_digit() || !c.is_ascii() && is_combining_mark(c);
    let length = run(text, is_letter, &['\'', '’']).max(first.len_utf8());
    let word = words.meaning(&text[..length]);
    let next_end = |&end: &usize| {
        let more = run(text[end..].strip_prefix([' ', '-'])?, is_letter, &[]);
        (more > 0).then_some(end + 1 + more)
    };
    let is_number = |it: Option<Word>| matches!(it, Some(Word::Cardinal(_) | Word::Ordinal(_)));
    let ends = iter::successors(Some(length).filter(|_| is_number(word)), next_end).skip(1).take(2);
    ends.map(|end| (end, words.meaning(&text[..end])))
        .filter(|it| is_number(it.1))
        .last()
        .unwrap_or((length, word))
}

/// The length and value of "12", "1,000" or "2nd". "2.1" has no value.
fn figure(words: &HeadingWords, text: &str) -> (usize, Option<Word>) {
    let length = run(text, |c| c.is_ascii_digit(), &['.', ',']);
    let Ok(value) = text[..length].replace(',', "").parse() else { return (length, None) };
    let ending = &text[length..][..run(&text[length..], char::is_alphabetic, &[])];
    if !ending.is_empty() && words.is_ending(ending) {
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
