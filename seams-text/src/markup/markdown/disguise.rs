//! Hides from the parser what CommonMark would read otherwise than any writer means it.
//!
//! | Written | The parser sees | Or else it would |
//! |---|---|---|
//! | `$$⏎a⏎=⏎b⏎$$` | `$$⏎a⏎x⏎b⏎$$` | End a heading at the `=` |
//! | `\[⏎a⏎\]` | `$$⏎a⏎$$` | Give two brackets |
//! | `**$5** or **$50**` | `**%5** or **$50**` | Take the stars between for a formula |
//! | `List<String>` | `List%String>` | Drop the word, as a tag |
//! | `**注意：**明天` | `**注意xxx**明天` | Leave the stars, for want of a space |
//! | `!!! tip "Why"` | `-  #     Why ` | Take the indented lines under it for code |
//! | `:::tip Why` | `#      Why` | Give the colons |
//!
//! No offset changes, so the text itself is still taken from the source.

use std::borrow::Cow;
use std::sync::LazyLock;

use memchr::memmem::Finder;
use memchr::{memchr_iter, memchr3};

use super::dollars::are_text;
use super::tags::Tags;
use crate::lines::lines_from;

pub(super) fn disguised(source: &str) -> Cow<'_, str> {
    let (mut view, mut tags, mut at) = (View { source, seen: source.into() }, Tags::new(source), 0);
    while let Some(skipped) = memchr3(b'$', b'\\', b'<', &source.as_bytes()[at..]) {
        let start = at + skipped;
        at = match source.as_bytes()[start..] {
            [b'$', b'$', ..] => view.dollars(start),
            [b'$', ..] => view.dollar(start),
            [b'\\', b'[', ..] => view.brackets(start),
            [b'\\', b'$' | b'<' | b'\\', ..] => start + 2,
            [b'<', ..] if tags.is_text(start) => view.show(start, "%"),
            _ => start + 1,
        };
    }
    view.call_outs();
    // No wide character starts with a lower byte.
    if source.bytes().fold(0, u8::max) >= 0xE3 {
        view.emphasis();
    }
    view.seen
}

/// Each method that takes an offset looks at what starts there, and gives the offset from which to look on.
struct View<'a> {
    source: &'a str,
    seen: Cow<'a, str>,
}

impl View<'_> {
    fn dollar(&mut self, start: usize) -> usize {
        let rest = &self.source[start + 1..];
        let closer = memchr_iter(b'$', rest.as_bytes()).find(|&at| !rest[..at].ends_with('\\'));
        let Some(length) = closer.filter(|_| !rest.starts_with(char::is_whitespace)) else {
            return start + 1;
        };
        let (between, end) = (&rest[..length], start + 1 + length);
        if !self.is_one_paragraph(start, end) {
            start + 1
        } else if between.ends_with(char::is_whitespace)
            || are_text(&self.source[..start], between, &rest[length + 1..])
        {
            self.show(start, "%")
        } else {
            end + 1
        }
    }

    fn dollars(&mut self, start: usize) -> usize {
        let end = self.source[start + 2..].find("$$").map_or(self.source.len(), |length| start + 2 + length);
        if !self.is_one_paragraph(start, end) {
            return self.show(start, "%%");
        }
        let (before, next) =
            (self.source[..start].trim_end_matches([' ', '>']), self.source.len().min(end + 2));
        if self.starts_line(start) {
            self.flatten_lines(start, end);
        } else if !before.ends_with('\n') && are_text("", &self.source[start + 2..end], &self.source[next..])
        {
            return self.show(start, "%%");
        }
        next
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
            self.show(start, "$$");
            if is_closed {
                self.show(end, "$$");
            }
        }
        start + 2
    }

    /// Lets stars open or close emphasis between a letter and a mark, in the scripts that set no space there.
    fn emphasis(&mut self) {
        let (source, is_wide) = (self.source, |it: char| it >= '\u{3000}' && it.len_utf8() == 3);
        for start in memchr_iter(b'*', source.as_bytes()).filter(|&at| !source[..at].ends_with('*')) {
            let (before, after) = (&source[..start], source[start..].trim_start_matches('*'));
            let Some((last, next)) = before.chars().next_back().zip(after.chars().next()) else { continue };
            let sides = [(start - last.len_utf8(), last), (source.len() - after.len(), next)];
            let [(letter_at, letter), (mark_at, mark)] =
                if last.is_alphanumeric() { sides } else { [sides[1], sides[0]] };
            if !(is_wide(last) || is_wide(next))
                || !letter.is_alphanumeric()
                || mark.is_alphanumeric()
                || mark.is_whitespace()
            {
                continue;
            }
            // An ASCII mark may be markup, so there the letter is made a mark, unless other stars need it.
            if !mark.is_ascii() {
                self.show(mark_at, &"x".repeat(mark.len_utf8()));
            } else if !(source[..letter_at].ends_with('*') && source[letter_at + 3..].starts_with('*')) {
                self.show(letter_at, "%%%");
            }
        }
    }

    /// Makes an item of each admonition and tab of MkDocs, so that it holds its indented lines, and a heading of
    /// the line that opens it or that fences one of Docusaurus's or Pandoc's, so that a title stands alone.
    fn call_outs(&mut self) {
        let source = self.source;
        static MARKS: LazyLock<[Finder<'_>; 4]> =
            LazyLock::new(|| ["!!!", "???", "=== \"", ":::"].map(Finder::new));
        for mark in &*MARKS {
            for start in mark.find_iter(source.as_bytes()) {
                if !self.starts_line(start) {
                    continue;
                }
                let mut lines = lines_from(source.as_bytes(), start).map(|line| &source[line]);
                let line = lines.next().unwrap_or_default();
                let indent = start - source[..start].trim_end_matches(' ').len();
                let is_inside = |below: &str| {
                    below.starts_with('\t')
                        || below.bytes().take_while(|&it| it == b' ').count() >= indent + 4
                };
                if mark.needle() == b":::" {
                    self.show_title(start, line, "# ");
                } else if line.len() > 4
                    && line[3..].starts_with([' ', '+'])
                    && lines.find(|it| !it.trim().is_empty()).is_some_and(is_inside)
                {
                    self.show_title(start, line, "-  # ");
                }
            }
        }
    }

    /// Blanks out all of a call-out's line but its title, and starts it with `lead`.
    fn show_title(&mut self, start: usize, line: &str, lead: &str) {
        let named = line.trim_start_matches(['!', '?', '=', ':', '+']).trim_start();
        let rest = named.trim_start_matches(|it: char| it.is_ascii_alphanumeric() || it == '-').trim();
        let title = match rest.split_once('"') {
            _ if rest.starts_with('{') => "",
            Some((_, quoted)) if rest.ends_with('"') => quoted.strip_suffix('"').unwrap_or(quoted),
            _ => rest.strip_prefix('[').and_then(|it| it.strip_suffix(']')).unwrap_or(rest),
        };
        let at = if title.is_empty() { line.len() } else { title.as_ptr().addr() - line.as_ptr().addr() };
        if at >= lead.len() {
            self.show(start, &[lead, &" ".repeat(at - lead.len())].concat());
            self.show(start + at + title.len(), &" ".repeat(line.len() - at - title.len()));
        }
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

    fn show(&mut self, at: usize, instead: &str) -> usize {
        self.seen.to_mut().replace_range(at..at + instead.len(), instead);
        at + instead.len()
    }
}
