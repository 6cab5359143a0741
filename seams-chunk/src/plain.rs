//! Chunks plain text as it arrives.

use seams_text::{Layout, Window};

use crate::chunk::Chunk;
use crate::error::Error;
use crate::level::Level;
use crate::outline::Outline;
use crate::packer::Packer;
use crate::settings::Settings;

/// A longer text that has given no chunk is searched again only once it has grown by half.
const LONG_WAIT: usize = 64 << 10;

#[derive(Clone, Debug)]
pub(crate) struct Plain<'t> {
    window: Window,
    /// Where the text starts that is held.
    base: usize,
    outline: Outline<'t>,
    packer: Packer<'t>,
    /// How much was pending after the last search.
    waited: usize,
}

impl<'t> Plain<'t> {
    pub(crate) fn new(settings: Settings<'t>, is_hasty: Option<bool>) -> Self {
        let window = Window::new(settings.layout).hasty(is_hasty.unwrap_or(settings.layout == Layout::Auto));
        Self { window, base: 0, outline: Outline::new(&settings), packer: Packer::new(settings), waited: 0 }
    }

    pub(crate) fn push(&mut self, piece: &str) {
        self.drop_spent();
        self.window.push(piece);
        self.outline.read(self.window.text(), self.window.view());
    }

    /// How many bytes have been pushed.
    pub(crate) fn len(&self) -> usize {
        self.base + self.window.rest(0).len()
    }

    pub(crate) fn pending(&self) -> &str {
        self.window.rest(self.packer.given())
    }

    /// Adds to `chunks` those that are sure.
    pub(crate) fn advance(&mut self, chunks: &mut Vec<Chunk<'static>>) -> Result<(), Error> {
        if self.waited < LONG_WAIT || self.pending().len() >= self.waited + self.waited / 2 {
            self.pack(None, usize::MAX, chunks)?;
        }
        Ok(())
    }

    /// Adds those of all the text but the last bytes, of which `held` says how many.
    pub(crate) fn flush(
        &mut self,
        held: fn(&str) -> usize,
        chunks: &mut Vec<Chunk<'static>>,
    ) -> Result<(), Error> {
        self.read_all();
        let text = self.window.text();
        self.pack(Some(Level::Flush), text.len() - held(text), chunks)
    }

    pub(crate) fn finish(&mut self, chunks: &mut Vec<Chunk<'static>>) -> Result<(), Error> {
        self.read_all();
        self.outline.finish(self.window.view());
        self.pack(Some(Level::Paragraph), usize::MAX, chunks)
    }

    /// Takes what might have been a page break as it stands.
    fn read_all(&mut self) {
        self.window.flush();
        self.outline.read(self.window.text(), self.window.view());
    }

    fn pack(
        &mut self,
        end: Option<Level>,
        until: usize,
        chunks: &mut Vec<Chunk<'static>>,
    ) -> Result<(), Error> {
        let (text, view, base) = (self.window.text(), self.window.view(), self.base);
        let known = self.outline.known(text, view, end).until(until);
        while let Some(packed) = self.packer.next(known).map_err(|error| error.placed(|at| base + at))? {
            let range = packed.range.clone();
            let chunk = packed.into_chunk(text[range.clone()].into(), base + range.start);
            chunks.push(chunk.viewed(&view[range], self.packer.settings()).into_owned());
        }
        self.waited = self.pending().len();
        Ok(())
    }

    fn drop_spent(&mut self) {
        // One character stays, so that what began in the dropped text is still seen to begin before the chunk.
        let spent = self.window.text().floor_char_boundary(self.packer.release().saturating_sub(1));
        if let dropped @ 1.. = self.window.forget(spent) {
            self.outline.drop_start(dropped);
            self.packer.drop_start(dropped);
            self.base += dropped;
        }
    }
}
