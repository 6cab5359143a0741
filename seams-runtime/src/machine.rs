//! Tables, and the options to run them with: what every way of splitting starts from.

use crate::anchors::Anchors;
use crate::layout1::Tables;
use crate::token::{Paragraphs, Reader};
use crate::vector::{self, Skip};

pub(crate) const BOM: &[u8] = "\u{FEFF}".as_bytes();

#[derive(Clone, Copy, Debug)]
pub(crate) struct Machine<'t> {
    pub tables: &'t Tables<'t>,
    pub paragraphs: Paragraphs,
    /// `None` for the fastest that the processor has.
    pub skip: Option<Skip>,
}

impl<'t> Machine<'t> {
    #[inline]
    pub(crate) fn reader(self, text: &'t [u8], partial: bool) -> Reader<'t> {
        Reader { lexicon: &self.tables.lexicon, paragraphs: self.paragraphs, text, partial }
    }

    /// Reads a whole text. Also gives the length of the byte order mark that the reader is past.
    #[inline]
    pub(crate) fn reader_past_bom(self, text: &'t [u8]) -> (Reader<'t>, usize) {
        let body = text.strip_prefix(BOM).unwrap_or(text);
        (self.reader(body, false), text.len() - body.len())
    }

    #[inline]
    pub(crate) fn search(self, text: &[u8], anchors: &mut Anchors) {
        vector::search(self.skip, &self.tables.triggers[self.paragraphs as usize], text, anchors);
    }
}
