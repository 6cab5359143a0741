//! Writes the batches of one file on many threads.
//!
//! A row's numbers depend on all earlier text, so each batch measures itself, passes the sum on to
//! the next like a baton, and only then writes its rows.

use std::mem;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use seams_text::{Choice, with_furniture};

use super::batches::{Batch, Batches, Spares};
use super::found::Found;
use crate::error::Fault;
use crate::ordered::{self, Pace};
use crate::rows::{Cursor, Rows, Viewed};

/// A batch's share of the relay.
struct Leg {
    from_previous: Receiver<Cursor>,
    to_next: SyncSender<Cursor>,
}

/// Gives `take` each batch and its rows, in order. Each starts as a copy of `blank`, as the file does.
pub(super) fn run(
    batches: &mut Batches<'_, '_, '_>,
    choice: Choice<'_>,
    blank: &Rows,
    threads: usize,
    mut take: impl FnMut(&Batch, &mut Rows) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let (spare_texts, spare_rows) = (batches.spares, Spares::default());
    let (to_first, mut baton) = sync_channel(1);
    let _ = to_first.send(blank.cursor);
    let legs = batches.map(move |batch| {
        let (to_next, next_baton) = sync_channel(1);
        (batch, Leg { from_previous: mem::replace(&mut baton, next_baton), to_next })
    });
    let work = |(batch, leg): (Batch, Leg)| {
        let mut rows = blank.clone();
        rows.written = spare_rows.take();
        leg.write(&batch, choice, &mut rows);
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
    fn write(self, batch: &Batch, choice: Choice<'_>, rows: &mut Rows) {
        let (mut part, mut found) = (batch.part(), Found::new(rows.has_dialog()));
        let (all, own) = (part.all, part.own.clone());
        found.refill(&mut choice.splitter.sentences(all.view.as_bytes()), &own, usize::MAX);
        let mut distance = Cursor::new(choice.layout);
        distance.sentences = found.iter().len() as u64;
        if rows.only_counts() {
            rows.cursor = self.pass_on(all.slice(0..0), &distance);
            return rows.cursor.jump(&distance);
        }
        let first = found.iter().next().map_or(own.end, |(range, _)| range.start);
        if let Some((last, _)) = found.iter().next_back().filter(|_| rows.has_places()) {
            distance.pass_viewed(all.slice(with_furniture(all.text, all.view, first..last.end)));
        }
        rows.cursor = self.pass_on(all.slice(own.start..first), &distance);
        part.write_found(&found, rows);
    }

    /// Waits for the cursor at the start of the batch, tells the next batch its own, and returns the first.
    fn pass_on(self, gap: Viewed<'_>, distance: &Cursor) -> Cursor {
        let start = self.from_previous.recv().expect("an earlier batch has been started");
        let mut end = start;
        end.pass_viewed_gap(gap, &mut None);
        end.jump(distance);
        // The last batch has nobody to tell.
        let _ = self.to_next.send(end);
        start
    }
}
