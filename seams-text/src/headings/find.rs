//! Goes through a text's lines for its headings, and joins each to its title.

use std::cell::LazyCell;
use std::iter;
use std::ops::Range;

use super::heading::{CHAPTER, Heading, SECTION, is_blank};
use super::label::Label;
use super::markdown::{Marked, marked};
use super::plain::{self, Setting};
use crate::layout::Layout;
use crate::lines::{lines, lines_from};

/// A longer line under a chapter's number is not its title.
const LONGEST_TITLE: usize = 72;

/// The headings of a plain text, in order. They are found as they are taken, so their number costs no memory.
///
/// ```
/// use seams_text::{Layout, headings};
///
/// let text = "CHAPTER I\n\nThe Storm\n\nIt rained.\n\n```\n# Not this\n```\n\n## Notes\n";
/// let found: Vec<_> = headings(text, Layout::Blank).map(|heading| heading.text).collect();
/// assert_eq!(found, ["CHAPTER I\n\nThe Storm", "Notes"]);
/// ```
pub fn headings(text: &str, layout: Layout) -> impl Iterator<Item = Heading<'_>> {
    // In Markdown, a short line that begins with a number is an item of a list.
    let is_markdown = LazyCell::new(move || {
        let is_hashed =
            |it| matches!(it, Marked::Heading(heading) if text[heading.span.clone()].starts_with('#'));
        lines(text).any(|line| text[line].starts_with('#')) && marked(text).any(is_hashed)
    });
    let mut found = by_line(text, layout.resolve(text))
        .filter(move |it| it.is_marked_up() || it.text.starts_with(char::is_alphabetic) || !*is_markdown)
        .peekable();
    iter::from_fn(move || {
        let mut heading = found.next()?;
        while let Some(title) = found.next_if(|next| is_title_of(text, &heading, next)) {
            extend(text, &mut heading, title.span.end);
        }
        let end = found.peek().map_or(text.len(), |next| next.span.start);
        if let Some(title) = title_below(&text[..end], &heading) {
            extend(text, &mut heading, title.end);
        }
        Some(heading)
    })
}

/// Whether the text ends as a sentence does, and is not all in capitals.
pub fn is_prose(text: &str) -> bool {
    text.contains(char::is_lowercase) && text.trim_end().ends_with(['.', '!', '?', '"', '”', '\'', '’'])
}

/// What Markdown makes of each line, or else what it looks like.
fn by_line(text: &str, layout: Layout) -> impl Iterator<Item = Heading<'_>> {
    let (mut marked, mut taken) = (marked(text).peekable(), 0);
    let (mut above, mut begins_block) = ("", true);
    let written = lines(text).filter(|span| !is_blank(&text[span.clone()]));
    written.filter_map(move |span| {
        let (line, rest) = (&text[span.clone()], &text[span.end..]);
        let ends_block = layout.breaks_at(rest) || is_blank(rest);
        let setting = Setting { above, span, line, begins_block, ends_block };
        (above, begins_block) = (line, ends_block);
        let mut heading = None;
        while let Some(next) = marked.next_if(|next| next.span().start < setting.span.end) {
            taken = next.span().end;
            if let Marked::Heading(found) = next {
                heading = Some(found);
            }
        }
        if setting.span.start < taken { heading } else { plain::heading(&setting) }
    })
}

fn extend<'t>(text: &'t str, heading: &mut Heading<'t>, end: usize) {
    heading.span.end = end;
    heading.text = text[heading.span.clone()].trim();
}

/// Whether `next` is as a "Conclusion" just under "CHAPTER XX".
fn is_title_of(text: &str, heading: &Heading<'_>, next: &Heading<'_>) -> bool {
    (heading.level, heading.is_matter, next.level) == (CHAPTER, false, SECTION)
        && text.get(heading.span.end..next.span.start).is_some_and(is_blank)
        && Label::read(next.text).is_none()
}

/// The title that stands alone under a bare "CHAPTER I". `text` ends where the next heading begins.
fn title_below(text: &str, heading: &Heading<'_>) -> Option<Range<usize>> {
    let below = lines_from(text.as_bytes(), heading.span.end);
    let mut below = below.skip_while(|line| is_blank(&text[line.clone()]));
    let (title, gap) = (below.next().filter(|_| !heading.is_marked_up())?, below.next()?);
    let words = text[title.clone()].trim();
    let is_title = words.len() <= LONGEST_TITLE
        && words.chars().find(|c| c.is_alphabetic()).is_some_and(char::is_uppercase)
        && !is_prose(words)
        && !words.ends_with([',', ';', ':'])
        && is_blank(&text[gap.clone()])
        && !is_blank(&text[gap.end..])
        && Label::read(heading.text).is_some_and(|label| label.title.is_empty());
    is_title.then_some(title)
}
