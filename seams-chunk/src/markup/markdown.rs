//! Reads Markdown as it arrives, by parsing its last blocks again after each push.
//!
//! The source is read as a series of fragments, each a document of its own. All but the last are closed.
//! What is stable of the last one's plain text goes to the outline, and is never taken back.

use std::collections::VecDeque;
use std::ops::Range;

use seams_text::{Document, Format, Kind, Layout, Rules};

use super::feeder::{BREAK, Feeder, body_block, source_of};
use super::stable;
use crate::chunk::{Chunk, Markup};
use crate::error::Error;
use crate::outline::Outline;
use crate::packer::Packed;

/// A longer fragment is parsed again only once it has grown by a share, which keeps the time linear.
const LONG_FRAGMENT: usize = 4096;
const GROWTH_SHARE: usize = 64;

/// Offsets in the source and in the plain text count from their starts, whatever is still held.
#[derive(Clone, Debug, Default)]
pub(crate) struct Markdown {
    source: String,
    /// The offset of `source`'s start.
    base: usize,
    /// From the start of the last chunk to the end of what is no longer pending.
    given: Range<usize>,
    /// How much of the source has been parsed.
    parsed: usize,
    fragments: VecDeque<Fragment>,
    feeder: Feeder,
}

#[derive(Clone, Debug)]
struct Fragment {
    document: Document<'static>,
    /// Where it starts in the source.
    origin: usize,
    /// The stretch of its plain text that has been read, and where that starts in the whole plain text.
    read: Range<usize>,
    start: usize,
    /// How much of its source was read before later text denied that reading. None of that is read again.
    denied: usize,
    /// The levels and titles of the sections that are open where it starts.
    headings: Vec<(u8, String)>,
}

/// Where the plain text goes.
struct Sink<'a, 't> {
    text: &'a mut String,
    /// The offset of `text`'s start.
    base: usize,
    outline: &'a mut Outline<'t>,
}

impl Markdown {
    pub(crate) fn push(&mut self, piece: &str) {
        self.source.push_str(piece);
    }

    /// How many bytes have been pushed.
    pub(crate) fn len(&self) -> usize {
        self.base + self.source.len()
    }

    pub(crate) fn pending(&self) -> &str {
        &self.source[self.given.end - self.base..]
    }

    /// Adds to `text`, which starts at `base`, the plain text that is now stable; or with `is_all`, all of it.
    pub(crate) fn read(
        &mut self,
        text: &mut String,
        base: usize,
        outline: &mut Outline<'_>,
        is_all: bool,
    ) -> Result<(), Error> {
        let origin = self.fragments.back().map_or(0, |open| open.origin);
        let source = &self.source[origin - self.base..];
        let length = if is_all { source.len() } else { stable::source_len(source) };
        let least = if length > LONG_FRAGMENT { length / GROWTH_SHARE } else { 1 };
        if !is_all && origin + length < self.parsed + least {
            return Ok(());
        }
        let document = self.parse(origin..origin + length)?;
        self.parsed = origin + length;
        let stable = if is_all { document.plain().len() } else { stable::plain_len(&document) };
        let mut sink = Sink { text, base, outline };
        self.adopt(document, origin, &sink);
        self.feed(&mut sink, stable);
        self.close_all_but_last_block(&sink)
    }

