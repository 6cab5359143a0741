//! Turns the events of the CommonMark parser into blocks.

mod disguise;
mod dollars;
mod tags;
mod windows;

use std::borrow::Cow;
use std::cell::LazyCell;
use std::collections::HashSet;
use std::ops::Range;
use std::ptr;

use pulldown_cmark::{Event, LinkType, Options, Tag, TagEnd};

use self::disguise::disguised;
pub use self::dollars::starts_as_prose;
use self::tags::Tags;
use self::windows::{MOST_MARKS, Windows, front_matter, with_line_feeds};
use super::html::{self, Scope, is_initial};
use crate::document::{Builder, Kind, Span, Style};
use crate::error::Error;
use crate::lines::{body_start, line_ends};

/// Nearly every document is one window.
const WINDOW_BYTES: usize = 1 << 20;
const LONGEST_LABEL: usize = 1000;

/// `ENABLE_GFM` is for the labels of alerts, such as `[!NOTE]`.
const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_MATH)
    .union(Options::ENABLE_GFM);

/// Gives the place of its YAML or TOML header, if it has one.
pub(crate) fn read(source: &str, builder: &mut Builder) -> Result<Option<Range<usize>>, Error> {
    let source = &*with_line_feeds(source);
    let seen = &*disguised(source);
    let labels = LazyCell::new(|| defined_labels(source));
    let is_defined = |label: &str| source.len() > WINDOW_BYTES && labels.contains(&normal_label(label));
    let mut reader = Reader {
        source,
        seen,
        page: html::Reader::new(builder, Scope::Whole, false),
        styles: Vec::new(),
        is_defined: &is_defined,
        tags: Tags::new(source),
        quotes: 0,
        muted: 0,
        unread: 0,
        is_in_header: false,
    };
    let header = front_matter(source);
    let mut at = header.as_ref().map_or(body_start(source), |header| header.end);
    let windows = Windows { text: seen, options: OPTIONS, size: WINDOW_BYTES, is_defined: &is_defined };
    while at < source.len() {
        at = windows.parse(at, |event, range| reader.event(event, range)).map_err(|_| {
            let (line, limit) = (line_ends(source, 0..at) + 1, MOST_MARKS / 1_000_000);
            Error::TooLarge(format!(
                "a block from line {line} on has more than the limit of {limit} million marks"
            ))
        })?;
    }
    Ok(header)
}

struct Reader<'a> {
    source: &'a str,
    /// What the parser is given for it.
    seen: &'a str,
    /// Reads the HTML, and knows when that hides the text.
    page: html::Reader<'a>,
    tags: Tags<'a>,
    /// Of the blocks that are open.
    styles: Vec<Style>,
    /// How many block quotes are open.
    quotes: usize,
    /// How many inline elements are open whose text is not shown, as an image's description is not.
    muted: usize,
    /// Whether a label is defined in another window.
    is_defined: &'a dyn Fn(&str) -> bool,
    /// The end of the latest stretch that the parser takes for text, and is none: a script, or the mark of a
    /// footnote in another window.
    unread: usize,
    is_in_header: bool,
}

