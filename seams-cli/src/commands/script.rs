//! `seams script`: prints a book in pieces of one voice each.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use seams_script::{Cast, Format, Voices};

use crate::book::BookOptions;
use crate::error::{Error, Result};
use crate::{input, report};

/// The largest cast file.
const CAST_LIMIT: usize = 16 << 20;

/// Turn a book into a script: pieces of one voice each, with who speaks and the pause that follows
#[derive(clap::Args)]
#[command(after_help = "Examples:
  seams script book.epub | less
  seams script --cast cast.toml --format jsonl --out-dir script/ book.epub")]
pub(crate) struct Args {
    /// The book, or - for standard input
    book: PathBuf,

    /// The characters, as `seams cast` prints them [default: found in the book]
    #[arg(long, value_name = "FILE")]
    cast: Option<PathBuf>,

    /// The most characters to say in one piece
    #[arg(long, value_name = "N", default_value = "250")]
    max: NonZeroUsize,

    /// How to write the script; in `text`, a speaker who needs checking has a question mark
    #[arg(long, default_value = "text", value_parser = format_parser())]
    format: Format,

    /// Write a file for each chapter there, named by its number and title
    #[arg(long, value_name = "DIR")]
    out_dir: Option<PathBuf>,

    #[command(flatten)]
    reading: BookOptions,
}

fn format_parser() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::ALL.iter().map(|format| format.name()))
        .try_map(|name| Format::ALL.iter().copied().find(|it| it.name() == name).ok_or("no such format"))
}

pub(crate) fn run(args: Args) -> Result<()> {
    let (cast, rules) = (args.cast.as_deref().map(read_cast).transpose()?, args.reading.spec.load()?);
    let (document, choice) = args.reading.read(&args.book, &rules)?;
    let voices = Voices::find(&document, choice.splitter, cast.as_ref());
    let script = voices.script(args.max.get()).map_err(|cause| Error::at(&args.book, cause))?;
    let Some(folder) = &args.out_dir else { return report::print(script.render(args.format)) };
    let files = script.write_chapters(folder, args.format).map_err(|cause| Error::at(folder, cause))?;
    report::note(format_args!("note: chapters written to {}: {}", report::name(folder), files.len()));
    Ok(())
}

pub(super) fn read_cast(path: &Path) -> Result<Cast> {
    input::read(path, None, CAST_LIMIT)?.text.parse().map_err(|cause| Error::at(path, cause))
}
