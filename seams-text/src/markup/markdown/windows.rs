//! Runs the CommonMark parser over a window of a text at a time.
//!
//! The parser builds a tree of all that it is given, which can take fifty times the text's size. So it is
//! given a window, and the last block of that, which may go on, starts the next one.

use std::borrow::Cow;
use std::ops::Range;

use memchr::{memchr_iter, memchr2};
use pulldown_cmark::{BrokenLink, Event, Options, Parser};

use crate::lines::{body_start, line_start, lines_from};

/// One block may have this many bytes that could each be a node of the tree.
pub(super) const MOST_MARKS: usize = 4_000_000;

/// A block with more than [`MOST_MARKS`].
pub(super) struct Overgrown;

/// How a text is parsed.
pub(super) struct Windows<'t> {
    pub(super) text: &'t str,
    pub(super) options: Options,
    /// The size of a window, unless one block needs more.
    pub(super) size: usize,
    /// Whether a link's label is defined somewhere outside the window.
    pub(super) is_defined: &'t dyn Fn(&str) -> bool,
}

impl<'t> Windows<'t> {
    /// Gives `take` the events of one or more whole blocks from `start`, and returns where the next starts.
    pub(super) fn parse(
        &self,
        start: usize,
        mut take: impl FnMut(Event<'t>, Range<usize>),
    ) -> Result<usize, Overgrown> {
        let (bytes, mut size) = (self.text.as_bytes(), self.size);
        loop {
            let least = bytes.len().min(start + size);
            let end = memchr2(b'\n', b'\r', &bytes[least..]).map_or(bytes.len(), |at| least + at + 1);
            if end - start > MOST_MARKS && marks(&bytes[start..end]) > MOST_MARKS {
                return Err(Overgrown);
            }
            match self.whole_blocks(start..end, &mut take) {
                next if next > start || end == bytes.len() => return Ok(next),
                _ => size = (end - start) * 2,
            }
        }
    }

    fn whole_blocks(&self, window: Range<usize>, take: &mut impl FnMut(Event<'t>, Range<usize>)) -> usize {
        let text = &self.text[window.clone()];
        let open_end = if window.end == self.text.len() { usize::MAX } else { text.trim_ascii_end().len() };
        let link = |link: BrokenLink<'t>| (self.is_defined)(&link.reference).then(|| ("".into(), "".into()));
        let mut depth = 0_usize;
        for (event, range) in
            Parser::new_with_broken_link_callback(text, self.options, Some(link)).into_offset_iter()
        {
            match event {
                Event::Start(_) if depth == 0 && range.end >= open_end => {
                    return window.start + line_start(text.as_bytes(), range.start);
                }
                Event::Start(_) => depth += 1,
                Event::End(_) => depth -= 1,
                _ => {}
            }
            take(event, window.start + range.start..window.start + range.end);
        }
        window.end
    }
}

/// `text` with an LF for each lone CR, which the parser does not take for a line end in every place.
pub(super) fn with_line_feeds(text: &str) -> Cow<'_, str> {
    let mut fed = Cow::Borrowed(text);
    for at in memchr_iter(b'\r', text.as_bytes()).filter(|at| text.as_bytes().get(at + 1) != Some(&b'\n')) {
        fed.to_mut().replace_range(at..=at, "\n");
    }
    fed
}

fn marks(text: &[u8]) -> usize {
    text.iter().filter(|byte| matches!(byte, b'\n' | b'\r') || byte.is_ascii_punctuation()).count()
}

/// The YAML or TOML at the top of a text, with its fences. Two rules with prose between them are not that.
pub(super) fn front_matter(text: &str) -> Option<Range<usize>> {
    let start = body_start(text);
    let mut lines = lines_from(text.as_bytes(), start).map(|line| (text[line.clone()].trim_end(), line.end));
    let (closers, assigns): (&[&str], _) = match lines.next()?.0 {
        "---" => (&["---", "..."], ':'),
        "+++" => (&["+++"], '='),
        _ => return None,
    };
    let (first, _) = lines.clone().find(|(line, _)| !line.is_empty() && !line.starts_with('#'))?;
    let is_key = |key: &str| !key.is_empty() && key.split_whitespace().count() <= 3;
    let is_data = first.split_once(assigns).is_some_and(|(key, _)| is_key(key)) || assigns == '=';
    let (_, end) = lines.find(|(line, _)| !is_data || closers.contains(line)).filter(|_| is_data)?;
    Some(start..end)
}
