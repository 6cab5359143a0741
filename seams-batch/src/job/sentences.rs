//! Writes the sentences of a text or a document.

use seams_text::{Choice, Document, Stream, Text};

use super::batches::{Batches, Spares};
use super::outlet::Outlet;
use super::part::Part;
use super::relay;
use crate::error::{Fault, MOST_SPANS};
use crate::rows::{Rows, Trail};
use crate::settings::Settings;

/// The longest sentence that is held from a pipe, and from a file.
const PIPE_SENTENCE_LIMIT: usize = 8 << 20;
const FILE_SENTENCE_LIMIT: usize = 256 << 20;

pub(super) fn document(
    document: &Document<'_>,
    choice: Choice<'_>,
    settings: &Settings<'_>,
    rows: &mut Rows,
    outlet: &mut Outlet<'_>,
) -> Result<(), Fault> {
    let mut trail = Trail::default();
    for sentence in document.sentences(choice.splitter) {
        if settings.keeps(&sentence) {
            rows.marked_up(document, &sentence, &mut trail);
        }
        outlet.relieve(rows)?;
    }
    Ok(())
}

pub(super) fn text(
    text: &mut Text<'_, '_>,
    rows: &mut Rows,
    outlet: &mut Outlet<'_>,
    threads: usize,
) -> Result<(), Fault> {
    let choice = text.choice();
    rows.cursor.set_layout(choice.layout);
    if let Some(whole) = text.whole() {
        let view = choice.layout.view(whole);
        return Part::whole(whole, &view, text.has_strays()).write(choice, rows, |rows| outlet.relieve(rows));
    } else if text.is_pipe() {
        return stream(
            Stream::new(choice, text.is_hasty()),
            (text, 0, None),
            PIPE_SENTENCE_LIMIT,
            rows,
            outlet,
        );
    }
    let spares = Spares::default();
    let mut batches = Batches::new(text, &spares);
    if threads > 1 && rows.tally.is_none() {
        relay::run(&mut batches, choice, &rows.clone(), threads, |batch, written| {
            outlet.notify(batch.notices.iter().cloned());
            rows.cursor = written.cursor;
            outlet.flush(written)
        })?;
    } else {
        while let Some(batch) = outlet.wait_for(|| batches.next()) {
            outlet.notify(batch.notices.iter().cloned());
            batch.part().write(choice, rows, |rows| outlet.relieve(rows))?;
            spares.keep(batch.text);
        }
    }
    let Some(rest) = batches.into_rest() else { return Ok(()) };
    let written = rest.window.offset() + rest.lead_in as u64;
    stream(
        Stream::through(rest.window, choice, false),
        (text, written, rest.failure),
        FILE_SENTENCE_LIMIT,
        rows,
        outlet,
    )
}

/// Splits what `stream` holds and then all that `text` has, or as far as a `failure` that has been met. The text before
/// the offset `written` is only context. Rows go out before each wait for more.
fn stream<'t>(
    stream: Stream<'t>,
    (text, written, mut failure): (&mut Text<'_, 't>, u64, Option<seams_text::Error>),
    limit: usize,
    rows: &mut Rows,
    outlet: &mut Outlet<'_>,
) -> Result<(), Fault> {
    let mut stream = if rows.has_dialog() { stream } else { stream.without_dialog() };
    let (mut piece, mut has_more, mut given) = (String::new(), true, written);
    loop {
        stream.push(&piece);
        if !has_more {
            stream.finish();
        }
        while let Some(stretch) = stream.next_stretch() {
            if stretch.start >= written {
                rows.stretch(&stretch, text.has_strays());
                given = stretch.start + stretch.text.len() as u64;
            }
        }
        outlet.flush(rows)?;
        match failure.take() {
            _ if !has_more => return Ok(()),
            Some(failure) => return Err(failure.into()),
            None if stream.held() > limit => return Err(Fault::TooLong(given, limit)),
            // Those of one piece's finished sentences are still among them.
            None if stream.held_spans() > MOST_SPANS + piece.len() => return Err(Fault::ManySpans(given)),
            None => piece.clear(),
        }
        has_more = outlet.wait_for(|| text.read(&mut piece))?;
        outlet.notify(text.take_notices());
        if let Some(choice) = text.take_change() {
            stream.start_again(choice);
            rows.cursor.set_layout(choice.layout);
        }
    }
}
