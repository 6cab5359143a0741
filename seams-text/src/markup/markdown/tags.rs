//! Tells the tags of HTML in Markdown from what only looks like them: `List<String>`, `<amount>`, `a<b and c>d`.

use std::cell::OnceCell;
use std::collections::HashMap;

use memchr::{memchr_iter, memchr2};

use crate::lines::lines_from;
use crate::markup::html::is_element;

const LONGEST_NAME: usize = 64;
/// Those that are written with no value.
const FLAGS: [&str; 12] = [
    "open",
    "hidden",
    "checked",
    "disabled",
    "selected",
    "controls",
    "autoplay",
    "async",
    "defer",
    "markdown",
    "nowrap",
    "allowfullscreen",
];

pub(super) struct Tags<'a> {
    source: &'a str,
    /// Where each start tag and end tag is, by its name in lower case. Most documents never need it.
    places: OnceCell<HashMap<String, Vec<usize>>>,
    /// The end of the paragraph that was last asked about.
    paragraph_end: usize,
}

impl<'a> Tags<'a> {
    pub(super) fn new(source: &'a str) -> Self {
        Self { source, places: OnceCell::new(), paragraph_end: 0 }
    }

    /// Whether the parser could take what starts at `start` for a start tag, though it is not plainly one.
    pub(super) fn is_text(&mut self, start: usize) -> bool {
        let Some((written, rest)) = named(&self.source[start + 1..]) else { return false };
        let before = &self.source[..start];
        let length = memchr2(b'>', b'<', rest.as_bytes()).unwrap_or(rest.len());
        let (attributes, after) = (rest[..length].trim(), rest.get(length + 1..).unwrap_or_default());
        // A link's address may be in angle brackets too.
        if before.ends_with("](")
            || before.trim_ascii_end().ends_with("]:")
            || attributes.ends_with('/')
            || has_value(attributes)
        {
            return false;
        }
        let name = written.to_ascii_lowercase();
        let is_attached = before.ends_with(char::is_alphanumeric);
        let is_capitalised = written != name && (written.len() == 1 || written.contains(char::is_lowercase));
        let is_known = !is_capitalised && is_element(name.as_bytes());
        let is_bare = attributes.split_whitespace().all(|it| FLAGS.contains(&it));
        let unmarked = before.strip_suffix("- ").or_else(|| before.strip_suffix("* ")).unwrap_or(before);
        let starts_line =
            unmarked.trim_end_matches([' ', '>']).chars().next_back().is_none_or(|it| it == '\n');
        let is_spoken_of = after.starts_with([' ', '.', ',', ';', ':', ')']);
        match name.as_str() {
            _ if !is_bare && is_attached => true,
            "br" | "hr" | "wbr" if is_bare => false,
            // While a text is still arriving, the end tag has yet to come.
            "b" | "i" | "u" | "em" | "strong" | "span" | "sup" | "sub" | "kbd" | "p" | "li"
                if is_known && is_bare && !is_spoken_of && !after.starts_with(['\r', '\n']) =>
            {
                false
            }
            "script" | "style" if is_known && !is_spoken_of => {
                self.next_end(&name, start + 1).is_none() && !starts_line
            }
            _ if starts_line && is_known && is_bare && !is_spoken_of => false,
            _ if starts_line => {
                self.next_end(&name, start + 1).is_none() && !self.is_nested(&name, start, is_spoken_of)
            }
            _ => self.next_end(&name, start + 1).is_none_or(|end| end > self.end_of_paragraph(start)),
        }
    }

    fn later(&self, name: &str, from: usize) -> &[usize] {
        let places = self.places.get_or_init(|| places(self.source)).get(name).map_or(&[][..], Vec::as_slice);
        &places[places.partition_point(|&at| at < from)..]
    }

    fn is_end(&self, at: usize) -> bool {
        self.source[at..].starts_with("</")
    }

    /// Where the next tag of this name is, if that is an end tag.
    pub(super) fn next_end(&self, name: &str, from: usize) -> Option<usize> {
        self.later(name, from).first().copied().filter(|&at| self.is_end(at))
    }

    /// Whether an element that holds others of its name ends.
    fn is_nested(&self, name: &str, start: usize, is_spoken_of: bool) -> bool {
        !is_spoken_of && self.later(name, start).last().is_some_and(|&at| self.is_end(at))
    }

    fn end_of_paragraph(&mut self, at: usize) -> usize {
        if self.paragraph_end <= at {
            let blank = lines_from(self.source.as_bytes(), at)
                .find(|line| self.source[line.clone()].trim().is_empty());
            self.paragraph_end = blank.map_or(self.source.len(), |line| line.start);
        }
        self.paragraph_end
    }
}

/// The name of a tag at the start of `text`, and what follows it.
fn named(text: &str) -> Option<(&str, &str)> {
    let is_in_name = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'-';
    let (name, rest) = text.split_at(text.bytes().take(LONGEST_NAME).take_while(is_in_name).count());
    let ends = rest.starts_with(|it: char| it.is_ascii_whitespace() || matches!(it, '>' | '/'));
    (ends && name.starts_with(|it: char| it.is_ascii_alphabetic())).then_some((name, rest))
}

/// Whether these start as attributes do, and not as in `a<b and c=d>e`.
fn has_value(attributes: &str) -> bool {
    attributes.split_once('=').is_some_and(|(names, value)| {
        value.starts_with(['"', '\'', '{'])
            || names.split_whitespace().rev().skip(1).all(|it| FLAGS.contains(&it))
    })
}

fn places(source: &str) -> HashMap<String, Vec<usize>> {
    let mut places = HashMap::<_, Vec<_>>::new();
    for at in memchr_iter(b'<', source.as_bytes()) {
        let rest = &source[at + 1..];
        if let Some((name, _)) = named(rest.strip_prefix('/').unwrap_or(rest)) {
            places.entry(name.to_ascii_lowercase()).or_default().push(at);
        }
    }
    places
}
