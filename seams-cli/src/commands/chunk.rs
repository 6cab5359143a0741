//! `seams chunk`: prints the chunks of files, folders and pipes.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use seams_chunk::{Chunker, Size, Specs};
use seams_text::{Format as Markup, Options};
use seams_tools::Tables;

use crate::chunks::{Chunking, Format};
use crate::error::{Error, Result};
use crate::input::STDIN;
use crate::options::{EncodingOption, MarkupOptions, SpecOptions};
use crate::walk::Pattern;
use crate::{corpus, report};

/// Cut text into chunks under a size limit, for retrieval or for speech
#[derive(clap::Args)]
#[command(
    mut_arg("as", |arg| arg.help("What to read the input as [default: auto]")),
    after_help = "Examples:
  seams chunk --max 250 book.epub
  seams chunk --max 256 --overlap 32 --tokenizer tokenizer.json --format jsonl docs/ > chunks.jsonl
  model | seams chunk --max 200 --min 20 --eager --as markdown | speak"
)]
pub(crate) struct Args {
    /// Files and folders, plain or compressed; `-` is standard input
    #[arg(value_name = "PATH", default_value = STDIN)]
    paths: Vec<PathBuf>,

    /// The size that no chunk is over
    #[arg(long, value_name = "N")]
    max: usize,

    /// End a chunk at a lower level, down to a clause, sooner than leave it smaller than this
    #[arg(long, value_name = "N", default_value_t = 0)]
    min: usize,

    /// Start a chunk with up to this much of the last one, in whole sentences or else clauses
    #[arg(long, value_name = "N", default_value_t = 0)]
    overlap: usize,

    /// End a chunk at the first sentence end past --min, and the first chunk at a clause too
    #[arg(long)]
    eager: bool,

    /// What sizes count
    #[arg(long, default_value = "chars", value_parser = unit_parser())]
    unit: Size<'static>,

    /// Count the tokens of this Hugging Face tokenizer.json instead, special ones aside
    #[arg(long, value_name = "FILE", conflicts_with = "unit")]
    tokenizer: Option<PathBuf>,

    /// How to write the chunks
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,

    #[command(flatten)]
    spec: SpecOptions,

    #[command(flatten)]
    markup: MarkupOptions,

    #[command(flatten)]
    encoding: EncodingOption,

    /// Which files to take from folders [default: all that are not hidden]
    #[arg(long, value_name = "PATTERN", value_parser = Pattern::parse)]
    glob: Option<Pattern>,
}

fn unit_parser() -> impl TypedValueParser<Value = Size<'static>> {
    PossibleValuesParser::new(["chars", "bytes", "words"])
        .try_map(|name| Size::named(&name).ok_or("no such unit"))
}

pub(crate) fn run(args: Args) -> Result<()> {
    let builder = Chunker::builder(args.max).min_size(args.min).overlap(args.overlap).eager(args.eager);
    builder.clone().build().map_err(Error::usage)?;
    let markup = args.markup.format_or(Markup::Auto)?;
    let spec = args.spec.load()?;
    let fine = spec.tables.fine();
    let specs = Specs::new(spec.splitter(), fine.as_ref().map(Tables::splitter));
    let reading = Options::default().with_encoding(args.encoding.encoding).with_paragraphs(spec.paragraphs);
    let chunking = Chunking {
        builder: builder.size(args.size()?).specs(specs),
        reading: reading.with_format(markup),
        field: args.markup.field(),
        spec: &args.spec.spec,
        format: args.format,
        is_eager: args.eager,
    };
    let mut result = Ok(());
    for path in corpus::inputs(&args.paths, args.glob.as_ref()) {
        match path.and_then(|path| chunking.print(&path)) {
            Ok(()) => {}
            Err(error) if error.ends_the_run() => return Err(error),
            Err(error) => {
                report::error(&error);
                result = Err(Error::Reported);
            }
        }
    }
    result
}

impl Args {
    fn size(&self) -> Result<Size<'static>> {
        let Some(path) = &self.tokenizer else { return Ok(self.unit.clone()) };
        cfg_select! {
            feature = "tokenizer" => {
                let json = crate::input::read(path, None, crate::input::TEXT_LIMIT)?;
                Size::tokenizer(&json).map_err(|cause| Error::at(path, cause))
            }
            _ => Err(Error::at(path, "this seams was built without the feature `tokenizer`")),
        }
    }
}
