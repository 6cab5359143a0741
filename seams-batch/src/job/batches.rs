//! Cuts one large file into batches, each of which can be split by itself.
//!
//! The file is cut where [`seams::Splitter::parts`] has proved the state, whatever came before. That proof
//! reads the words around the cut, so neighbouring batches overlap by a margin on each side of it.

use std::mem;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use seams_text::{Notice, Text, Window, with_furniture};

use super::part::Part;
use crate::rows::Viewed;

/// The size of a batch, margins aside. It stays in a core's cache from being read to being written.
const BATCH_BYTES: usize = 512 << 10;
/// Where no cut turns up in this much text, one thread streams the rest of the file.
const SEARCH_BYTES: usize = 4 << 20;
/// The least margin. Each sentence has a token, so this is more context than a rule reads.
const MARGIN_SENTENCES: usize = 48;
/// A margin grows by at least this much at a time.
const PART_BYTES: usize = 2 << 10;

/// Text that has been read, of which only the start has been written.
pub(super) struct Rest {
    pub(super) window: Window,
    /// How much of it has been written, and is there only as context.
    pub(super) lead_in: usize,
    /// Why no more can be read. It waits for the text, so that any number of threads give the same rows.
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
pub(super) struct Batches<'a, 'r, 't> {
    text: &'a mut Text<'r, 't>,
    rest: Rest,
    has_ended: bool,
    pub(super) spares: &'a Spares<String>,
}

pub(super) struct Batch {
    pub(super) text: String,
    view: Option<String>,
    has_strays: bool,
    /// The place of `text` in the file.
    offset: u64,
    /// `text` without its margins: from the end of one sentence to the end of another, or of the file.
    own: Range<usize>,
    /// What was noticed in reading it.
    pub(super) notices: Vec<Notice>,
}

impl Batch {
    pub(super) fn part(&self) -> Part<'_> {
        let Self { text, has_strays, offset, .. } = self;
        let all = Viewed { text, view: self.view.as_ref().unwrap_or(text), has_strays: *has_strays };
        Part { all, offset: *offset, own: self.own.clone() }
    }
}

impl<'a, 'r, 't> Batches<'a, 'r, 't> {
    pub(super) fn new(text: &'a mut Text<'r, 't>, spares: &'a Spares<String>) -> Self {
        let rest = Rest { window: Window::new(text.choice().layout), lead_in: 0, failure: None };
        Self { text, rest, has_ended: false, spares }
    }

    /// What has been read beyond the last batch, unless that reached the end.
    pub(super) fn into_rest(self) -> Option<Rest> {
        (!self.has_ended).then_some(self.rest)
    }

    /// Reads on until there is a cut with both its margins, and returns it and the end of the second.
    fn find_cut(&mut self, from: usize) -> Result<Option<(usize, usize)>, seams_text::Error> {
        let (window, mut reach) = (&mut self.rest.window, 32 << 10);
        while reach <= SEARCH_BYTES {
            while window.text().len() < from + reach {
                if !self.text.read_into(window)? {
                    self.has_ended = true;
                    return Ok(Some((window.text().len(), window.text().len())));
                }
            }
            let mut parts = self.text.choice().splitter.parts(&window.view().as_bytes()[from..], PART_BYTES);
            let mut margin = || {
                let mut sentences = 0;
                parts.find_map(|part| {
                    let end = from + part.inspect(|_| sentences += 1).last()?.range().end;
                    (sentences >= MARGIN_SENTENCES)
                        .then(|| with_furniture(window.text(), window.view(), end..end).end)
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
        let Some((cut, end)) = self.find_cut(from)? else { return Ok(None) };
        let Rest { window, lead_in, .. } = &mut self.rest;
        let offset = window.offset();
        let (mut text, mut view) = window.hand_over(from, self.spares.take());
        [&mut text].into_iter().chain(&mut view).for_each(|text| text.truncate(end));
        let own = mem::replace(lead_in, cut - (window.offset() - offset) as usize)..cut;
        Ok(Some(Batch {
            text,
            view,
            has_strays: self.text.has_strays(),
            offset,
            own,
            notices: self.text.take_notices(),
        }))
    }
}

impl Iterator for Batches<'_, '_, '_> {
    type Item = Batch;

    fn next(&mut self) -> Option<Batch> {
        if self.has_ended || self.rest.failure.is_some() {
            return None;
        }
        self.cut_batch().unwrap_or_else(|error| {
            self.rest.failure = Some(error);
            None
        })
    }
}
