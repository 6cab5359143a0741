//! Finds Markdown's headings in plain text, and the blocks in which there are none.

use std::borrow::Cow;
use std::iter;
use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Options, Tag, TagEnd};

use super::heading::{Heading, is_blank, unemphasised};
use crate::commonmark::{Windows, front_matter, with_line_feeds};
use crate::lines::{body_start, line_start, lines, lines_from};

/// Small, since a window is parsed for each stray row of dashes in a novel.
const WINDOW_BYTES: usize = 4 << 10;
/// A longer paragraph with a row of dashes under it is prose, and the row parts scenes.
const LONGEST_UNDERLINED: usize = 200;

/// Lines that Markdown accounts for.
pub(super) enum Marked<'t> {
    Heading(Heading<'t>),
    /// Fenced code, a comment or the front matter.
    Hidden(Range<usize>),
}

impl Marked<'_> {
    pub(super) fn span(&self) -> &Range<usize> {
        match self {
            Self::Heading(Heading { span, .. }) | Self::Hidden(span) => span,
        }
    }
}

/// All of them, in order. Only the stretches that could hold one are parsed.
pub(super) fn marked(text: &str) -> impl Iterator<Item = Marked<'_>> {
    let front = front_matter(text);
    let mut at = front.as_ref().map_or(body_start(text), |front| front.end);
    let parsed = for_parser(text);
    let windows = iter::from_fn(move || {
        let start = next_candidate(&parsed, at)?;
        let mut finder = Finder { text, found: Vec::new(), words: None };
        let windows =
            Windows { text: &parsed, options: Options::empty(), size: WINDOW_BYTES, is_defined: &|_| false };
        at = match windows.parse(start, |event, span| finder.take(&event, span)) {
            Ok(next) => next,
            // Megabytes of marks in one block are no Markdown, so go on from the next blank line.
            Err(_) => lines_from(text.as_bytes(), start).skip(1).find(|line| line.is_empty())?.start,
        };
        Some(finder.found)
    });
    front.map(Marked::Hidden).into_iter().chain(windows.flatten())
}

/// The start of the next block from `from` that has a line which might be, underline or hide a heading.
fn next_candidate(text: &str, from: usize) -> Option<usize> {
    let (mut block, mut is_after_blank) = (from, false);
    for span in lines_from(text.as_bytes(), from) {
        let line = &text.as_bytes()[span.clone()];
        let words = line.trim_ascii_start();
        if is_after_blank && !line.is_empty() && words.len() == line.len() {
            block = span.start;
        }
        is_after_blank = words.is_empty();
        match words {
            [b'#' | b'<', ..] | [b'`', b'`', b'`', ..] | [b'~', b'~', b'~', ..] => return Some(block),
            [rule @ (b'=' | b'-'), ..] if words.trim_ascii_end().iter().all(|byte| byte == rule) => {
                return Some(block);
            }
            _ => {}
        }
    }
    None
}

/// What the parser reads. Tildes also part scenes and underline titles, but then a blank line follows. Those
/// become spaces.
fn for_parser(text: &str) -> Cow<'_, str> {
    let mut kept = with_line_feeds(text);
    if memchr::memmem::find(text.as_bytes(), b"~~~").is_none() {
        return kept;
    }
    let mut is_fenced = false;
    for (span, below) in lines(text).zip(lines(text).skip(1)) {
        let line = text[span.clone()].trim_ascii();
        if !is_fenced && line.starts_with("~~~") && line.ends_with('~') && is_blank(&text[below]) {
            kept.to_mut().replace_range(span.clone(), &" ".repeat(span.len()));
        } else {
            is_fenced ^= line.starts_with("~~~");
        }
    }
    kept
}

struct Finder<'t> {
    text: &'t str,
    found: Vec<Marked<'t>>,
    /// What the heading in progress holds so far.
    words: Option<Range<usize>>,
}

impl<'t> Finder<'t> {
    fn take(&mut self, event: &Event<'_>, span: Range<usize>) {
        match event {
            Event::Start(Tag::Heading { .. }) => self.words = None,
            Event::End(TagEnd::Heading(level)) => {
                self.found.extend(self.heading(span, *level as u8).map(Marked::Heading));
            }
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))) => self.found.push(Marked::Hidden(span)),
            Event::Start(Tag::HtmlBlock) if self.text[span.clone()].trim_start().starts_with("<!--") => {
                self.found.push(Marked::Hidden(span));
            }
            _ => self.words.get_or_insert(span.clone()).end = span.end,
        }
    }

    fn heading(&self, span: Range<usize>, level: u8) -> Option<Heading<'t>> {
        let words = &self.text[self.words.clone()?];
        let start = line_start(self.text.as_bytes(), span.start).max(body_start(self.text));
        let is_quoted = !is_blank(&self.text[start..span.start]);
        let is_hashed = self.words.as_ref()?.start > span.start && self.text[span.clone()].starts_with('#');
        let is_title = words.len() <= LONGEST_UNDERLINED && words.contains(char::is_alphanumeric);
        // A title may have a row over it as well as under it.
        let words = if is_hashed { words } else { words.trim_start_matches('=') };
        let span = start..span.start + self.text[span].trim_end_matches(['\n', '\r']).len();
        let heading = Heading { span, text: unemphasised(words), level, is_matter: false };
        (!is_quoted && (is_hashed || is_title)).then_some(heading)
    }
}
