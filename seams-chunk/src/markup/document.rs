//! The chunks of a whole document.

use std::iter;
use std::ops::Range;

use seams_text::{Document, Format, Layout};

use super::feeder::{Feeder, body_block, source_of};
use crate::chunk::{Chunk, Markup};
use crate::error::Error;
use crate::level::Level;
use crate::outline::Outline;
use crate::packer::{Packed, Packer};
use crate::settings::Settings;
use crate::whole::{Chunks, STRIDE};

pub(crate) fn chunks<'a>(
    mut settings: Settings<'a>,
    document: &'a Document<'a>,
) -> Box<dyn Iterator<Item = Result<Chunk<'a>, Error>> + Send + 'a> {
    if document.format() == Format::Text {
        settings.layout = document.layout();
        let mend = |mut chunk: Chunk<'a>| {
            chunk.text = document.mended(&document.source()[chunk.range()]);
            chunk.markup.iter_mut().for_each(|markup| markup.plain = document.mended(&markup.plain).into());
            chunk
        };
        return Box::new(Chunks::new(settings, document.source()).map(move |chunk| chunk.map(mend)));
    }
    settings.layout = Layout::Blank;
    let (outline, opaque, feeder) = (Outline::new(&settings), document.opaque().collect(), Feeder::default());
    let mut walk =
        Some(Walk { document, opaque, outline, feeder, packer: Packer::new(settings), next: 0, end: None });
    Box::new(iter::from_fn(move || {
        let next = walk.as_mut()?.next_chunk().transpose();
        walk.take_if(|_| matches!(next, Some(Err(_))));
        next
    }))
}

struct Walk<'a> {
    document: &'a Document<'a>,
    opaque: Vec<Range<usize>>,
    outline: Outline<'a>,
    feeder: Feeder,
    packer: Packer<'a>,
    /// The first block that has not been read.
    next: usize,
    /// Set at the end of each file of a book, since a chunk's offsets are into one.
    end: Option<Level>,
}

impl<'a> Walk<'a> {
    fn next_chunk(&mut self) -> Result<Option<Chunk<'a>>, Error> {
        let (document, plain) = (self.document, self.document.plain());
        let in_source = |at| source_of(document, at).map_or(0, |excerpt| excerpt.range.start);
        loop {
            match self
                .packer
                .next(self.outline.known(plain, plain, self.end))
                .map_err(|it| it.placed(in_source))?
            {
                Some(packed) => return Ok(Some(self.trace(packed))),
                None if self.next == document.paragraphs().len() => return Ok(None),
                None => self.read_on(),
            }
        }
    }

    fn read_on(&mut self) {
        let (document, plain) = (self.document, self.document.plain());
        let (needed, read) = (self.packer.release(), self.outline.read_so_far());
        self.outline.forget(needed);
        self.end = None;
        while self.end.is_none() && self.outline.read_so_far() < read + STRIDE.max(read - needed) {
            let range = document.paragraphs()[self.next].range.clone();
            self.feeder.begin(&mut self.outline, &plain[..range.start], document, self.next);
            self.feeder.read(&mut self.outline, &plain[..range.end], &self.opaque, range.clone());
            self.next += 1;
            if self.next == document.paragraphs().len()
                || self.part_of(self.next) != self.part_of(self.next - 1)
            {
                self.outline.end_block(&plain[..range.end]);
                self.end = Some(Level::Section);
            }
        }
    }

    fn part_of(&self, block: usize) -> Option<&'a str> {
        let start = self.document.paragraphs()[block].range.start;
        self.document.parts().first()?;
        source_of(self.document, start)?.part
    }

    fn trace(&self, packed: Packed) -> Chunk<'a> {
        let (document, range) = (self.document, packed.range.clone());
        let excerpt = document.locate(range.clone()).next().expect("text has a source");
        let titles = document.headings_above(body_block(document, range.clone()));
        let markup = Markup {
            plain: document.plain()[range].to_owned(),
            headings: titles.into_iter().map(str::to_owned).collect(),
            part: excerpt.part.map(str::to_owned),
        };
        let chunk = packed.into_chunk(excerpt.text, excerpt.range.start);
        Chunk { end: excerpt.range.end, markup: Some(Box::new(markup)), ..chunk }
    }
}
