//! Cuts one large file into batches, each of which can be split by itself.
//!
//! The file is cut where [`seams::Splitter::parts`] has proved the state, whatever came before. That proof
//! reads the words around the cut, so neighbouring batches overlap by a margin on each side of it.

use std::mem;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use seams_text::{Notice, Reader};

use crate::settings::Settings;

/// The size of a batch, margins aside. It stays in a core's cache from being read to being written.
const BATCH_BYTES: usize = 512 << 10;
/// Where no cut turns up in this much text, one thread streams the rest of the file.
const SEARCH_BYTES: usize = 4 << 20;
/// The least margin. Each sentence has a token, so this is more context than a rule reads.
const MARGIN_SENTENCES: usize = 48;
/// A margin grows by at least this much at a time.
const PART_BYTES: usize = 2 << 10;

/// Text that has been read, of which only the start has been written.
#[derive(Default)]
pub(super) struct Rest {
    pub(super) text: Vec<u8>,
    /// The place of `text` in the input.
    pub(super) offset: u64,
    /// How much of `text` has been written, and is there only as context.
    pub(super) lead_in: usize,
    /// Why no more can be read. It waits for `text`, so that any number of threads give the same rows.
    pub(super) failure: Option<seams_text::Error>,
}

/// Buffers that have served one batch and can serve another. Each page of a new one would cost a fault,
/// and each that is freed would stop the other threads.
#[derive(Default)]
pub(super) struct Spares<T>(Mutex<Vec<T>>);

impl<T: Default> Spares<T> {
    pub(super) fn take(&self) -> T {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).pop().unwrap_or_default()
    }

    pub(super) fn keep(&self, buffer: T) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(buffer);
    }
}

/// Cuts batches off the front of a file.
pub(super) struct Batches<'a, 'r> {
    settings: Settings<'a>,
    reader: &'a mut Reader<'r>,
    /// What has been read beyond the last batch.
    pub(super) rest: Rest,
    pub(super) spares: &'a Spares<Vec<u8>>,
}

pub(super) struct Batch {
    pub(super) text: Vec<u8>,
    /// The place of `text` in the file.
    pub(super) offset: u64,
    /// `text` without its margins: from the end of one sentence to the end of another.
    pub(super) own: Range<usize>,
    /// What was noticed in reading it.
    pub(super) notices: Vec<Notice>,
}

impl<'a, 'r> Batches<'a, 'r> {
    pub(super) fn new(
        settings: Settings<'a>,
        reader: &'a mut Reader<'r>,
        rest: Rest,
        spares: &'a Spares<Vec<u8>>,
    ) -> Self {
        Self { settings, reader, rest, spares }
    }

    /// Reads on until there is a cut with both its margins, and returns it and the end of the second.
    fn find_cut(&mut self, from: usize) -> Result<Option<(usize, usize)>, seams_text::Error> {
        let text = &mut self.rest.text;
        let mut reach = 32 << 10;
        while reach <= SEARCH_BYTES {
            while text.len() < from + reach {
                if !self.reader.read(text)? {
                    return Ok(None);
                }
            }
            let view = self.settings.layout().view_bytes(&text[from..]);
            let mut parts = self.settings.splitter.parts(&*view, PART_BYTES);
            let mut margin = || {
                let mut sentences = 0;
                parts.find_map(|part| {
                    let last = part.inspect(|_| sentences += 1).last()?;
                    (sentences >= MARGIN_SENTENCES).then(|| from + last.range().end)
                })
            };
            if let (Some(cut), Some(end)) = (margin(), margin()) {
                return Ok(Some((cut, end)));
            }
            reach *= 2;
        }
        Ok(None)
    }

    fn cut_batch(&mut self) -> Result<Option<Batch>, seams_text::Error> {
        let from = self.rest.lead_in + BATCH_BYTES;
        self.rest.text.reserve((from + BATCH_BYTES / 4).saturating_sub(self.rest.text.len()));
        let Some((cut, end)) = self.find_cut(from)? else {
            return Ok(None);
        };
        // A batch that started inside a character would fail its one check for UTF-8.
        let is_start = |at: &usize| self.rest.text[*at] & 0xC0 != 0x80;
        let from = (from - 3..=from).rfind(is_start).unwrap_or(from);
        let mut text = self.spares.take();
        text.clear();
        text.extend_from_slice(&self.rest.text[from..]);
        let next = Rest { text, offset: self.rest.offset + from as u64, lead_in: cut - from, failure: None };
        let Rest { mut text, offset, lead_in, .. } = mem::replace(&mut self.rest, next);
        text.truncate(end);
        Ok(Some(Batch { text, offset, own: lead_in..cut, notices: self.reader.take_notices() }))
    }
}

impl Iterator for Batches<'_, '_> {
    type Item = Batch;

    fn next(&mut self) -> Option<Batch> {
        if self.rest.failure.is_some() {
            return None;
        }
        self.cut_batch().unwrap_or_else(|error| {
            self.rest.failure = Some(error);
            None
        })
    }
}
