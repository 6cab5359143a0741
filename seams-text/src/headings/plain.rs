//! Finds the headings that have no markup: chapters and the like, and a paper's usual ones.

use std::ops::Range;

use super::heading::{CHAPTER, Heading, PART, SECTION, VOLUME, unemphasised};
use super::label::{LONGEST_PLAIN, Label};
use super::words::{Word, look_up, roman};

/// A line with what is around it.
pub(super) struct Setting<'t> {
    pub(super) above: &'t str,
    pub(super) span: Range<usize>,
    pub(super) line: &'t str,
    pub(super) begins_block: bool,
    pub(super) ends_block: bool,
}

pub(super) fn heading<'t>(setting: &Setting<'t>) -> Option<Heading<'t>> {
    let begins_block = setting.begins_block;
    if !begins_block && !setting.above.trim_ascii_end().ends_with(['.', '!', '?', '"', '”']) {
        return None;
    }
    let text = unemphasised(setting.line);
    let start = setting.span.end - setting.line.trim_start().len();
    let heading = |text, level, is_matter| Heading { span: start..setting.span.end, text, level, is_matter };
    if !may_begin_heading(text) {
        None
    } else if let Some((name, is_matter)) = usual(text, begins_block) {
        Some(heading(name, if is_matter { CHAPTER } else { SECTION }, is_matter))
    } else {
        let stands_alone = begins_block && setting.ends_block;
        let level = labelled_level(text, begins_block, stands_alone)?;
        Some(heading(text, level, false))
    }
}

/// A quick test of the first word, which spares most of a long document the slower ones.
fn may_begin_heading(line: &str) -> bool {
    let Some(word) = line.split(|c: char| !c.is_alphanumeric() && c != '§').next() else { return false };
    let is_short = line.len() <= LONGEST_PLAIN;
    if word.is_empty() || word.starts_with(char::is_lowercase) {
        return false;
    }
    let has_few_words = line.bytes().filter(|&byte| byte == b' ').nth(3).is_none();
    match look_up(word) {
        Some(Word::Usual | Word::Matter) => true,
        Some(Word::Division(_)) => is_short,
        _ => {
            has_few_words
                || is_short
                    && (word.starts_with(|c: char| !c.is_alphabetic()) || line[word.len()..].starts_with('.'))
        }
    }
}

/// A usual heading that is alone on its line or runs into its text, and whether it stands outside the
/// chapters.
fn usual(line: &str, begins_block: bool) -> Option<(&str, bool)> {
    let name = if begins_block {
        line.split([':', '—']).next()?.trim_end_matches(['.', '*', '_', ' '])
    } else {
        line
    };
    match look_up(&name.get(..name.len().min(LONGEST_PLAIN))?.replace('&', "and")) {
        Some(Word::Matter | Word::Division("appendix")) => Some((name, true)),
        Some(Word::Usual) => Some((name, false)),
        _ => name.eq_ignore_ascii_case("summary").then_some((name, false)),
    }
}

/// The level of a line such as "CHAPTER IV", "XII." or "2.1 Data", if it is a heading and not prose.
fn labelled_level(line: &str, begins_block: bool, stands_alone: bool) -> Option<u8> {
    let Label { kind, number, title } = Label::read(line).filter(|_| line.len() <= LONGEST_PLAIN)?;
    let is_prose = title.starts_with(|c: char| c.is_lowercase() || matches!(c, ',' | ';' | '?' | '!'));
    let depth = number.matches('.').count().min(9) as u8;
    let is_figure =
        line.starts_with(|c: char| c.is_ascii_digit() || c.is_uppercase() && roman(&c.to_string()).is_some());
    let is_title = title.starts_with(char::is_uppercase)
        && title.split(' ').count() <= 10
        && !title.ends_with(['.', ',', ';', ':']);
    match kind {
        _ if is_prose || number.len() > 3 && depth == 0 => None,
        // A wrapped sentence may leave "Chapter 3." on a line of its own.
        Some(_) if !begins_block && line.ends_with('.') && !line.starts_with("CHAP") => None,
        Some("volume") => Some(VOLUME),
        Some("book" | "part" | "act") => Some(PART),
        Some("section") => Some(SECTION + depth),
        Some(_) => Some(CHAPTER),
        None if stands_alone && title.is_empty() && (is_figure || !line.contains(char::is_lowercase)) => {
            Some(SECTION + depth)
        }
        None if is_figure
            && (usual(title, false).is_some() || is_title && (stands_alone || begins_block && depth > 0)) =>
        {
            Some(SECTION + depth)
        }
        None => None,
    }
}
