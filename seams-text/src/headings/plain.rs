//! Finds the headings that have no markup: chapters and the like, and a paper's usual ones.

use std::ops::Range;

use super::heading::{CHAPTER, Heading, PART, SECTION, VOLUME, unemphasised};
use super::label::{LONGEST_PLAIN, Label};
use super::numbers::roman;
use super::words::{HeadingWord as Word, HeadingWords};

/// A line with what is around it.
pub(super) struct Setting<'t> {
    pub(super) above: &'t str,
    pub(super) span: Range<usize>,
    pub(super) line: &'t str,
    pub(super) begins_block: bool,
    pub(super) ends_block: bool,
}

pub(super) fn heading<'t>(words: &HeadingWords, setting: &Setting<'t>) -> Option<Heading<'t>> {
    let begins_block = setting.begins_block;
    if !begins_block && !setting.above.trim_ascii_end().ends_with(['.', '!', '?', '"', '”']) {
        return None;
    }
    let stands_alone = begins_block && setting.ends_block;
    let text = unemphasised(setting.line);
    let start = setting.span.end - setting.line.trim_start().len();
    let heading = |text, level, is_matter| Heading { span: start..setting.span.end, text, level, is_matter };
    if !may_begin_heading(words, text) {
        None
    } else if let Some((name, is_matter)) = usual(words, text, begins_block, stands_alone) {
        Some(heading(name, if is_matter { CHAPTER } else { SECTION }, is_matter))
    } else {
        let level = labelled_level(words, text, begins_block, stands_alone)?;
        Some(heading(text, level, false))
    }
}

/// A quick test of the first word, which spares most of a long document the slower ones.
fn may_begin_heading(words: &HeadingWords, line: &str) -> bool {
    let Some(word) = line.split(|c: char| !c.is_alphanumeric() && c != '§').next() else { return false };
    let is_short = line.len() <= LONGEST_PLAIN;
    if word.is_empty() || word.starts_with(char::is_lowercase) {
        return false;
    }
    let has_few_words = line.bytes().filter(|&byte| byte == b' ').nth(4).is_none();
    let is_numbered = word.starts_with(|c: char| !c.is_alphabetic())
        || line[word.len()..].starts_with('.')
        || roman(word).is_some();
    is_short && (has_few_words || is_numbered || !word.is_ascii())
        || words
            .meaning(word)
            .is_some_and(|it| is_short || matches!(it, Word::Usual | Word::Matter | Word::Story))
}

/// A usual heading that is alone on its line or runs into its text, and whether it stands outside the
/// chapters.
fn usual<'t>(
    words: &HeadingWords,
    line: &'t str,
    begins_block: bool,
    stands_alone: bool,
) -> Option<(&'t str, bool)> {
    let name = if begins_block {
        line.split([':', '—']).next()?.trim_end_matches(['.', '*', '_', ' '])
    } else {
        line
    };
    let is_whole = !line[name.len()..].contains(char::is_alphanumeric);
    match words.meaning(name.get(..name.len().min(LONGEST_PLAIN))?)? {
        Word::Matter | Word::Story | Word::Division("appendix") => Some((name, true)),
        Word::Contents | Word::Notes
            if stands_alone && is_whole || begins_block && is_whole && !name.contains(char::is_lowercase) =>
        {
            Some((name, true))
        }
        Word::Usual => Some((name, false)),
        _ => None,
    }
}

/// The level of a line such as "CHAPTER IV", "XII." or "2.1 Data", if it is a heading and not prose.
fn labelled_level(words: &HeadingWords, line: &str, begins_block: bool, stands_alone: bool) -> Option<u8> {
    let Label { kind, number, title } = words.label(line).filter(|_| line.len() <= LONGEST_PLAIN)?;
    let is_prose = title.starts_with(|c: char| c.is_lowercase() || matches!(c, ',' | ';' | '?' | '!'));
    // With no letter case, only a title's lack of a stop tells it from a sentence about the chapter.
    let is_caseless = !line.contains(|c: char| c.is_lowercase() || c.is_uppercase());
    let is_prose = is_prose || is_caseless && title.contains(['。', '，', '।', '.']);
    let depth = number.matches('.').count().min(9) as u8;
    let is_figure =
        line.starts_with(|c: char| c.is_ascii_digit() || c.is_uppercase() && roman(&c.to_string()).is_some());
    let is_title = title.starts_with(char::is_uppercase)
        && title.split(' ').count() <= 10
        && !title.ends_with(['.', ',', ';', ':']);
    match kind {
        _ if is_prose || number.len() > 3 && depth == 0 => None,
        // A wrapped sentence may leave "Chapter 3." on a line of its own.
        Some(_)
            if !begins_block
                && line.ends_with('.')
                && line.chars().nth(1).is_some_and(char::is_lowercase) =>
        {
            None
        }
        Some("note") => (stands_alone && title.is_empty()).then_some(CHAPTER),
        Some("volume") => Some(VOLUME),
        Some("book" | "part" | "act") => Some(PART),
        Some("section") => Some(SECTION + depth),
        Some(_) => Some(CHAPTER),
        None if stands_alone && title.is_empty() && (is_figure || !line.contains(char::is_lowercase)) => {
            Some(SECTION + depth)
        }
        None if is_figure
            && (usual(words, title, false, false).is_some()
                || is_title && (stands_alone || begins_block && depth > 0)) =>
        {
            Some(SECTION + depth)
        }
        None => None,
    }
}
