//! The chunks of a text that is all there.

use std::borrow::Cow;
use std::iter::FusedIterator;

use crate::chunk::Chunk;
use crate::error::Error;
use crate::level::Level;
use crate::outline::Outline;
use crate::packer::Packer;
use crate::settings::Settings;

/// How much is outlined at a time, so that it is packed while it is in the cache. Two strides
/// fit the window of a stream.
pub(crate) const STRIDE: usize = 15 << 10;

/// The chunks of a text, from [`Chunker::chunks`](crate::Chunker::chunks).
#[derive(Clone, Debug)]
pub struct Chunks<'t, 'a> {
    text: &'a str,
    view: Cow<'a, str>,
    outline: Outline<'t>,
    packer: Packer<'t>,
    end: Option<Level>,
    has_failed: bool,
}

impl<'t, 'a> Chunks<'t, 'a> {
    pub(crate) fn new(mut settings: Settings<'t>, text: &'a str) -> Self {
        settings.layout = settings.layout.resolve(text);
        let (view, outline) = (settings.layout.view(text), Outline::new(&settings));
        Self { text, view, outline, packer: Packer::new(settings), end: None, has_failed: false }
    }

    /// Outlines as much again as is waiting, so that a search is not begun afresh too often.
    fn read_on(&mut self) {
        let (needed, read) = (self.packer.release(), self.outline.read_so_far());
        self.outline.forget(needed);
        let end = self.text.ceil_char_boundary(read + STRIDE.max(read - needed));
        self.outline.read(&self.text[..end], &self.view[..end]);
        if end == self.text.len() {
            self.outline.finish(self.text);
            self.end = Some(Level::Paragraph);
        }
    }
}

impl<'a> Iterator for Chunks<'_, 'a> {
    type Item = Result<Chunk<'a>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.has_failed {
            match self.packer.next(self.outline.known(self.text, &self.view, self.end)) {
                Ok(Some(packed)) => {
                    let (text, start) = (&self.text[packed.range.clone()], packed.range.start);
                    return Some(Ok(packed.into_chunk(text.into(), start)));
                }
                Ok(None) if self.end.is_some() => break,
                Ok(None) => self.read_on(),
                Err(error) => {
                    self.has_failed = true;
                    return Some(Err(error));
                }
            }
        }
        None
    }
}

impl FusedIterator for Chunks<'_, '_> {}
