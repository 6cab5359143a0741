//! Takes a source the way that suits its shape.

use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant};

use seams::BuiltIn;
use seams_text::{Format, Input, Source, TEXT_LIMIT};

use super::chunks::Chunking;
use super::outlet::Outlet;
use super::{records, sentences};
use crate::error::Fault;
use crate::event::Listener;
use crate::rows::{Rows, Tally};
use crate::settings::Settings;

/// The cutting of one input.
pub(crate) struct Job<'a, 't> {
    settings: &'a Settings<'t>,
    /// What its rows call it.
    name: &'a Path,
    has_header: bool,
    has_record_column: bool,
    tally: Option<Tally>,
    outlet: Outlet<'a>,
}

/// What a job found.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outcome {
    /// How many rows it wrote, or would have.
    pub(crate) rows: u64,
    /// How many records of JSON lines gave none, or not all.
    pub(crate) bad_records: u64,
    /// The specs that were chosen.
    pub(crate) specs: Vec<BuiltIn>,
    pub(crate) tally: Option<Tally>,
    /// The time taken, less that spent reading and writing.
    pub(crate) splitting: Duration,
}

impl<'a, 't> Job<'a, 't> {
    /// Reads `input` in the shape that these settings need.
    pub(crate) fn source<'i>(
        input: Input<'i>,
        settings: &Settings<'t>,
    ) -> Result<Source<'i, 't>, seams_text::Error> {
        let input = if settings.record_markup().is_some() { input.into_records() } else { input };
        let is_live_markdown = settings.reading.is_eager && input.format() == Format::Markdown;
        if settings.needs_structure()
            && input.format() != Format::Jsonl
            && (settings.is_body_only || !is_live_markdown)
        {
            let (document, choice) = Source::whole(input, settings.rules, TEXT_LIMIT)?;
            return Ok(Source::Document(document.into(), choice));
        }
        Source::read(input, settings.rules)
    }

    pub(crate) fn new(
        settings: &'a Settings<'t>,
        path: &'a Path,
        output: &'a mut dyn Write,
        listen: Listener<'a>,
    ) -> Self {
        let outlet = Outlet::new(output, path, listen);
        Self { settings, name: path, has_header: false, has_record_column: false, tally: None, outlet }
    }

    /// For an output that has no other input.
    pub(crate) fn with_header(self) -> Self {
        Self { has_header: true, ..self }
    }

    /// Whether TSV and CSV end in a column for the record's number. JSON has it wherever there is one.
    pub(crate) fn with_record_column(self, has_record_column: bool) -> Self {
        Self { has_record_column, ..self }
    }

    /// For a book of a corpus, which its rows call `name`, and whose statistics are kept.
    pub(crate) fn for_book(self, name: &'a Path, tally: Tally) -> Self {
        Self { name, tally: Some(tally), ..self.with_header() }
    }

    /// Only a large file, or JSON lines, has work for more than one of the `threads`.
    pub(crate) fn run(self, source: Source<'_, 't>, threads: usize) -> Result<Outcome, Fault> {
        let (start, settings, mut outlet) = (Instant::now(), self.settings, self.outlet);
        let has_record_column =
            self.has_record_column || self.has_header && matches!(source, Source::Records(_));
        if let Some(format) = settings.format.filter(|_| self.has_header) {
            outlet.write(format.header(has_record_column).as_bytes())?;
        }
        let mut rows = Rows::new(settings.format, has_record_column, self.name, self.tally);
        let (chunking, mut outcome) = (Chunking::of(settings), Outcome::default());
        let result = match source {
            Source::Text(mut text) => {
                outlet.notify(text.take_notices());
                let result = match &chunking {
                    Some(chunking) => chunking.text(&mut text, &mut rows, &mut outlet),
                    None => sentences::text(&mut text, &mut rows, &mut outlet, threads),
                };
                outcome.specs.extend(text.choice().spec);
                result
            }
            Source::Document(document, choice) => {
                outlet.notify(document.notices().iter().cloned());
                outcome.specs.extend(choice.spec);
                match &chunking {
                    Some(chunking) => chunking.document(&document, choice, &mut rows, &mut outlet),
                    None => sentences::document(&document, choice, settings, &mut rows, &mut outlet),
                }
            }
            Source::Records(records) => records::run(*records, settings, &mut rows, &mut outlet, threads)
                .map(|found| (outcome.bad_records, outcome.specs) = found),
        };
        // What came before a fault is written too.
        outlet.flush(&mut rows).and(result)?;
        let splitting = start.elapsed().saturating_sub(outlet.waiting);
        Ok(Outcome { rows: rows.cursor.sentences, tally: rows.tally, splitting, ..outcome })
    }
}
