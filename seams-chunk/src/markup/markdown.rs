//! Reads Markdown as it arrives, by parsing its last blocks again after each push.
//!
//! The source is read as a series of fragments, each a document of its own. All but the last are closed.
//! What is stable of the last one's plain text goes to the outline, and is never taken back.

use std::collections::VecDeque;
use std::ops::Range;

use seams_text::{Document, Format, Layout, Matter, Rules};

use super::block::{Block, Path, owned, source_of, titles};
use super::feeder::Feeder;
use super::stable;
use crate::chunk::Chunk;
use crate::error::Error;
use crate::settings::Settings;

/// A fragment longer than each of these is parsed again only once it has grown by one part in so many, which keeps
/// the time linear.
const GROWTH: [(usize, usize); 2] = [(64 << 10, 2), (4 << 10, 64)];

/// Offsets in the source and in the plain text count from their starts, whatever is still held.
#[derive(Clone, Debug)]
pub(crate) struct Markdown<'t> {
    source: String,
    /// The offset of `source`'s start.
    base: usize,
    /// From the start of the last chunk to the end of what is no longer pending.
    given: Range<usize>,
    /// How much of the source has been parsed.
    parsed: usize,
    fragments: VecDeque<Fragment>,
    /// The end of the plain text that has been read, and whether a block has been begun there.
    end: usize,
    is_begun: bool,
    feeder: Feeder<'t>,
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
    /// The sections that are open where it starts.
    headings: Path,
}

impl<'t> Markdown<'t> {
    pub(crate) fn new(settings: Settings<'t>) -> Self {
        let (source, base, given, parsed, fragments, end, is_begun) = Default::default();
        Self { source, base, given, parsed, fragments, end, is_begun, feeder: Feeder::new(settings) }
    }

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

    /// Adds to `chunks` those that are sure.
    pub(crate) fn advance(&mut self, chunks: &mut Vec<Chunk<'static>>) -> Result<(), Error> {
        self.run(false, Feeder::advance, chunks)
    }

    /// Takes unfinished markup as it stands, and adds those of all but the last bytes, of which `held` says how many.
    pub(crate) fn flush(
        &mut self,
        held: fn(&str) -> usize,
        chunks: &mut Vec<Chunk<'static>>,
    ) -> Result<(), Error> {
        if self.run(true, |feeder| feeder.flush(held), chunks)? {
            self.given.end = self.len();
        }
        Ok(())
    }

    pub(crate) fn finish(&mut self, chunks: &mut Vec<Chunk<'static>>) -> Result<(), Error> {
        self.run(true, Feeder::end, chunks)
    }

    fn run<T>(
        &mut self,
        is_all: bool,
        pack: impl FnOnce(&mut Feeder<'t>) -> Result<T, Error>,
        chunks: &mut Vec<Chunk<'static>>,
    ) -> Result<T, Error> {
        let result = self.read(is_all).and_then(|()| pack(&mut self.feeder));
        let result = result.map_err(|error| error.placed(|at| self.fragment_at(at).source_of(at).start));
        while let Some((packed, markup)) = self.feeder.ready.pop_front() {
            let range = self.source_of(packed.range.clone());
            // These marks were flushed as text, before they turned out to be code.
            if range.is_empty() && !markup.plain.contains(char::is_alphanumeric) {
                continue;
            }
            let text = self.source[range.start - self.base..range.end - self.base].to_owned();
            self.given = range.start..self.given.end.max(range.end);
            chunks.push(Chunk {
                markup: Some(Box::new(markup)),
                ..packed.into_chunk(text.into(), range.start)
            });
        }
        self.forget(self.feeder.needed().unwrap_or(self.end));
        result
    }

    /// Feeds the plain text that is now stable; or with `is_all`, all of it.
    fn read(&mut self, is_all: bool) -> Result<(), Error> {
        let origin = self.fragments.back().map_or(0, |open| open.origin);
        let source = &self.source[origin - self.base..];
        let length = if is_all { source.len() } else { stable::source_len(source) };
        let least = GROWTH.iter().find(|&&(long, _)| length > long).map_or(1, |(_, parts)| length / parts);
        if !is_all && origin + length < self.parsed + least {
            return Ok(());
        }
        let document = self.parse(origin..origin + length)?;
        let stable = if is_all { document.plain().len() } else { stable::plain_len(&document) };
        self.adopt(document, origin);
        self.feed(stable)?;
        self.parsed = origin + length;
        self.close_all_but_last_block()
    }

    /// A blank line in front keeps a later fragment from being taken for front matter.
    fn parse(&self, range: Range<usize>) -> Result<Document<'static>, Error> {
        let source = &self.source[range.start - self.base..range.end - self.base];
        // This runs at each push, and no chunk depends on the words of headings, so no language is looked for.
        let (text, rules) = ([lead(range.start), source].concat(), Rules::Named(seams::ENGLISH));
        Document::parse_with(text, Format::Markdown, Layout::Blank, rules).map_err(Error::Markup)
    }

