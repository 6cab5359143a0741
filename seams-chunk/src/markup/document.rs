//! The chunks of a whole document.

use std::iter::{self, Peekable};
use std::ops::Range;
use std::vec;

use seams_text::{Document, Format};

use super::block::{Block, source_of};
use super::feeder::Feeder;
use crate::chunk::{Chunk, Markup};
use crate::error::Error;
use crate::packer::Packed;
use crate::settings::Settings;
use crate::thoughts;
use crate::whole::STRIDE;

pub(crate) fn chunks<'a>(
    settings: Settings<'a>,
    document: &'a Document<'a>,
) -> impl Iterator<Item = Result<Chunk<'a>, Error>> {
    let is_written = matches!(document.format(), Format::Text | Format::Markdown);
    let thoughts = thoughts::all(if settings.is_prose_only && is_written { document.source() } else { "" });
    let thoughts =
        Vec::from_iter(thoughts.map(|it| document.plain_before(it.start)..document.plain_before(it.end)));
    let mut walk = Some(Walk {
        document,
        opaque: document.opaque().collect(),
        thoughts: thoughts.into_iter().peekable(),
        feeder: Feeder::new(settings),
        next: 0,
        part: None,
    });
    iter::from_fn(move || {
        let next = walk.as_mut()?.next_chunk().transpose();
        walk.take_if(|_| matches!(next, Some(Err(_))));
        next
    })
}

struct Walk<'a> {
    document: &'a Document<'a>,
    opaque: Vec<Range<usize>>,
    /// What is left out of the plain text.
    thoughts: Peekable<vec::IntoIter<Range<usize>>>,
    feeder: Feeder<'a>,
    /// The first block that has not been read.
    next: usize,
    /// The file of a book that is being read. A chunk's offsets are into one.
    part: Option<&'a str>,
}

impl<'a> Walk<'a> {
    fn next_chunk(&mut self) -> Result<Option<Chunk<'a>>, Error> {
        let document = self.document;
        let in_source = |at| source_of(document, at).map_or(0, |excerpt| excerpt.range.start);
        while self.feeder.ready.is_empty() && self.next < document.paragraphs().len() {
            self.read_on().map_err(|error| error.placed(in_source))?;
        }
        Ok(self.feeder.ready.pop_front().map(|(packed, markup)| self.trace(packed, markup)))
    }

    fn read_on(&mut self) -> Result<(), Error> {
        let blocks = self.document.paragraphs();
        let enough = blocks[self.next].range.start + STRIDE;
        while let Some(block) = blocks.get(self.next).filter(|block| block.range.start < enough) {
            let part =
                self.document.parts().first().and_then(|_| source_of(self.document, block.range.start)?.part);
            if std::mem::replace(&mut self.part, part) != part {
                self.feeder.end()?;
            }
            self.read(block.range.clone())?;
            self.next += 1;
        }
        if self.next == blocks.len() { self.feeder.end() } else { self.feeder.advance() }
    }

    /// Reads the next block, less any thoughts in it.
    fn read(&mut self, Range { mut start, end }: Range<usize>) -> Result<(), Error> {
        // The view of plain text has no page numbers or running heads.
        let seen =
            if self.document.format() == Format::Text { self.document.view() } else { self.document.plain() };
        while start < end {
            while self.thoughts.next_if(|thought| thought.end <= start).is_some() {}
            let thought = self.thoughts.peek().cloned().unwrap_or(end..end);
            let said = seen[start..thought.start.clamp(start, end)].trim_end();
            let range = start + said.len() - said.trim_start().len()..start + said.len();
            if !range.is_empty() {
                let block = Block::new(self.document, self.next, &[], self.feeder.last());
                self.feeder.begin(block, range.start)?;
                self.feeder.read(seen, range.clone(), range.start, &self.opaque, true);
            }
            start = thought.end;
        }
        Ok(())
    }

    fn trace(&self, packed: Packed, markup: Markup) -> Chunk<'a> {
        let (document, range) = (self.document, packed.range.clone());
        let excerpt = document.locate(range.clone()).next().expect("text has a source");
        let (page, part) =
            (document.page_at(range.start).map(str::to_owned), excerpt.part.map(str::to_owned));
        let markup = Markup { plain: document.mended(&markup.plain).into(), page, part, ..markup };
        let chunk = packed.into_chunk(excerpt.text, excerpt.range.start);
        Chunk { end: excerpt.range.end, markup: Some(Box::new(markup)), ..chunk }
    }
}