impl Reader<'_> {
    #[inline]
    fn event(&mut self, event: Event<'_>, range: Range<usize>) {
        match event {
            Event::Start(_) if self.muted > 0 => self.muted += 1,
            Event::End(_) if self.muted > 0 => self.muted -= 1,
            _ if self.muted > 0 => {}
            Event::Start(tag) => self.start(&tag, range),
            Event::End(tag) => self.end(tag, range),
            Event::InlineHtml(_) => self.html(range),
            _ if range.start < self.unread => {}
            Event::Rule => {
                self.begin();
                self.page.builder.begin_scene();
            }
            _ if self.page.is_hidden() => {}
            Event::Text(text) => self.text(&text, range),
            Event::Code(text) | Event::InlineMath(text) => self.opaque(&text, range),
            Event::DisplayMath(text) => self.display(&text, range),
            Event::SoftBreak => self.page.builder.space(),
            Event::HardBreak => self.page.builder.line_break(),
            Event::FootnoteReference(_) => self.page.builder.attach(range.end),
            Event::Html(_) | Event::TaskListMarker(_) => {}
        }
    }

    #[inline]
    fn text(&mut self, mut text: &str, mut range: Range<usize>) {
        if text == "["
            && let Some(end) = self.far_footnote(range.end)
        {
            self.unread = end;
            return self.page.builder.attach(end);
        }
        if text.ends_with('}')
            && self.page.builder.style().kind == Kind::Heading
            && let Some((title, _)) = text.rsplit_once(" {#").filter(|_| text.len() == range.len())
        {
            (text, range.end) = (title, range.start + title.len());
        }
        let before = self.source.as_bytes()[..range.start].last();
        if before == Some(&b'\\') && text.starts_with(|it: char| it.is_ascii_punctuation()) {
            self.page.builder.escape(range.start - 1);
        }
        self.add(text, range);
    }

    /// Adds text that the parser has found in `range`, without its disguise.
    #[inline]
    fn add(&mut self, text: &str, range: Range<usize>) {
        let written = &self.source[range.clone()];
        let seen = &self.seen[range.clone()];
        let text = if ptr::eq(text, seen) || text == seen { written } else { text };
        self.page.builder.text(text, written, range.start);
    }

    /// The end of a footnote's mark whose label starts at `at`, which the parser has taken for text.
    fn far_footnote(&self, at: usize) -> Option<usize> {
        let rest = Some(&self.source[at..]).filter(|rest| rest.starts_with('^'))?;
        let length = rest.bytes().take(LONGEST_LABEL).position(|byte| byte == b']')?;
        (self.is_defined)(&rest[..length]).then_some(at + length + 1)
    }

    fn start(&mut self, tag: &Tag<'_>, range: Range<usize>) {
        let (builder, outer) = (&mut *self.page.builder, self.styles.last().copied().unwrap_or_default());
        let style = match tag {
            Tag::Image { .. } => {
                self.picture(range);
                return self.muted = 1;
            }
            Tag::Link { link_type: LinkType::Autolink | LinkType::Email, .. } => {
                self.opaque(&self.source[range.start + 1..range.end - 1], range);
                return self.muted = 1;
            }
            Tag::Link { .. } | Tag::Emphasis | Tag::Strong | Tag::Strikethrough => {
                return builder.open(range.start);
            }
            Tag::Paragraph if self.styles.is_empty() && is_mdx(&self.source[range.clone()]) => {
                return self.muted = 1;
            }
            Tag::Heading { .. } | Tag::Item if is_call_out(self.source, self.seen, range.start) => outer,
            Tag::Heading { level, .. } => outer.within(Kind::Heading, *level as u8),
            Tag::Item => outer.within(Kind::Item, 0),
            Tag::TableCell => outer.within(Kind::Cell, 0),
            Tag::CodeBlock(_) => outer.within(Kind::Code, 0),
            Tag::BlockQuote(_) => Style { is_quoted: true, ..outer },
            Tag::FootnoteDefinition(_) => outer.aside(Kind::Note),
            _ => outer,
        };
        self.styles.push(style);
        self.begin();
        let (tables, block) = self.page.builder.tables();
        match tag {
            Tag::Table(_) => tables.begin(block),
            Tag::TableHead | Tag::TableRow => {
                self.is_in_header = *tag == Tag::TableHead;
                self.page.builder.begin_row();
            }
            Tag::TableCell => tables.begin_cell(block, self.is_in_header, Span::ONE),
            Tag::CodeBlock(_) => self.page.builder.open(range.start),
            Tag::BlockQuote(_) => self.quotes += 1,
            Tag::HtmlBlock => self.html(range),
            _ => {}
        }
    }

    /// A drop capital is its letter.
    fn picture(&mut self, range: Range<usize>) {
        let description = self.source[range.start + 2..range.end].split(']').next().unwrap_or_default();
        let is_read = !self.page.is_hidden() && range.start >= self.unread;
        if is_read && is_initial(description) && self.source[range.end..].starts_with(char::is_alphabetic) {
            self.page.builder.stand_in(description, range);
        }
    }

    fn end(&mut self, tag: TagEnd, range: Range<usize>) {
        match tag {
            TagEnd::Link => {
                // The parser leaves the second pair of `[label][]` out of the link.
                let is_collapsed = self.source[range.end..].starts_with("[]");
                return self.page.builder.close(range.end + if is_collapsed { 2 } else { 0 });
            }
            TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough => {
                return self.page.builder.close(range.end);
            }
            TagEnd::CodeBlock => self.page.builder.close(self.source[..range.end].trim_end().len()),
            TagEnd::BlockQuote(_) => self.quotes -= 1,
            _ => {}
        }
        self.styles.pop();
        self.begin();
        if tag == TagEnd::Table {
            self.page.builder.end_table();
        }
    }

    fn begin(&mut self) {
        self.page.restart(self.styles.last().copied().unwrap_or_default());
    }

    fn opaque(&mut self, text: &str, range: Range<usize>) {
        if range.start < self.unread {
            return;
        }
        self.page.builder.mask();
        self.enclosed(text, range);
        self.page.builder.unmask();
    }

    /// A block of code with no events of its own, which may stand inside a paragraph.
    fn display(&mut self, text: &str, range: Range<usize>) {
        let style = self.page.builder.style();
        self.page.builder.begin(style.within(Kind::Code, 0));
        self.enclosed(text, range);
        self.page.builder.begin(style);
    }

    /// Adds the text between the marks at the ends of `range`. The parser may have joined its lines, and
    /// left out their indents and an escape, and then each character is looked for.
    fn enclosed(&mut self, text: &str, range: Range<usize>) {
        let written = &self.seen[range.clone()];
        let marks = written.bytes().take_while(|&byte| byte == written.as_bytes()[0]).count();
        let mut rest = &written[marks.min(written.len().saturating_sub(text.len()) / 2)..];
        let is_whole = rest.starts_with(text);
        self.page.builder.open(range.start);
        for piece in text.split_inclusive(|_| !is_whole) {
            let stands_for = |char| piece.starts_with(char) || piece == " " && matches!(char, '\r' | '\n');
            rest = rest.trim_start_matches(|char| " \t\r\n>\\".contains(char) && !stands_for(char));
            let start = range.end - rest.len();
            rest = &rest[if is_whole { text.len() } else { rest.ceil_char_boundary(1) }..];
            // A wide character may be disguised as several narrow ones, and the first then stands for it.
            let end = range.end - rest.len();
            match self.source.ceil_char_boundary(end) {
                _ if !self.source.is_char_boundary(start) => {}
                whole if whole > end => self.add(&self.source[start..whole], start..whole),
                _ => self.add(piece, start..end),
            }
        }
        self.page.builder.close(range.end);
    }

    /// The parser ends a script at a blank line, unless that starts a block.
    fn html(&mut self, range: Range<usize>) {
        let start = range.start.max(self.unread).min(range.end);
        self.page.read(&without_quote_marks(&self.source[start..range.end], self.quotes), start);
        self.page.initial.add(&self.source[range.end..], self.page.builder);
        if let Some(end) = self
            .page
            .open_script()
            .filter(|_| start < range.end)
            .and_then(|name| self.tags.next_end(name, range.end))
        {
            self.unread = end;
        }
    }
}

