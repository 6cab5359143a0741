//! Finds a document's headings, marked up or plain.

mod label;
mod markdown;
mod plain;

use std::ops::Range;

pub(super) use self::label::Label;
use self::markdown::Fence;
use super::Document;
use super::units::lines;

/// A longer line is prose, unless it is marked up as a heading.
const LONGEST_PLAIN: usize = 120;

/// A longer line under a chapter's number is not its title.
const LONGEST_TITLE: usize = 72;

/// Levels 1 to 6 are Markdown's. These are of headings in plain text.
const VOLUME: u8 = 7;
const PART: u8 = 8;
const CHAPTER: u8 = 9;
const SECTION: u8 = 10;

pub(super) struct Heading<'t> {
    /// The heading's own lines.
    pub(super) span: Range<usize>,
    /// Its words, without markup.
    pub(super) text: &'t str,
    /// It ends each open section of this level or a higher number.
    pub(super) level: u8,
    /// Whether it holds nothing of a chapter's rank or a section's, as a preface does not.
    pub(super) is_matter: bool,
}

impl Heading<'_> {
    /// Whether a later heading stands under this one.
    pub(super) fn holds(&self, later: &Self) -> bool {
        later.level > if self.is_matter { SECTION } else { self.level }
    }

    pub(super) fn is_marked_up(&self) -> bool {
        self.level < VOLUME
    }
}

/// A line with those around it.
struct Setting<'t> {
    above: &'t str,
    span: Range<usize>,
    line: &'t str,
    below: &'t str,
    below_end: usize,
}

impl<'t> Document<'t> {
    pub(super) fn headings(&self) -> Vec<Heading<'t>> {
        let text = self.text;
        let mut headings: Vec<Heading<'t>> = Vec::new();
        let mut lines = lines(text, self.body_start()).peekable();
        let (mut above, mut fence) = ("", Fence::default());
        while let Some(span) = lines.next() {
            let below = lines.peek().cloned().unwrap_or(span.end..span.end);
            let line = &text[span.clone()];
            let setting = Setting { above, span, line, below_end: below.end, below: &text[below] };
            if !fence.hides(&setting, self.body_start()) {
                headings.extend(
                    markdown::heading(&setting).or_else(|| plain::heading(&setting, self.paragraphs)),
                );
            }
            above = line;
        }
        // In Markdown, a short line that begins with a number is an item of a list.
        if headings.iter().any(|heading| text[heading.span.clone()].starts_with('#')) {
            headings.retain(|found| found.is_marked_up() || found.text.starts_with(char::is_alphabetic));
        }
        headings.dedup_by(|next, heading| takes_as_title(text, heading, next));
        for at in 0..headings.len() {
            let end = headings.get(at + 1).map_or(text.len(), |next| next.span.start);
            take_title_below(&text[..end], &mut headings[at]);
        }
        headings
    }
}

/// Extends a bare "CHAPTER I" over a title that stands alone under it. `text` ends where the next heading begins.
fn take_title_below<'t>(text: &'t str, heading: &mut Heading<'t>) {
    let mut below = lines(text, heading.span.end).skip_while(|line| is_blank(&text[line.clone()]));
    let (Some(title), Some(gap)) = (below.next(), below.next()) else { return };
    let words = text[title.clone()].trim();
    let is_title = !heading.is_marked_up()
        && words.len() <= LONGEST_TITLE
        && words.chars().find(|c| c.is_alphabetic()).is_some_and(char::is_uppercase)
        && !is_prose(words)
        && !words.ends_with([',', ';', ':'])
        && is_blank(&text[gap.clone()])
        && !is_blank(&text[gap.end..])
        && Label::read(heading.text).is_some_and(|label| label.title.is_empty());
    if is_title {
        heading.span.end = title.end;
        heading.text = text[heading.span.clone()].trim();
    }
}

/// Whether the text ends as a sentence does, and is not all in capitals.
pub(super) fn is_prose(text: &str) -> bool {
    text.contains(char::is_lowercase) && text.trim_end().ends_with(['.', '!', '?', '"', '”', '\'', '’'])
}

/// Makes one heading of "CHAPTER XX" and a "Conclusion" just under it, and says whether it did.
fn takes_as_title<'t>(text: &'t str, heading: &mut Heading<'t>, next: &Heading<'t>) -> bool {
    let is_title = (heading.level, heading.is_matter, next.level) == (CHAPTER, false, SECTION)
        && text.get(heading.span.end..next.span.start).is_some_and(is_blank)
        && Label::read(next.text).is_none();
    if is_title {
        heading.span.end = next.span.end;
        heading.text = text[heading.span.clone()].trim();
    }
    is_title
}

fn is_blank(line: &str) -> bool {
    line.trim_start().is_empty()
}

fn unemphasised(text: &str) -> &str {
    text.trim().trim_matches(['*', '_']).trim()
}
