//! Splits one large file on many threads, a batch at a time.
//!
//! The file is cut where [`seams::Splitter::parts`] has proved the state, whatever came before. That proof
//! reads the words around the cut, so neighbouring batches overlap by a margin on each side of it.
//! A row's numbers depend on all earlier text, so each batch measures itself, passes the sum on to
//! the next like a baton, and only then writes its rows.

use std::mem;
use std::ops::Range;
use std::path::Path;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use seams_text::{Layout, Reader};

use super::stretch::Stretch;
use crate::error::Error;
use crate::ordered::{self, Pace};
use crate::rows::{Cursor, Format, Rows};
use crate::settings::Settings;

/// The size of a batch, margins aside.
const BATCH_BYTES: usize = 1 << 20;
/// Where no cut turns up in this much text, one thread streams the rest of the file.
const SEARCH_BYTES: usize = 4 << 20;
/// The margin, in parts. Each has at least two tokens, so this is more context than a rule reads.
const MARGIN_PARTS: usize = 24;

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

/// Cuts batches off the front of a file.
pub(super) struct Batches<'a, 'r> {
    settings: Settings<'a>,
    reader: &'a mut Reader<'r>,
    rest: Rest,
    /// Gives the cursor at the start of the next batch.
    baton: Receiver<Cursor>,
}

pub(super) struct Batch {
    text: Vec<u8>,
    /// The place of `text` in the file.
    offset: u64,
    /// `text` without its margins: from the end of one sentence to the end of another.
    own: Range<usize>,
    from_previous: Receiver<Cursor>,
    to_next: SyncSender<Cursor>,
}

impl<'a, 'r> Batches<'a, 'r> {
    pub(super) fn new(settings: Settings<'a>, reader: &'a mut Reader<'r>, rest: Rest, start: Cursor) -> Self {
        let (to_first, baton) = sync_channel(1);
        let _ = to_first.send(start);
        Self { settings, reader, rest, baton }
    }

    /// Gives `take` the start of each batch's text and its rows, and returns what was read beyond the last.
    pub(super) fn run(
        mut self,
        path: &Path,
        threads: usize,
        mut take: impl FnMut(&[u8], Rows) -> Result<(), Error>,
    ) -> Result<Rest, Error> {
        let settings = self.settings;
        let work = |batch: Batch| (batch.text[..Layout::SAMPLE_BYTES].to_vec(), batch.rows(settings, path));
        ordered::for_each(self.by_ref(), Pace { threads, lead: 2 }, work, |(start, rows)| {
            take(&start, rows)
        })?;
        Ok(self.rest)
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
            let parts = self.settings.splitter.parts(&*view, 1);
            let mut ends = parts.filter_map(|part| Some(from + part.last()?.range().end));
            if let (Some(cut), Some(end)) = (ends.nth(MARGIN_PARTS), ends.nth(MARGIN_PARTS)) {
                return Ok(Some((cut, end)));
            }
            reach *= 2;
        }
        Ok(None)
    }

    fn cut_batch(&mut self) -> Result<Option<Batch>, seams_text::Error> {
        let from = self.rest.lead_in + BATCH_BYTES;
        self.rest.text.reserve(from + BATCH_BYTES / 4);
        let Some((cut, end)) = self.find_cut(from)? else {
            return Ok(None);
        };
        // A batch that started inside a character would fail its one check for UTF-8.
        let is_start = |at: &usize| self.rest.text[*at] & 0xC0 != 0x80;
        let from = (from - 3..=from).rfind(is_start).unwrap_or(from);
        let next = Rest {
            text: self.rest.text[from..].to_vec(),
            offset: self.rest.offset + from as u64,
            lead_in: cut - from,
            failure: None,
        };
        let mut this = mem::replace(&mut self.rest, next);
        this.text.truncate(end);
        let (to_next, baton) = sync_channel(1);
        Ok(Some(Batch {
            text: this.text,
            offset: this.offset,
            own: this.lead_in..cut,
            from_previous: mem::replace(&mut self.baton, baton),
            to_next,
        }))
    }
}

impl Iterator for Batches<'_, '_> {
    type Item = Batch;

    fn next(&mut self) -> Option<Batch> {
        self.cut_batch().unwrap_or_else(|error| {
            self.rest.failure = Some(error);
            None
        })
    }
}

impl Batch {
    fn rows(self, settings: Settings<'_>, path: &Path) -> Rows {
        let mut stretch = Stretch::new(&self.text, self.offset, self.own.start);
        let view = settings.layout().view_bytes(&self.text);
        let sentences: Vec<_> = (settings.splitter.sentences(&*view))
            .skip_while(|sentence| sentence.range().start < self.own.start)
            .take_while(|sentence| sentence.range().start < self.own.end)
            .collect();
        let first = sentences.first().map_or(self.own.end, |first| first.range().start);

        let mut distance = Cursor::new(settings.layout());
        distance.sentences = sentences.len() as u64;
        if !matches!(settings.format, None | Some(Format::Text)) {
            distance.pass_text(stretch.text(first..self.own.end).as_ref().into());
        }
        let start = self.from_previous.recv().expect("an earlier batch has been started");
        let mut end = start;
        end.pass_gap(&stretch.gap_before(first));
        end.jump(&distance);
        // The last batch has nobody to tell.
        let _ = self.to_next.send(end);

        let mut rows = Rows::new(settings.format, settings.has_record_column, path, start);
        rows.written.reserve(self.text.len() * 3 / 2);
        for sentence in &sentences {
            stretch.write(sentence, &mut rows);
        }
        rows
    }
}