/// Whether the item or the heading that the parser has found here is the disguise of a call-out.
fn is_call_out(source: &str, seen: &str, at: usize) -> bool {
    let at = seen.len() - seen[at..].trim_ascii_start().len();
    matches!(seen.as_bytes().get(at), Some(&mark @ (b'-' | b'#')) if source.as_bytes()[at] != mark)
}

/// Whether a paragraph is an import, an export or a comment of MDX.
#[inline]
fn is_mdx(paragraph: &str) -> bool {
    if let Some(rest) = paragraph.strip_prefix("import ") {
        let is_module =
            |it: &str| it.starts_with(['"', '\'']) && it.trim_end().ends_with(['"', '\'', ';', '}']);
        is_module(rest) || rest.split_once(" from ").is_some_and(|(_, module)| is_module(module))
    } else if let Some(rest) = paragraph.strip_prefix("export ") {
        ["const ", "let ", "default ", "function ", "{"].iter().any(|it| rest.starts_with(it))
            && rest.contains(['=', '{', ';'])
    } else {
        paragraph
            .strip_prefix("{/*")
            .and_then(|it| it.split_once("*/}"))
            .is_some_and(|(_, rest)| rest.trim().is_empty())
    }
}

/// `text` with a space for each `>` by which its later lines stay in their block quotes.
fn without_quote_marks(text: &str, quotes: usize) -> Cow<'_, str> {
    if quotes == 0 {
        return text.into();
    }
    let mut left = 0;
    let blank = |it| {
        match it {
            '\n' | '\r' => left = quotes,
            '>' if left > 0 => {
                left -= 1;
                return ' ';
            }
            ' ' | '\t' => {}
            _ => left = 0,
        }
        it
    };
    text.chars().map(blank).collect()
}

/// The labels of the links and footnotes that a text seems to define, for those used in another window.
fn defined_labels(source: &str) -> HashSet<String> {
    let lines = crate::lines::lines(source).map(|line| source[line].trim_start_matches([' ', '\t', '>']));
    lines
        .filter_map(|line| line.strip_prefix('[')?.split_once("]:"))
        .map(|(it, _)| normal_label(it))
        .collect()
}

fn normal_label(label: &str) -> String {
    label.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}
