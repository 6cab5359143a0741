//! One run over a corpus.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use super::folders::Folders;
use super::plan::{Book, plan};
use super::stats::RunStats;
use super::stats_file::StatsFile;
use super::worker::{Update, Worker};
use crate::error::{Error, Fault};
use crate::event::{Event, Listener};
use crate::files::{File, Listing, Selection, drop_twins};
use crate::ordered::{self, Pace};
use crate::rows::Format;
use crate::settings::Settings;
use crate::store::{Log, Traces, is_named_as_output};
use crate::summary::Summary;

/// A folder of books, each of which is to have a file of rows.
#[derive(Clone, Debug)]
pub struct Corpus<'a> {
    /// The folder to search, or a single file.
    pub path: &'a Path,
    /// Which of its files are books. Unless that has a pattern, one of Project Gutenberg's twins stands for all.
    pub selection: &'a Selection,
    /// Where the outputs go, if not beside the books.
    pub out_dir: Option<&'a Path>,
    /// The file for the statistics, if any.
    pub stats_out: Option<&'a Path>,
    /// Whether to redo every book, and replace whatever has its output's name.
    pub overwrites: bool,
    /// Whether to forget which books are done.
    pub clears_log: bool,
    /// Whether to start no more books once one has failed.
    pub fails_fast: bool,
    /// Whether the statistics have the distribution of sentence lengths.
    pub measures_lengths: bool,
    /// How many books are split at once.
    pub threads: usize,
}

impl Corpus<'_> {
    /// Does the books that are not up to date. One that fails is told of, and the rest go on.
    ///
    /// # Errors
    ///
    /// If there are no books, or the folder, its log or the file for the statistics cannot be used.
    pub fn run(&self, settings: &Settings<'_>, listen: Listener<'_>) -> Result<(RunStats, Summary), Error> {
        let (start, format) = (Instant::now(), settings.format.unwrap_or(Format::Tsv));
        let (root, Listing { files, passed_over }) = self.find(listen)?;
        let folders = Folders::create(root, self.out_dir)?;
        let stats_file = self.stats_out.map(StatsFile::check).transpose()?;
        let log = Log::open(&folders.outputs, self.clears_log)?;
        let books = plan(files, (&folders, &log), format, self.stats_out, listen)?;

        let worker = Worker {
            settings: &Settings { format: Some(format), ..settings.clone() },
            overwrites: self.overwrites,
            measures_lengths: self.measures_lengths,
            threads: self.threads / books.len().max(1),
            folders: &folders,
            log: &log,
            listen,
        };
        let (mut stats, mut summary) = (RunStats::new(books.len()), Summary::default());
        summary.passed_over = passed_over;
        self.work_through(books, &worker, |path, result| {
            match &result {
                Ok(Update::PassedOver(reason)) => summary.passed_over.add(reason.clone()),
                Ok(Update::Written(outcome, _)) => {
                    summary.add_specs(path, outcome.specs.iter().copied());
                    summary.rows += outcome.rows;
                }
                Ok(Update::Skipped) => {}
                Err(_) => summary.failures += 1,
            }
            stats.add(path, result);
        });
        stats.finish(start);
        stats_file.map_or(Ok(()), |file| file.write(&stats)).map(|()| (stats, summary))
    }

    /// The corpus's folder, and what is to be split in it.
    fn find(&self, listen: Listener<'_>) -> Result<(&Path, Listing), Error> {
        let (path, mut listing) = (self.path, Listing::default());
        let metadata = path.metadata().map_err(|cause| Error::reading(path, cause))?;
        if let Some(folder) = path.parent().filter(|_| metadata.is_file()) {
            listing.files.push(Ok(File { path: path.to_owned(), relative: None }));
            return Ok((folder, listing));
        } else if !metadata.is_dir() {
            return Err(Fault::NoCorpus.at(path));
        }
        let mut traces = Traces::default();
        // Unless a pattern asks for it, a stranger under an output's name is no book, and is in its book's way.
        let mut is_text = |file: &Path| {
            !traces.includes(file) && (self.selection.glob.is_some() || !is_named_as_output(file))
        };
        self.selection.search(path, &mut is_text, &mut listing, listen);
        if self.selection.glob.is_none() {
            drop_twins(&mut listing);
        }
        match listing.files.pop_if(|last| matches!(last, Err(Error { fault: Fault::NoFiles(_), .. }))) {
            Some(Err(error)) => Err(error),
            _ => Ok((path, listing)),
        }
    }

    fn work_through(
        &self,
        books: Vec<Book>,
        worker: &Worker<'_>,
        mut take: impl FnMut(&Path, Result<Update, Error>),
    ) {
        let listen = worker.listen;
        listen(Event::Planned(books.iter().map(|book| book.size).sum()));
        // Books that are under way at a stop are finished, so that the statistics cover all outputs.
        let has_stopped = AtomicBool::new(false);
        let books = books.into_iter().take_while(|_| !has_stopped.load(Ordering::Relaxed));
        let work = |book: Book| {
            let (path, size) = (book.file.path.clone(), book.size);
            let result = worker.update(book);
            if let Err(error) = &result {
                listen(Event::Failure(error));
                has_stopped.fetch_or(self.fails_fast || error.is_full(), Ordering::Relaxed);
            }
            listen(Event::Advanced(size));
            (path, result)
        };
        let Ok(()) =
            ordered::for_each(books, Pace { threads: self.threads, lead: 64 }, work, |(path, result)| {
                take(&path, result);
                Ok::<_, std::convert::Infallible>(())
            });
    }
}