    /// A blank line in front keeps a later fragment from being taken for front matter.
    fn parse(&self, range: Range<usize>) -> Result<Document<'static>, Error> {
        let source = &self.source[range.start - self.base..range.end - self.base];
        // This runs at each push, and no chunk depends on the words of headings, so no language is looked for.
        let (text, rules) = ([lead(range.start), source].concat(), Rules::Named(seams::ENGLISH));
        Document::parse_with(text, Format::Markdown, Layout::Blank, rules).map_err(Error::Markup)
    }

    /// Makes `document` that of the open fragment. If it denies what has been read, it opens another.
    fn adopt(&mut self, document: Document<'static>, origin: usize, sink: &Sink<'_, '_>) {
        let (from, denied, headings) = match self.fragments.back_mut() {
            None => (0, 0, Vec::new()),
            Some(open)
                if open.read.start == 0 && open.denied == 0 && document.plain().starts_with(open.text()) =>
            {
                return open.document = document;
            }
            Some(open) => {
                let from = document.plain_before(open.source_end());
                if document.plain()[..from].ends_with(open.text()) && !open.read.is_empty() {
                    return (open.read, open.document) = (from - open.read.len()..from, document);
                }
                (from, open.source_end(), open.headings.clone())
            }
        };
        self.fragments.pop_back_if(|open| open.read.is_empty());
        self.fragments.push_back(Fragment {
            document,
            origin,
            read: from..from,
            start: sink.end(),
            denied,
            headings,
        });
    }

    /// Reads the open fragment up to `end`.
    fn feed(&mut self, sink: &mut Sink<'_, '_>, end: usize) {
        let Some(Fragment { document, read, start, .. }) = self.fragments.back_mut() else { return };
        let opaque: Vec<_> = document.opaque().collect();
        for (index, block) in document.paragraphs().iter().enumerate().skip(document.paragraph_at(read.end)) {
            let range = block.range.start.max(read.end)..block.range.end.min(end);
            if range.is_empty() {
                break;
            }
            if range.start == block.range.start || sink.end() == 0 {
                sink.text.push_str(if sink.end() == 0 { "" } else { BREAK });
                self.feeder.begin(sink.outline, sink.text, document, index);
            }
            if Range::is_empty(read) {
                (read.start, *start) = (range.start, sink.end());
            }
            sink.text.push_str(&document.plain()[range.clone()]);
            read.end = range.end;
            self.feeder.read(sink.outline, sink.text, &opaque, range);
        }
    }

    /// Starts a new fragment at the last block, if that has been begun and stands alone.
    fn close_all_but_last_block(&mut self, sink: &Sink<'_, '_>) -> Result<(), Error> {
        let Some(open) = self.fragments.back() else { return Ok(()) };
        let Some(line) = stable::restart(&open.document) else { return Ok(()) };
        let last = open.document.paragraphs().len() - 1;
        let (start, origin) = (open.document.paragraphs()[last].range.start, open.in_source(line));
        if start <= open.read.start || open.read.end <= start {
            return Ok(());
        }
        let (document, length) = (self.parse(origin..self.parsed)?, open.read.end - start);
        if document.plain() == &open.document.plain()[start..] {
            let headings = open.headings_in(open.document.paragraphs()[last - 1].section);
            self.fragments.push_back(Fragment {
                document,
                origin,
                read: 0..length,
                start: sink.end() - length,
                denied: 0,
                headings,
            });
        }
        Ok(())
    }

    /// The chunk with this `plain` text, which starts at `start`. Its offsets in the source count from `origin`.
    pub(crate) fn trace(
        &mut self,
        packed: Packed,
        plain: String,
        start: usize,
        origin: usize,
    ) -> Chunk<'static> {
        let end = start + plain.len();
        let range = self.in_source(start)..self.fragment_at(end - 1).source_of(end - 1).end;
        // Markup that later text has closed may reach back over earlier chunks.
        let range = range.start.max(self.given.start)..range.end.max(range.start).max(self.given.start);
        let markup = Markup { plain, headings: self.headings(start..end), part: None };
        let text = self.source[range.start - self.base..range.end - self.base].to_owned();
        self.given = range.start..self.given.end.max(range.end);
        Chunk { markup: Some(Box::new(markup)), ..packed.into_chunk(text.into(), origin + range.start) }
    }

    /// Where the source starts of the character at an offset in the plain text.
    pub(crate) fn in_source(&self, at: usize) -> usize {
        self.fragment_at(at).source_of(at).start
    }

    /// Notes that a flush has left nothing pending.
    pub(crate) fn give_all(&mut self) {
        self.given.end = self.len();
    }

    /// Forgets the fragments whose plain text lies before `at`.
    pub(crate) fn forget(&mut self, at: usize) {
        while self.fragments.get(1).is_some_and(|next| next.start <= at) {
            self.fragments.pop_front();
        }
        let spent = self.fragments.front().map_or(0, |first| first.origin.min(self.given.end) - self.base);
        if spent > self.source.len() / 2 {
            self.source.drain(..spent);
            self.base += spent;
        }
    }

    fn fragment_at(&self, at: usize) -> &Fragment {
        &self.fragments[self.fragments.partition_point(|fragment| fragment.start <= at) - 1]
    }

    /// The titles above the first block in `range` that is no heading, or else above its last.
    fn headings(&self, mut range: Range<usize>) -> Vec<String> {
        loop {
            let fragment = self.fragment_at(range.start);
            let next =
                self.fragments.iter().map(|it| it.start).find(|&it| range.start < it && it < range.end);
            let end = next.map_or(range.end, |next| next.saturating_sub(BREAK.len()).max(range.start + 1));
            let (document, own) = (&fragment.document, fragment.own(range.start)..fragment.own(end));
            let block =
                &document.paragraphs()[body_block(document, own).min(document.paragraphs().len() - 1)];
            match (block.kind, next) {
                (Kind::Heading, Some(next)) => range.start = next,
                (kind, _) => {
                    let mut headings = fragment.headings_in(block.section);
                    headings.truncate(headings.len() - usize::from(kind == Kind::Heading));
                    return headings.into_iter().map(|(_, title)| title).collect();
                }
            }
        }
    }
}

impl Fragment {
    fn text(&self) -> &str {
        &self.document.plain()[self.read.clone()]
    }

    /// The offset in its plain text of one in the whole.
    fn own(&self, at: usize) -> usize {
        at - self.start + self.read.start
    }

    /// The offset in the whole source of one in its own.
    fn in_source(&self, at: usize) -> usize {
        self.origin + at - lead(self.origin).len()
    }

    /// The source of the character at an offset in the whole plain text.
    fn source_of(&self, at: usize) -> Range<usize> {
        let range = source_of(&self.document, self.own(at)).expect("text has a source").range;
        self.in_source(range.start)..self.in_source(range.end)
    }

    /// Where the source of what has been read ends, in its own.
    fn source_end(&self) -> usize {
        let last = self.read.end.checked_sub(1).and_then(|last| source_of(&self.document, last));
        last.map_or(0, |it| it.range.end).max(self.denied)
    }

    /// The levels and titles of one of its sections and of all around it, outermost first.
    fn headings_in(&self, section: Option<usize>) -> Vec<(u8, String)> {
        let sections = self.document.sections();
        let inner: Vec<_> = std::iter::successors(section, |&inner| sections[inner].parent).collect();
        let least = inner.last().map_or(u8::MAX, |&outermost| sections[outermost].level);
        let own = inner.iter().rev().map(|&index| (sections[index].level, sections[index].title.clone()));
        self.headings.iter().take_while(|(level, _)| *level < least).cloned().chain(own).collect()
    }
}

impl Sink<'_, '_> {
    fn end(&self) -> usize {
        self.base + self.text.len()
    }
}

fn lead(origin: usize) -> &'static str {
    if origin == 0 { "" } else { "\n" }
}
