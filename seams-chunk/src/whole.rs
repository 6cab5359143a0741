//! The chunks of a text that is all there.

use std::borrow::Cow;
use std::iter::FusedIterator;

use seams::Reporter;

use crate::chunk::Chunk;
use crate::error::Error;
use crate::known::trim_back;
use crate::level::Level;
use crate::outline::Found;
use crate::packer::{Packed, Packer};
use crate::settings::Settings;

/// How much is outlined at a time, so that it is packed while it is in the cache.
pub(crate) const STRIDE: usize = 32 << 10;

/// The chunks of a text, from [`Chunker::chunks`](crate::Chunker::chunks).
#[derive(Clone, Debug)]
pub struct Chunks<'t, 'a> {
    /// Without the whitespace at its end.
    text: &'a str,
    view: Cow<'a, str>,
    reporter: Reporter<'t>,
    found: Found,
    /// How far the spec has read, and the offset before which it has found all.
    read: usize,
    settled: usize,
    packer: Packer<'t>,
    has_failed: bool,
}

impl<'t, 'a> Chunks<'t, 'a> {
    pub(crate) fn new(mut settings: Settings<'t>, text: &'a str) -> Self {
        settings.layout = settings.layout.resolve(text);
        settings.size = settings.size.cheapest_for(text);
        Self {
            text: text.trim_end(),
            view: settings.layout.view(text),
            reporter: settings.sentences().reporter(),
            found: Found::new(settings.layout.in_view().into()),
            read: 0,
            settled: 0,
            packer: Packer::new(settings),
            has_failed: false,
        }
    }

    fn next_packed(&mut self) -> Result<Option<Packed>, Box<Error>> {
        while !self.has_failed {
            let end = (self.read == self.view.len()).then_some(Level::Paragraph);
            match self.packer.next(self.found.known(self.text, &self.view, self.settled, end)) {
                Ok(None) if end.is_none() => self.read_on(),
                Ok(packed) => return Ok(packed),
                Err(error) => {
                    self.has_failed = true;
                    return Err(error);
                }
            }
        }
        Ok(None)
    }

    /// Outlines as much again as is waiting, so that a search is not begun afresh too often.
    #[inline(never)]
    fn read_on(&mut self) {
        let Self { text, view, reporter, found, read, .. } = self;
        let needed = self.packer.release();
        found.forget(needed);
        *read = view.len().min(*read + STRIDE.max(read.saturating_sub(needed)));
        let held = |offset| text.len().min(offset as usize);
        let settled =
            reporter.read(view.as_bytes(), *read, |event| found.record(event, &view[..text.len()], held));
        self.settled = trim_back(text, text.floor_char_boundary(settled));
    }
}

impl<'a> Iterator for Chunks<'_, 'a> {
    type Item = Result<Chunk<'a>, Error>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let packed = self.next_packed().map_err(|error| *error).transpose()?;
        Some(packed.map(|it| {
            let (text, view, start) =
                (&self.text[it.range.clone()], &self.view[it.range.clone()], it.range.start);
            it.into_chunk(text.into(), start).viewed(view, self.packer.settings())
        }))
    }
}

impl FusedIterator for Chunks<'_, '_> {}
