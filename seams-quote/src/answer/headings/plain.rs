//! Finds the headings that have no markup: chapters and the like, and a paper's usual ones.

use seams::Paragraphs;

use super::label::division;
use super::{CHAPTER, Heading, LONGEST_PLAIN, Label, PART, SECTION, Setting, VOLUME, is_blank, unemphasised};
use crate::meaning::Meaning;
use crate::numbers;
use crate::vocabulary::look_up;

pub(super) fn heading<'t>(setting: &Setting<'t>, paragraphs: Paragraphs) -> Option<Heading<'t>> {
    let is_apart = |neighbour| paragraphs == Paragraphs::Line || is_blank(neighbour);
    let begins_block = is_apart(setting.above);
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
        let stands_alone = begins_block && is_apart(setting.below);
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
    match look_up(&word.to_lowercase()) {
        Some(Meaning::Heading | Meaning::Matter) => true,
        Some(meaning) if division(meaning).is_some() => is_short,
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
    match look_up(&name.get(..name.len().min(LONGEST_PLAIN))?.to_lowercase().replace('&', "and")) {
        Some(Meaning::Matter | Meaning::Division("appendix")) => Some((name, true)),
        Some(Meaning::Heading) => Some((name, false)),
        _ => name.eq_ignore_ascii_case("summary").then_some((name, false)),
    }
}

/// The level of a line such as "CHAPTER IV", "XII." or "2.1 Data", if it is a heading and not prose.
fn labelled_level(line: &str, begins_block: bool, stands_alone: bool) -> Option<u8> {
    let Label { kind, number, title } = Label::read(line).filter(|_| line.len() <= LONGEST_PLAIN)?;
    let is_prose = title.starts_with(|c: char| c.is_lowercase() || matches!(c, ',' | ';' | '?' | '!'));
    let depth = number.matches('.').count().min(9) as u8;
    let is_figure = line.starts_with(|c: char| {
        c.is_ascii_digit() || c.is_uppercase() && numbers::roman(&c.to_string()).is_some()
    });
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