    /// Makes `document` that of the open fragment. If it denies what has been read, it opens another.
    fn adopt(&mut self, document: Document<'static>, origin: usize) {
        let (from, denied, headings) = match self.fragments.back_mut() {
            None => (0, 0, Path::default()),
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
            start: self.end,
            denied,
            headings,
        });
    }

    /// Reads the open fragment up to `stable`.
    fn feed(&mut self, stable: usize) -> Result<(), Error> {
        let Some(Fragment { document, read, start, headings, .. }) = self.fragments.back_mut() else {
            return Ok(());
        };
        let opaque: Vec<_> = document.opaque().collect();
        for (index, block) in document.paragraphs().iter().enumerate().skip(document.paragraph_at(read.end)) {
            let range = block.range.start.max(read.end)
                ..block.range.end.min(stable).max(block.range.start.max(read.end));
            let ahead = stable::readings(&document.plain()[range.end..block.range.end])
                .filter(|_| block.table.is_none());
            if range.is_empty() && ahead.is_none() {
                break;
            }
            // The offsets of the whole plain text run on beside those of this fragment's.
            let at = if Range::is_empty(read) { self.end } else { *start + range.start - read.start };
            if (range.start == block.range.start || self.feeder.last().is_none()) && !self.is_begun {
                // Whether a section is front or back matter depends on the whole document.
                let block = Block {
                    matter: Matter::Body,
                    ..Block::new(document, index, headings, self.feeder.last())
                };
                self.feeder.begin(block, at)?;
                self.is_begun = true;
            }
            if !range.is_empty() {
                if Range::is_empty(read) {
                    (read.start, *start) = (range.start, at);
                }
                (read.end, self.end, self.is_begun) = (range.end, at + range.len(), false);
                self.feeder.read(document.plain(), range.clone(), at, &opaque, range.end == block.range.end);
            }
            if range.end < block.range.end {
                ahead.inspect(|[marked, bare]| self.feeder.foresee([marked, bare]));
                break;
            }
        }
        Ok(())
    }

    /// Starts a new fragment at the last block, if that has been begun and stands alone.
    fn close_all_but_last_block(&mut self) -> Result<(), Error> {
        let Some(open) = self.fragments.back() else { return Ok(()) };
        let Some(line) = stable::restart(&open.document) else { return Ok(()) };
        let last = open.document.paragraphs().len() - 1;
        let (start, origin) = (open.document.paragraphs()[last].range.start, open.in_source(line));
        if start <= open.read.start || open.read.end <= start {
            return Ok(());
        }
        let (document, length) = (self.parse(origin..self.parsed)?, open.read.end - start);
        if document.plain() == &open.document.plain()[start..] {
            let headings =
                owned(titles(&open.document, open.document.paragraphs()[last - 1].section, &open.headings));
            self.fragments.push_back(Fragment {
                document,
                origin,
                read: 0..length,
                start: self.end - length,
                denied: 0,
                headings,
            });
        }
        Ok(())
    }

    /// The source of a stretch of the plain text.
    fn source_of(&self, Range { start, end }: Range<usize>) -> Range<usize> {
        let (start, end) = (
            self.fragment_at(start).source_of(start).start,
            self.fragment_at(end - 1).source_of(end - 1).end,
        );
        // Markup that later text has closed may reach back over earlier chunks.
        start.max(self.given.start)..end.max(start).max(self.given.start)
    }

    /// Forgets the fragments whose plain text lies before `at`.
    fn forget(&mut self, at: usize) {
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
}

fn lead(origin: usize) -> &'static str {
    if origin == 0 { "" } else { "\n" }
}
