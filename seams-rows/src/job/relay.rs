//! Writes the batches of one file on many threads.
//!
//! A row's numbers depend on all earlier text, so each batch measures itself, passes the sum on to
//! the next like a baton, and only then writes its rows.

use std::mem;
use std::path::Path;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use super::batches::{Batch, Batches, Spares};
use super::found::Found;
use super::stretch::Stretch;
use crate::error::Error;
use crate::ordered::{self, Pace};
use crate::rows::{Cursor, Format, Rows};
use crate::settings::Settings;

/// A batch's share of the relay.
struct Leg {
    from_previous: Receiver<Cursor>,
    to_next: SyncSender<Cursor>,
}

/// Gives `take` each batch and its rows, in order. The first batch is at `start`.
pub(super) fn run(
    batches: &mut Batches<'_, '_>,
    (settings, path): (Settings<'_>, &Path),
    start: Cursor,
    threads: usize,
    mut take: impl FnMut(&Batch, &mut Rows) -> Result<(), Error>,
) -> Result<(), Error> {
    let (spare_texts, spare_rows) = (batches.spares, Spares::default());
    let (to_first, mut baton) = sync_channel(1);
    let _ = to_first.send(start);
    let legs = batches.map(move |batch| {
        let (to_next, next_baton) = sync_channel(1);
        (batch, Leg { from_previous: mem::replace(&mut baton, next_baton), to_next })
    });
    let work = |(batch, leg): (Batch, Leg)| {
        let mut rows = Rows::new(settings.format, settings.has_record_column, path, start);
        rows.written = spare_rows.take();
        leg.write(&batch, settings, &mut rows);
        (batch, rows)
    };
    ordered::for_each(legs, Pace { threads, lead: 2 }, work, |(batch, mut rows)| {
        take(&batch, &mut rows)?;
        spare_texts.keep(batch.text);
        spare_rows.keep(rows.written);
        Ok(())
    })
}

impl Leg {
    fn write(self, batch: &Batch, settings: Settings<'_>, rows: &mut Rows) {
        let view = settings.layout().view_bytes(&batch.text);
        let mut found = Found::new(settings.format);
        found.refill(&mut settings.splitter.sentences(&*view), &batch.own, usize::MAX);
        let mut distance = Cursor::new(settings.layout());
        distance.sentences = found.iter().len() as u64;
        if rows.only_counts() {
            rows.cursor = self.pass_on("", &distance);
            return rows.cursor.jump(&distance);
        }
        let mut stretch = Stretch::new(&batch.text, batch.offset, batch.own.start);
        let first = found.iter().next().map_or(batch.own.end, |(range, _)| range.start);
        if settings.format != Some(Format::Text) {
            distance.pass_text(stretch.text(first..batch.own.end).as_ref().into());
        }
        rows.cursor = self.pass_on(&stretch.gap_before(first), &distance);
        stretch.write(&found, rows);
    }

    /// Waits for the cursor at the start of the batch, tells the next batch its own, and returns the first.
    fn pass_on(self, gap: &str, distance: &Cursor) -> Cursor {
        let start = self.from_previous.recv().expect("an earlier batch has been started");
        let mut end = start;
        end.pass_gap(gap);
        end.jump(distance);
        // The last batch has nobody to tell.
        let _ = self.to_next.send(end);
        start
    }
}
