//! Cuts the records of JSON lines, a lot of them on each thread.

use seams::BuiltIn;
use seams_text::{BadRecords, Choice, Document, Format, Lot, Record, Records, Rules};

use super::chunks::Chunking;
use super::outlet::Outlet;
use super::part::Part;
use crate::error::Fault;
use crate::ordered::{self, Pace};
use crate::rows::{Origin, Rows, Trail};
use crate::settings::Settings;

/// The rows of one lot.
struct Cut {
    lot: Lot,
    rows: Rows,
    count: u64,
    specs: Vec<BuiltIn>,
    faults: Vec<Fault>,
}

/// Writes the rows of all the records, and adds them to the counts in `total`. It returns how many records are bad,
/// and the specs that were chosen.
pub(super) fn run(
    records: Records<'_>,
    settings: &Settings<'_>,
    total: &mut Rows,
    outlet: &mut Outlet<'_>,
    threads: usize,
) -> Result<(u64, Vec<BuiltIn>), Fault> {
    let is_named = matches!(settings.rules, Rules::Named(_));
    let records = if is_named { records } else { records.with_language_of(settings.field()) };
    let (blank, mut bad, mut others, mut specs) = (total.clone(), BadRecords::default(), 0, Vec::new());
    let work = |lot: Result<Lot, _>| lot.map(|lot| Cut::new(lot, settings, blank.clone()));
    ordered::for_each(records, Pace { threads, lead: 2 }, work, |cut| {
        let mut cut = cut?;
        outlet.notify(cut.lot.notices);
        for fault in cut.faults {
            match fault {
                Fault::Record(record) => {
                    bad.add(record).into_iter().for_each(|it| outlet.tell(Fault::Record(it)))
                }
                other => {
                    others += 1;
                    outlet.tell(other);
                }
            }
        }
        cut.specs.into_iter().for_each(|spec| note(spec, &mut specs));
        total.cursor.sentences += cut.count;
        total.tally.iter_mut().zip(&cut.rows.tally).for_each(|(total, tally)| total.add(tally));
        outlet.flush(&mut cut.rows)
    })?;
    if bad.untold() > 0 {
        outlet.tell(Fault::MoreMissing(bad.untold()));
    }
    Ok((bad.count() + others, specs))
}

impl Cut {
    fn new(lot: Lot, settings: &Settings<'_>, mut rows: Rows) -> Self {
        let (mut count, mut specs, mut faults) = (0, Vec::new(), Vec::new());
        let chunking = Chunking::of(settings);
        for record in lot.records(settings.field()) {
            let result = record.map_err(Fault::Record).and_then(|record| {
                let choice = lot.choose(&record.text, settings.rules);
                choice.spec.into_iter().for_each(|spec| note(spec, &mut specs));
                rows.begin_record(record.number, choice.layout);
                let result = write(&record, choice, settings, chunking.as_ref(), &mut rows);
                count += rows.cursor.sentences;
                result
            });
            faults.extend(result.err());
        }
        Self { lot, rows, count, specs, faults }
    }
}

fn write<'t>(
    record: &Record<'_>,
    choice: Choice<'t>,
    settings: &Settings<'t>,
    chunking: Option<&Chunking<'t>>,
    rows: &mut Rows,
) -> Result<(), Fault> {
    let text = &*record.text;
    let format = settings.record_markup().or(settings.needs_structure().then_some(Format::Text));
    let parse = |format| Document::parse_with(text, format, choice.layout, Rules::Named(choice.splitter));
    let document = format.map(parse).transpose()?;
    let Some(chunking) = chunking else {
        let Some(document) = document else {
            return Part::whole(text, &choice.layout.view(text), false).write(choice, rows, |_| Ok(()));
        };
        let mut trail = Trail::default();
        let sentences = document.sentences(choice.splitter).filter(|it| settings.keeps(it));
        sentences.for_each(|sentence| rows.marked_up(&document, &sentence, &mut trail));
        return Ok(());
    };
    let meta = record.others();
    let origin = Origin { has_strays: false, is_document: document.is_some(), meta: Some(&meta) };
    let written = chunking.chunker(choice).and_then(|chunker| match &document {
        Some(document) => {
            chunker.document_chunks(document).try_for_each(|it| it.map(|it| rows.chunk(&it, origin)))
        }
        None => chunker.chunks(text).try_for_each(|it| it.map(|it| rows.chunk(&it, origin))),
    });
    written.map_err(|cause| Fault::Chunk(Some(record.number), cause))
}

fn note(spec: BuiltIn, specs: &mut Vec<BuiltIn>) {
    if specs.iter().all(|it| it.name() != spec.name()) {
        specs.push(spec);
    }
}
