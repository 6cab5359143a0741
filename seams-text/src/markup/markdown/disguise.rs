//! Hides from the parser what CommonMark would read otherwise than any writer means it.
//!
//! | Written | The parser sees | Or else it would |
//! |---|---|---|
//! | `$$⏎a⏎=⏎b⏎$$` | `$$⏎a⏎x⏎b⏎$$` | End a heading at the `=` |
//! | `\[⏎a⏎\]` | `$$⏎a⏎$$` | Give two brackets |
//! | `<script> tags are bad` | `<xcript> tags are bad` | Hide the rest of the document |
//!
//! No offset changes, so the text itself is still taken from the source.

use std::borrow::Cow;

use crate::lines::lines_from;
use crate::markup::html::swallows_text;

/// How far an element's end tag is looked for in its paragraph.
const LONGEST_ELEMENT: usize = 1000;

pub(super) fn disguised(source: &str) -> Cow<'_, str> {
    let (mut view, mut at) = (View { source, seen: source.into() }, 0);
    while let Some(skipped) = memchr::memchr3(b'$', b'\\', b'<', &source.as_bytes()[at..]) {
        let start = at + skipped;
        at = match source.as_bytes()[start..] {
            [b'$', b'$', ..] => view.dollars(start),
            [b'\\', b'[', ..] => view.brackets(start),
            [b'<', ..] => view.tag(start),
            _ => start + 1,
        };
    }
    view.seen
}

/// Each method looks at what starts at an offset, and gives the offset from which to look on.
struct View<'a> {
    source: &'a str,
    seen: Cow<'a, str>,
}

impl View<'_> {
    fn dollars(&mut self, start: usize) -> usize {
        let end = self.source[start + 2..].find("$$").map_or(self.source.len(), |length| start + 2 + length);
        if !self.is_one_paragraph(start, end) {
            return start + 2;
        }
        if self.starts_line(start) {
            self.flatten_lines(start, end);
        }
        self.source.len().min(end + 2)
    }

    fn brackets(&mut self, start: usize) -> usize {
        let rest = &self.source[start + 2..];
        if !self.starts_line(start) || !rest.trim_start_matches(' ').starts_with(['\r', '\n']) {
            return start + 2;
        }
        let is_bracket = |at: &usize| rest[at + 1..].starts_with(['[', ']']);
        let length = rest.match_indices('\\').map(|(at, _)| at).find(is_bracket).unwrap_or(rest.len());
        let (end, is_closed) = (start + 2 + length, rest[length..].starts_with("\\]"));
        if (is_closed || length == rest.len()) && self.is_one_paragraph(start, end) {
            self.flatten_lines(start, end);
            [start].into_iter().chain(is_closed.then_some(end)).for_each(|at| self.show(at, "$$"));
        }
        start + 2
    }

    /// A tag that is spoken of, as in `Set the <title> tag`, has no attribute and no end tag.
    fn tag(&mut self, start: usize) -> usize {
        let after = self.source[start + 1..].trim_start_matches(|it: char| it.is_ascii_alphabetic());
        let name = self.source[start + 1..self.source.len() - after.len()].to_ascii_lowercase();
        let Some(after) = after.strip_prefix('>').filter(|_| swallows_text(name.as_bytes())) else {
            return start + 1;
        };
        let after = &after[..after.floor_char_boundary(LONGEST_ELEMENT)];
        let is_in_prose = match after.trim_start_matches(['.', ',', ';', ':', '!', '?', ')']).chars().next() {
            Some('\r' | '\n') | None => !self.starts_line(start),
            next => next == Some(' '),
        };
        let is_named = |tag: &str| tag.get(..name.len()).is_some_and(|it| it.eq_ignore_ascii_case(&name));
        let lines =
            after.lines().enumerate().take_while(|(index, line)| *index == 0 || !line.trim().is_empty());
        if is_in_prose && !lines.flat_map(|(_, line)| line.split("</").skip(1)).any(is_named) {
            self.show(start + 1, "x");
        }
        start + 1
    }

    fn starts_line(&self, at: usize) -> bool {
        self.source[..at].trim_end_matches(' ').chars().next_back().is_none_or(|it| it == '\n')
    }

    /// Whether no blank line and no fence lies between two offsets.
    fn is_one_paragraph(&self, start: usize, end: usize) -> bool {
        let ends_it = |line: &str| line.is_empty() || line.starts_with("```") || line.starts_with("~~~");
        let lines = self.source[start..end].split_inclusive('\n');
        !lines.filter(|line| line.ends_with('\n')).map(str::trim).any(ends_it)
    }

    /// Keeps the later lines of a formula from starting blocks.
    fn flatten_lines(&mut self, start: usize, end: usize) {
        let text = &self.source.as_bytes()[..end];
        for line in lines_from(text, start).skip(1) {
            if let rest @ [b'#' | b'*' | b'+' | b'-' | b':' | b'<'..=b'>' | b'_' | b'|' | b'0'..=b'9', ..] =
                text[line.clone()].trim_ascii_start()
            {
                self.show(line.end - rest.len(), "x");
            }
        }
    }

    fn show(&mut self, at: usize, instead: &str) {
        self.seen.to_mut().replace_range(at..at + instead.len(), instead);
    }
}
