//! `seams split`: prints the sentences of files, folders and pipes.

use std::path::{Path, PathBuf};

use crate::corpus;
use crate::error::{Error, Result};
use crate::input::{Input, STDIN};
use crate::options::{self, EncodingOption, SpecOptions};
use crate::ordered::{self, Pace};
use crate::report;
use crate::rows::Format;
use crate::split::{Job, Settings};
use crate::walk::Pattern;

/// Print the sentences of files, folders or standard input
#[derive(clap::Args)]
#[command(after_help = "Examples:
  seams split novel.txt
  seams split --spec english-fine --format jsonl books/ > sentences.jsonl
  cat novel.txt | seams split --count")]
pub(crate) struct Args {
    /// Files and folders, plain or compressed; `-` is standard input
    #[arg(value_name = "PATH", default_value = STDIN)]
    paths: Vec<PathBuf>,

    #[command(flatten)]
    spec: SpecOptions,

    /// How to write the sentences
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,

    /// Print only the number of sentences
    #[arg(long)]
    count: bool,

    /// Which files to take from folders [default: all that are not hidden]
    #[arg(long, value_name = "PATTERN", value_parser = Pattern::parse)]
    glob: Option<Pattern>,

    #[command(flatten)]
    encoding: EncodingOption,

    /// How many threads to use [default: one a core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<usize>,
}

/// A file that is ready for its turn at the output.
enum Ready {
    /// A small file, which has been split while it waited.
    Split {
        rows: Vec<u8>,
        sentences: u64,
    },
    Opened(PathBuf, Box<Input>),
}

pub(crate) fn run(args: Args) -> Result<()> {
    let spec = args.spec.load()?;
    let settings = spec.settings((!args.count).then_some(args.format));
    let files = args.files();
    let threads = options::threads(args.jobs);
    let splits_ahead = threads > 1 && files.len() > 1;

    let prepare = |path: Result<PathBuf>| {
        let path = path?;
        match Input::open(&path, args.encoding.encoding)? {
            input @ Input::Whole(_) if splits_ahead => split_to_memory(settings, &path, input),
            input => Ok(Ready::Opened(path, Box::new(input))),
        }
    };
    let (mut total, mut result) = (0, Ok(()));
    report::print(settings.format.map_or("", Format::header))?;
    let pace = Pace { threads, lead: 4 };
    ordered::for_each(files.into_iter(), pace, prepare, |ready| {
        match ready.and_then(|ready| print(ready, settings, threads)) {
            Ok(sentences) => total += sentences,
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

impl Args {
    /// The files that the arguments stand for. The one that is being printed to is never read.
    fn files(&self) -> Vec<Result<PathBuf>> {
        let is_stdout = report::stdout_test();
        let mut files = Vec::new();
        for path in &self.paths {
            if path != STDIN && is_stdout(path) {
                files.push(Err(Error::at(path, "this input is also the output")));
            } else {
                let texts = corpus::texts(path, self.glob.as_ref()).into_iter();
                files.extend(texts.filter(|text| !text.as_ref().is_ok_and(|it| it != path && is_stdout(it))));
            }
        }
        files
    }
}

fn split_to_memory(settings: Settings<'_>, path: &Path, input: Input) -> Result<Ready> {
    let mut rows = Vec::new();
    let mut keep = |more: &[u8]| {
        rows.extend_from_slice(more);
        Ok(())
    };
    let sentences = Job::new(settings, path, &mut keep).run(input, 1)?.sentences;
    Ok(Ready::Split { rows, sentences })
}

/// Prints a file's rows, and returns how many sentences it has.
fn print(ready: Ready, settings: Settings<'_>, threads: usize) -> Result<u64> {
    match ready {
        Ready::Split { rows, sentences } => report::print(rows).map(|()| sentences),
        Ready::Opened(path, input) => {
            let mut print = |rows: &[u8]| report::print(rows);
            Ok(Job::new(settings, &path, &mut print).run(*input, threads)?.sentences)
        }
    }
}
