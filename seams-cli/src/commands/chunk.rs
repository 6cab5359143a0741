//! `seams chunk`: prints the chunks of files, folders and pipes.

use std::io;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use seams::Tables;
use seams_batch::{Cut, Format, STDIN, Settings};
use seams_chunk::{Chunker, Size};

use crate::error::{Error, Result};
use crate::options::{self, FolderOptions, SplitOptions, format_parser};
use crate::report;

/// Cut text into chunks under a size limit, for retrieval or for speech
#[derive(clap::Args)]
#[command(after_help = "Examples:
  seams chunk --max 250 book.epub
  seams chunk --max 256 --context --tokenizer tokenizer.json --format jsonl docs/ > chunks.jsonl
  model | seams chunk --max 200 --min 20 --eager --prose --as markdown | speak")]
pub(crate) struct Args {
    /// Files and folders, plain or compressed; `-` is standard input
    #[arg(value_name = "PATH", default_value = STDIN)]
    paths: Vec<PathBuf>,

    /// The size that no chunk is over
    #[arg(long, value_name = "N")]
    max: usize,

    /// End a chunk at a lower level, down to a clause, sooner than leave it smaller than this; pack smaller sections
    #[arg(long, value_name = "N", default_value_t = 0)]
    min: usize,

    /// Start a chunk with up to this much of the last one, in whole sentences or else clauses
    #[arg(long, value_name = "N", default_value_t = 0)]
    overlap: usize,

    /// End a chunk at the first sentence end past --min, and the first chunk at a clause too
    #[arg(long)]
    eager: bool,

    /// Start each chunk with the path of its headings, within the limit
    #[arg(long)]
    context: bool,

    /// What sizes count
    #[arg(long, default_value = "chars", value_parser = unit_parser())]
    unit: Size<'static>,

    /// Count the tokens of this Hugging Face tokenizer.json instead, special ones aside
    #[arg(long, value_name = "FILE", conflicts_with = "unit")]
    tokenizer: Option<PathBuf>,

    /// How to write the chunks
    #[arg(long, default_value = "text", value_parser = format_parser(&[Format::Text, Format::Jsonl]))]
    format: Format,

    #[command(flatten)]
    options: SplitOptions,

    #[command(flatten)]
    folders: FolderOptions,

    /// How many threads to use [default: one a core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<usize>,
}

fn unit_parser() -> impl TypedValueParser<Value = Size<'static>> {
    PossibleValuesParser::new(["chars", "bytes", "words"])
        .try_map(|name| Size::named(&name).ok_or("no such unit"))
}

pub(crate) fn run(args: Args) -> Result<()> {
    let builder = Chunker::builder(args.max).min_size(args.min).overlap(args.overlap).eager(args.eager);
    builder.clone().build().map_err(Error::usage)?;
    let rules = args.options.text.spec.load()?;
    let fine = rules.tables().and_then(Tables::fine);
    let cut = Cut::Chunks(builder.size(args.size()?), fine.as_ref().map(Tables::splitter));
    let mut settings = Settings {
        cut,
        format: Some(args.format),
        has_context: args.context,
        ..args.options.settings(&rules)?
    };
    settings.reading.is_eager = args.eager;
    let files = args.folders.selection(&settings).list(&args.paths, &report::event);
    let threads = options::threads(args.jobs);
    let summary = seams_batch::write_rows(files, &settings, threads, &mut io::stdout(), &report::event)?;
    report::summary(&summary);
    report::verdict(&summary)
}

impl Args {
    fn size(&self) -> Result<Size<'static>> {
        let Some(path) = &self.tokenizer else { return Ok(self.unit.clone()) };
        cfg_select! {
            feature = "tokenizer" => {
                let json = crate::input::read(path, None, seams_text::TEXT_LIMIT)?;
                Size::tokenizer(json.text.as_bytes()).map_err(|cause| Error::at(path, cause))
            }
            _ => Err(Error::at(path, "this seams was built without the feature `tokenizer`")),
        }
    }
}
