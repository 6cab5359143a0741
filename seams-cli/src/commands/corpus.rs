//! `seams corpus`: writes a file of sentences for each book in a folder.

use std::path::PathBuf;

use seams_batch::{Corpus, Format, STDIN, Settings};

use crate::error::{Error, Result};
use crate::options::{self, FolderOptions, SplitOptions, format_parser};
use crate::report::{self, Progress};

/// Write a file of sentences for each book in a folder; a rerun does only what is left
#[derive(clap::Args)]
#[command(after_help = "Examples:
  seams corpus gutenberg/
  seams corpus novels/ --glob '*.txt' --format jsonl --out-dir sentences/")]
pub(crate) struct Args {
    /// The folder to search, or a single file
    dir: PathBuf,

    #[command(flatten)]
    folders: FolderOptions,

    /// Write the outputs under this folder [default: beside each input]
    #[arg(long, value_name = "OUT")]
    out_dir: Option<PathBuf>,

    /// How to write the sentences
    #[arg(long, default_value = "tsv", value_parser = format_parser(Format::ALL))]
    format: Format,

    #[command(flatten)]
    options: SplitOptions,

    /// Redo every file, even if its output is up to date or has been edited or holds something else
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
    if args.dir.as_os_str() == STDIN {
        return Err(Error::usage("a corpus is a folder or a file; `seams split` reads standard input"));
    }
    let rules = args.options.text.spec.load()?;
    let settings = Settings { format: Some(args.format), ..args.options.settings(&rules)? };
    let corpus = Corpus {
        path: &args.dir,
        selection: &args.folders.selection(&settings),
        out_dir: args.out_dir.as_deref(),
        stats_out: Some(&*args.stats_out).filter(|&path| path != "-"),
        overwrites: args.overwrite_all,
        clears_log: args.clear_restart_log,
        fails_fast: args.fail_fast,
        measures_lengths: args.sentence_length_stats,
        threads: options::threads(args.jobs),
    };
    let progress = (!args.quiet).then(Progress::start);
    let (stats, summary) = corpus.run(&settings, &report::event)?;
    if progress.map(drop).is_some() {
        report::summary(&summary);
        report::note(stats.to_text());
    }
    let printed = if corpus.stats_out.is_none() { report::print(stats.to_json()) } else { Ok(()) };
    report::verdict(&summary).and(printed)
}
