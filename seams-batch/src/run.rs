//! Writes the rows of many inputs to one output, in order.

use std::io::Write;
use std::path::PathBuf;

use seams_text::{Format as Markup, Source};

use crate::error::{Error, Fault};
use crate::event::{Event, Listener};
use crate::files::{self, File, Listing, Reason};
use crate::job::{Job, Outcome};
use crate::ordered::{self, Pace};
use crate::settings::Settings;
use crate::summary::Summary;

/// A file that is ready for its turn at the output.
enum Ready<'t> {
    /// A small file or a document, which has been split while it waited.
    Split(PathBuf, Vec<u8>, Result<Outcome, Fault>),
    Opened(PathBuf, Source<'static, 't>),
    PassedOver(Reason),
}

/// Writes the rows of each file to `output`, the same on any number of `threads`. They go in large lots, and before
/// each wait for a pipe.
///
/// A file that fails is told of, and the rest go on.
///
/// # Errors
///
/// If `output` takes no more.
pub fn write_rows(
    Listing { files, passed_over }: Listing,
    settings: &Settings<'_>,
    threads: usize,
    output: &mut dyn Write,
    listen: Listener<'_>,
) -> Result<Summary, Error> {
    let has_records = |file: &File| settings.reading_of(&file.path).format == Markup::Jsonl;
    let has_record_column = settings.field.is_some() || files.iter().flatten().any(has_records);
    let run = Run { settings, has_record_column, is_alone: files.len() == 1, threads, listen };
    let (mut summary, unwritable) =
        (Summary::default(), |cause| Error::writing(files::STDIN.as_ref(), cause));
    summary.passed_over = passed_over;
    if !run.is_alone {
        let header = settings.format.map(|format| format.header(has_record_column)).unwrap_or_default();
        output.write_all(header.as_bytes()).map_err(unwritable)?;
    }
    ordered::for_each(
        files.into_iter(),
        Pace { threads, lead: 4 },
        |file| run.prepare(file?),
        |ready| {
            match ready.and_then(|ready| run.write(ready, output, &mut summary)) {
                Err(Error { fault: Fault::Output(cause), .. }) => return Err(unwritable(cause)),
                Err(error) => {
                    listen(Event::Failure(&error));
                    summary.failures += 1;
                }
                Ok(()) => {}
            }
            Ok(())
        },
    )?;
    output.flush().map_err(unwritable)?;
    Ok(summary)
}

struct Run<'a, 't> {
    settings: &'a Settings<'t>,
    has_record_column: bool,
    /// The only input has a header of its own, since it may turn out to be JSON lines.
    is_alone: bool,
    threads: usize,
    listen: Listener<'a>,
}

impl<'t> Run<'_, 't> {
    fn prepare(&self, file: File) -> Result<Ready<'t>, Error> {
        let input = files::open(&file.path, self.settings.reading_of(&file.path));
        let source = match input.and_then(|input| Job::source(input, self.settings)) {
            Ok(source) => source,
            Err(cause) => {
                return file.excuse(&cause).map(Ready::PassedOver).ok_or(Error::reading(&file.path, cause));
            }
        };
        if self.is_alone || self.threads == 1 || !source.is_held() {
            return Ok(Ready::Opened(file.path, source));
        }
        let mut rows = Vec::new();
        let outcome = self.job(&file.path, &mut rows).run(source, 1);
        Ok(Ready::Split(file.path, rows, outcome))
    }

    fn write(&self, ready: Ready<'t>, output: &mut dyn Write, summary: &mut Summary) -> Result<(), Error> {
        let (path, outcome) = match ready {
            Ready::Split(path, rows, outcome) => {
                (path, output.write_all(&rows).map_err(Fault::Output).and(outcome))
            }
            Ready::Opened(path, source) => {
                let outcome = self.job(&path, output).run(source, self.threads);
                (path, outcome)
            }
            Ready::PassedOver(reason) => {
                summary.passed_over.add(reason);
                return Ok(());
            }
        };
        let outcome = outcome.map_err(|fault| fault.at(&path))?;
        summary.add_specs(&path, outcome.specs);
        summary.rows += outcome.rows;
        summary.failures += u64::from(outcome.bad_records > 0);
        Ok(())
    }

    fn job<'j>(&'j self, path: &'j std::path::Path, output: &'j mut dyn Write) -> Job<'j, 't> {
        let job =
            Job::new(self.settings, path, output, self.listen).with_record_column(self.has_record_column);
        if self.is_alone { job.with_header() } else { job }
    }
}
