//! `seams split`: prints the sentences of files, folders and pipes.

use std::io;
use std::path::PathBuf;

use seams_batch::{Format, STDIN, Settings};

use crate::error::Result;
use crate::options::{self, FolderOptions, SplitOptions, format_parser};
use crate::report;

/// Print the sentences of files, folders or standard input
#[derive(clap::Args)]
#[command(after_help = "Examples:
  seams split novel.txt
  seams split --spec auto-fine --format jsonl books/ > sentences.jsonl
  seams split --prose README.md
  cat novel.txt | seams split --count")]
pub(crate) struct Args {
    /// Files and folders, plain or compressed; `-` is standard input
    #[arg(value_name = "PATH", default_value = STDIN)]
    paths: Vec<PathBuf>,

    #[command(flatten)]
    options: SplitOptions,

    /// How to write the sentences
    #[arg(long, default_value = "text", value_parser = format_parser(Format::ALL))]
    format: Format,

    /// Print only the number of sentences
    #[arg(long)]
    count: bool,

    #[command(flatten)]
    folders: FolderOptions,

    /// How many threads to use [default: one a core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<usize>,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let rules = args.options.text.spec.load()?;
    let settings =
        Settings { format: (!args.count).then_some(args.format), ..args.options.settings(&rules)? };
    let files = args.folders.selection(&settings).list(&args.paths, &report::event);
    let threads = options::threads(args.jobs);
    let summary = seams_batch::write_rows(files, &settings, threads, &mut io::stdout(), &report::event)?;
    if args.count {
        report::print(format!("{}\n", summary.rows))?;
    }
    report::summary(&summary);
    report::verdict(&summary)
}
