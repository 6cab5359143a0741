//! Splits the records of JSON lines, a lot of them on each thread.

use std::path::Path;

use seams_text::{Lot, Records};

use super::found::{Found, LOT};
use super::outlet::Outlet;
use super::stretch::Stretch;
use crate::error::{Error, Warning};
use crate::ordered::{self, Pace};
use crate::rows::{Cursor, Rows, Tally};
use crate::settings::Settings;

/// The rows of one lot.
struct Split {
    rows: Rows,
    sentences: u64,
    warnings: Vec<Warning>,
}

/// Writes the rows of all the records, adds them to the counts in `total`, and returns how many records are bad.
pub(super) fn run(
    records: Records<'_>,
    (settings, path): (Settings<'_>, &Path),
    total: &mut Rows,
    outlet: &mut Outlet<'_>,
    threads: usize,
) -> Result<u64, Error> {
    let (tally, mut bad) = (total.tally.clone(), 0);
    let work = |lot: Result<Lot, _>| lot.map(|lot| split(&lot, settings, path, tally.clone()));
    ordered::for_each(records, Pace { threads, lead: 2 }, work, |split| {
        let Split { mut rows, sentences, warnings } = split?;
        bad += warnings.iter().filter(|warning| matches!(warning, Warning::BadRecord(_))).count() as u64;
        warnings.into_iter().for_each(&mut *outlet.warn);
        total.cursor.sentences += sentences;
        total.tally.iter_mut().zip(&rows.tally).for_each(|(total, tally)| total.add(tally));
        outlet.flush(&mut rows)
    })?;
    Ok(bad)
}

fn split(lot: &Lot, settings: Settings<'_>, path: &Path, tally: Option<Tally>) -> Split {
    let mut rows = Rows::new(settings.format, true, path, Cursor::new(settings.layout()));
    rows.tally = tally;
    let (mut sentences, mut warnings) = (0, Vec::from_iter(lot.notices.iter().cloned().map(Warning::Text)));
    for record in lot.texts(settings.field) {
        let Ok((number, text)) = record.map_err(|bad| warnings.push(Warning::BadRecord(bad))) else {
            continue;
        };
        let (text, settings) = (text.as_bytes(), settings.for_text(text.as_bytes()));
        let (view, mut stretch) = (settings.layout().view_bytes(text), Stretch::new(text, 0, 0));
        rows.begin_record(number, settings.layout());
        let (mut unread, mut found) = (settings.splitter.sentences(&*view), Found::new(settings.format));
        while found.refill(&mut unread, &(0..text.len()), LOT) {
            stretch.write(&found, &mut rows);
        }
        rows.gap(&stretch.gap_before(text.len()));
        sentences += rows.cursor.sentences;
    }
    Split { rows, sentences, warnings }
}
