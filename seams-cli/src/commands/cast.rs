//! `seams cast`: prints a book's characters, as a file to correct.

use std::path::PathBuf;

use seams_script::Voices;

use crate::book::BookOptions;
use crate::error::Result;
use crate::report;

/// Find a book's characters, and print them as a file to correct, the busiest speaker first
#[derive(clap::Args)]
#[command(after_help = "Example:\n  seams cast book.epub > cast.toml")]
pub(crate) struct Args {
    /// The book, or - for standard input
    book: PathBuf,

    #[command(flatten)]
    reading: BookOptions,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let rules = args.reading.spec.load()?;
    let (document, choice) = args.reading.read(&args.book, &rules)?;
    let cast = Voices::find(&document, choice.splitter, None).cast();
    if cast.characters.is_empty() {
        report::warning(&args.book, "no one is named as a speaker in it");
    }
    report::print(cast.to_string())
}
