//! Goes through a text's lines for its headings, and joins each to its title.

use std::iter;
use std::ops::Range;

use seams::Splitter;

use super::heading::{CHAPTER, Heading, SECTION, is_blank};
use super::plain::{self, Setting};
use super::words::HeadingWords;
use crate::layout::Layout;
use crate::lines::{lines, lines_from};

/// A longer line under a chapter's number is not its title, and a title has no more lines.
const LONGEST_TITLE: usize = 80;
const MOST_LINES: usize = 3;
/// A shorter line was not wrapped.
const SHORTEST_WRAPPED: usize = 40;
const LONGEST_VERSE: usize = 55;

/// The lines of a plain text that look like headings, in order, by the words of a spec. They are found as they
/// are taken, so their number costs no memory. A [`Document`](crate::Document) also drops a list of contents.
///
/// ```
/// use seams_text::{Layout, headings};
///
/// let text = "CHAPTER I\n\nThe Storm\n\nIt rained.\n\nFINALE.\n";
/// let found: Vec<_> = headings(text, Layout::Blank, seams::ENGLISH).map(|heading| heading.text).collect();
/// assert_eq!(found, ["CHAPTER I\n\nThe Storm", "FINALE"]);
/// ```
pub fn headings<'t>(
    text: &'t str,
    layout: Layout,
    splitter: Splitter<'_>,
) -> impl Iterator<Item = Heading<'t>> + use<'t> {
    find(text, layout.resolve(text), HeadingWords::of(splitter))
}

pub(crate) fn find(text: &str, layout: Layout, words: HeadingWords) -> impl Iterator<Item = Heading<'_>> {
    let mut found = by_line(text, layout, words.clone()).peekable();
    iter::from_fn(move || {
        let mut heading = found.next()?;
        while let Some(title) = found.next_if(|next| is_title_of(&words, text, &heading, next)) {
            extend(text, &mut heading, title.span.end);
        }
        let end = found.peek().map_or(text.len(), |next| next.span.start);
        if let Some(end) = end_of_title(&words, &text[..end], layout, &heading) {
            extend(text, &mut heading, end);
        }
        Some(heading)
    })
}

/// Whether the text ends as a sentence does, and is not all in capitals.
pub(crate) fn is_prose(text: &str) -> bool {
    text.contains(char::is_lowercase) && text.trim_end().ends_with(['.', '!', '?', '"', '”', '\'', '’'])
}

fn by_line(text: &str, layout: Layout, words: HeadingWords) -> impl Iterator<Item = Heading<'_>> {
    let (mut above, mut begins_block) = ("", true);
    let written = lines(text).filter(|span| !is_blank(&text[span.clone()]));
    written.filter_map(move |span| {
        let (line, ends_block) = (&text[span.clone()], ends_block(layout, &text[span.end..]));
        let setting = Setting { above, span, line, begins_block, ends_block };
        (above, begins_block) = (line, ends_block);
        plain::heading(&words, &setting)
    })
}

fn ends_block(layout: Layout, rest: &str) -> bool {
    layout.breaks_at(rest) || is_blank(rest)
}

fn extend<'t>(text: &'t str, heading: &mut Heading<'t>, end: usize) {
    heading.span.end = end;
    heading.text = text[heading.span.clone()].trim();
}

/// Whether `next` is as a "Conclusion" just under "CHAPTER XX".
fn is_title_of(words: &HeadingWords, text: &str, heading: &Heading<'_>, next: &Heading<'_>) -> bool {
    (heading.level, heading.is_matter, next.level) == (CHAPTER, false, SECTION)
        && text.get(heading.span.end..next.span.start).is_some_and(is_blank)
        && words.label(next.text).is_none()
}

/// The end of the title under a bare "CHAPTER I", or of the rest of one that is wrapped. `text` ends where the
/// next heading begins.
fn end_of_title(words: &HeadingWords, text: &str, layout: Layout, heading: &Heading<'_>) -> Option<usize> {
    let label = words.label(heading.text).filter(|label| label.kind != Some("note"))?;
    let is_bare = label.title.is_empty();
    let is_wrapped = heading.text.len() >= SHORTEST_WRAPPED && !ends_block(layout, &text[heading.span.end..]);
    let title = rest_of_block(text, layout, heading.span.end).filter(|_| is_bare || is_wrapped)?;
    let written = &text[title.clone()];
    let is_title =
        if is_bare { is_title(written) } else { goes_on(label.title, written, label.kind.is_some()) };
    let is_listed = || {
        written.lines().any(|line| {
            words.label(line.trim()).is_some_and(|it| {
                it.kind.is_some()
                    || it.title.is_empty()
                    || it.number.parse() == label.number.parse().map(|n: u64| n + 1)
            })
        })
    };
    (is_title
        && !written.ends_with([',', ';', ':', '-', '—'])
        && (heading.level < CHAPTER || !is_blank(&text[title.end..]))
        && !is_listed())
    .then_some(title.end)
}

fn is_in_capitals(text: &str) -> bool {
    !text.contains(char::is_lowercase) && text.contains(char::is_uppercase)
}

/// Whether a short block under a chapter's number is its title, and not its first words, a date or verse.
fn is_title(block: &str) -> bool {
    let initials = || {
        block
            .split(|it: char| !it.is_alphabetic() && !matches!(it, '\'' | '’'))
            .filter_map(|it| it.chars().next())
    };
    let (capitals, small) = (
        initials().filter(|it| it.is_uppercase()).count(),
        initials().filter(|it| it.is_lowercase()).count(),
    );
    let is_title_case = block.starts_with(char::is_uppercase) && capitals >= 2 && capitals > 2 * small;
    let is_date = block.contains(',') && block.contains(|it: char| it.is_ascii_digit());
    let is_verse = block.split_once(['\n', '\r']).is_some_and(|(first, _)| first.len() < LONGEST_VERSE);
    let is_sentence = is_prose(block) && !is_title_case || block.contains(['。', '।']);
    block.chars().find(|it| it.is_alphabetic()).is_some_and(|it| !it.is_lowercase())
        && (is_in_capitals(block) || !(is_sentence || is_date || is_verse))
}

/// Whether the lines under a long title are the rest of it.
fn goes_on(title: &str, rest: &str, is_division: bool) -> bool {
    let is_one_line = !rest.contains(['\n', '\r']);
    is_in_capitals(rest)
        || !is_in_capitals(title) && (!is_prose(rest) || is_one_line && is_division && !is_prose(title))
}

/// The lines from `start` to the end of a block, if they are as few and as short as a title's.
fn rest_of_block(text: &str, layout: Layout, start: usize) -> Option<Range<usize>> {
    let written = lines_from(text.as_bytes(), start).filter(|line| !is_blank(&text[line.clone()]));
    let mut short = written
        .take(MOST_LINES)
        .take_while(|line| text[line.clone()].trim().len() <= LONGEST_TITLE)
        .peekable();
    let first = short.peek()?.start;
    let last = short.find(|line| ends_block(layout, &text[line.end..]))?;
    Some(first..first + text[first..last.end].trim_end().len())
}
