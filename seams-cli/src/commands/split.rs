//! `seams split`: prints the sentences of files, folders and pipes.

use std::io;
use std::path::PathBuf;

use seams_rows::ordered::{self, Pace};
use seams_rows::{Format, Outcome};
use seams_text::Input;

use crate::error::{Error, Result};
use crate::input::{self, STDIN};
use crate::splitting::{SplitOptions, Splitting, Turn, format_parser};
use crate::walk::Pattern;
use crate::{corpus, options, report};

/// Print the sentences of files, folders or standard input
#[derive(clap::Args)]
#[command(after_help = "Examples:
  seams split novel.txt
  seams split --spec english-fine --format jsonl books/ > sentences.jsonl
  seams split --as markdown --prose README.md
  cat novel.txt | seams split --count")]
pub(crate) struct Args {
    /// Files and folders, plain or compressed; `-` is standard input
    #[arg(value_name = "PATH", default_value = STDIN)]
    paths: Vec<PathBuf>,

    #[command(flatten)]
    options: SplitOptions,

    /// How to write the sentences
    #[arg(long, default_value = "text", value_parser = format_parser())]
    format: Format,

    /// Print only the number of sentences
    #[arg(long)]
    count: bool,

    /// Which files to take from folders [default: all that are not hidden]
    #[arg(long, value_name = "PATTERN", value_parser = Pattern::parse)]
    glob: Option<Pattern>,

    /// How many threads to use [default: one a core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<usize>,
}

/// A file that is ready for its turn at the output.
enum Ready {
    /// A small file or a document, which has been split while it waited.
    Split(Vec<u8>, Outcome),
    Opened(PathBuf, Box<Input<'static>>),
}

pub(crate) fn run(args: Args) -> Result<()> {
    let spec = args.options.spec.load()?;
    let mut splitting = args.options.splitting(&spec, (!args.count).then_some(args.format))?;
    let files = corpus::inputs(&args.paths, args.glob.as_ref());
    let settings = &mut splitting.settings;
    settings.has_record_column = files.iter().flatten().any(|path| settings.for_file(path).has_record_column);
    let threads = options::threads(args.jobs);
    let splits_ahead = threads > 1 && files.len() > 1;
    settings.reading.spare_threads = if splits_ahead { 0 } else { threads - 1 };

    let (mut total, mut result) = (0, Ok(()));
    report::print(splitting.settings.header())?;
    let prepare = |path: Result<PathBuf>| prepare(path?, &splitting, splits_ahead);
    ordered::for_each(files.into_iter(), Pace { threads, lead: 4 }, prepare, |ready| {
        match ready.and_then(|ready| print(ready, &splitting, threads)) {
            Ok(outcome) => {
                total += outcome.sentences;
                if outcome.bad_records > 0 {
                    result = Err(Error::Reported);
                }
            }
            Err(error) if error.ends_the_run() => return Err(error),
            Err(error) => {
                report::error(&error);
                result = Err(Error::Reported);
            }
        }
        Ok(())
    })?;
    if args.count {
        report::print(format!("{total}\n"))?;
    }
    result
}

fn prepare(path: PathBuf, splitting: &Splitting<'_>, splits_ahead: bool) -> Result<Ready> {
    let input = input::open(&path, splitting.settings.for_file(&path).reading)?;
    if !splits_ahead || matches!(input, Input::Large(_) | Input::Pipe(_)) {
        return Ok(Ready::Opened(path, Box::new(input)));
    }
    let mut rows = Vec::new();
    let outcome = splitting.run(Turn::new(&path, 1), input, &mut rows, Error::fault)?;
    Ok(Ready::Split(rows, outcome))
}

fn print(ready: Ready, splitting: &Splitting<'_>, threads: usize) -> Result<Outcome> {
    match ready {
        Ready::Split(rows, outcome) => report::print(rows).map(|()| outcome),
        Ready::Opened(path, input) => {
            splitting.run(Turn::new(&path, threads), *input, &mut io::stdout(), Error::stdout)
        }
    }
}
