//! `seams corpus`: writes a file of sentences for each book in a folder.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use seams_rows::Format;
use seams_rows::ordered::{self, Pace};

use crate::corpus::{Book, Folders, Log, RunStats, StatsFile, Worker, plan};
use crate::error::{Error, Result};
use crate::input::STDIN;
use crate::options;
use crate::report::{self, Progress};
use crate::splitting::{SplitOptions, format_parser};
use crate::walk::{Found, Pattern, Search};

/// Write a file of sentences for each book in a folder; a rerun does only what is left
#[derive(clap::Args)]
#[command(after_help = "Examples:
  seams corpus gutenberg/
  seams corpus novels/ --glob '*.txt' --format jsonl --out-dir sentences/")]
pub(crate) struct Args {
    /// The folder to search, or a single file
    dir: PathBuf,

    /// Which files to take: a pattern for names or, with a slash, for paths from DIR
    #[arg(long, value_name = "PATTERN", default_value = "*-0.txt", value_parser = Pattern::parse)]
    glob: Pattern,

    /// Write the outputs under this folder [default: beside each input]
    #[arg(long, value_name = "OUT")]
    out_dir: Option<PathBuf>,

    /// How to write the sentences
    #[arg(long, default_value = "tsv", value_parser = format_parser())]
    format: Format,

    #[command(flatten)]
    options: SplitOptions,

    /// Redo every file, even if its output is up to date or holds something else
    #[arg(long)]
    overwrite_all: bool,

    /// Forget which files are done, so that all are redone
    #[arg(long)]
    clear_restart_log: bool,

    /// Start no more files once one has failed
    #[arg(long)]
    fail_fast: bool,

    /// Where to write the run's statistics, as JSON; `-` is standard output
    #[arg(long, value_name = "FILE", default_value = "run_stats.json")]
    stats_out: PathBuf,

    /// Add the distribution of sentence lengths to the statistics
    #[arg(long)]
    sentence_length_stats: bool,

    /// How many threads to use [default: one a core]
    #[arg(short, long, visible_alias = "max-cpus", value_name = "N")]
    jobs: Option<usize>,

    /// Show no progress bar and no summary
    #[arg(short, long)]
    quiet: bool,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let start = Instant::now();
    let spec = args.options.spec.load()?;
    let splitting = args.options.splitting(&spec, Some(args.format))?;
    let search = Search { pattern: Some(&args.glob), takes_hidden: true };
    let (root, found) = find(&args.dir, search)?;
    let folders = Folders::create(root, args.out_dir.as_deref())?;
    let stats_file = StatsFile::check(&args.stats_out)?;
    let log = Log::open(&folders.outputs, args.clear_restart_log)?;
    let books = plan(found, &folders, &log, args.format, &args.stats_out)?;
    if books.is_empty() {
        return Err(search.nothing_under(&args.dir));
    }

    let worker = Worker {
        splitting,
        threads: options::threads(args.jobs) / books.len(),
        folders: &folders,
        log: &log,
        overwrites: args.overwrite_all,
        measures_lengths: args.sentence_length_stats,
    };
    let (found, mut stats) = (books.len(), RunStats::default());
    args.work_through(books, &worker, &mut stats)?;
    stats.finish(start);
    if !args.quiet {
        report::note(stats.summary(found));
    }
    match stats_file.write(&stats) {
        Ok(()) | Err(Error::ClosedPipe) if stats.has_failures() => Err(Error::Reported),
        result => result,
    }
}

/// The corpus's folder, and what is to be split in it.
fn find<'a>(path: &'a Path, search: Search<'_>) -> Result<(&'a Path, Vec<Found>)> {
    if path == STDIN {
        return Err(Error::usage("a corpus is a folder or a file; `seams split` reads standard input"));
    }
    let metadata = path.metadata().map_err(|cause| Error::at(path, cause))?;
    match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) if metadata.is_file() => {
            let (relative, fault) = (name.into(), None);
            Ok((folder, vec![Found { relative, fault }]))
        }
        _ if metadata.is_dir() => match search.under(path)? {
            found if found.is_empty() => Err(search.nothing_under(path)),
            found => Ok((path, found)),
        },
        _ => Err(Error::at(path, "not a folder or a file; `seams split` reads pipes")),
    }
}

impl Args {
    fn work_through(&self, books: Vec<Book>, worker: &Worker, stats: &mut RunStats) -> Result<()> {
        let bytes = books.iter().map(|book| book.size).sum();
        let progress = (!self.quiet).then(|| Progress::start(bytes));
        // Books that are under way at a stop are finished, so that the statistics cover all outputs.
        let has_stopped = AtomicBool::new(false);
        let books = books.into_iter().take_while(|_| !has_stopped.load(Ordering::Relaxed));
        let work = |book: Book| {
            let (path, size) = (worker.folders.inputs.join(&book.input), book.size);
            let result = worker.update(book);
            if let Err(error) = &result {
                report::error(error);
                has_stopped.fetch_or(self.fail_fast || error.ends_the_run(), Ordering::Relaxed);
            }
            progress.iter().for_each(|progress| progress.advance(size));
            (path, result)
        };
        let pace = Pace { threads: options::threads(self.jobs), lead: 64 };
        ordered::for_each(books, pace, work, |(path, result)| {
            stats.add(&path, result);
            Ok(())
        })
    }
}
