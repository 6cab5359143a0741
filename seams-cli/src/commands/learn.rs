//! `seams learn`: prints a layer of the abbreviations that raw text shows.

use std::path::PathBuf;

use seams_text::{Format, Options};
use seams_tools::learn::{LearnError, Learner};
use seams_tools::wording::counted;

use crate::corpus::inputs;
use crate::error::{Error, Result};
use crate::input::{self, TEXT_LIMIT};
use crate::options::{DataFormat, EncodingOption, MarkupOptions, SpecOptions, load_spec};
use crate::report;
use crate::walk::Pattern;

/// Find abbreviations, titles and sentence starters in raw text, and print a layer of them
#[derive(clap::Args)]
#[command(mut_arg("as", |arg| arg.help("What to read the input as [default: auto]")))]
#[command(after_help = "Example:\n  seams learn --spec english-fine judgments/ > mine.toml")]
pub(crate) struct Args {
    #[command(flatten)]
    options: SpecOptions,

    /// Files or folders of raw text; - is standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// Which files of a folder to take: a pattern for names or, with a slash, for paths from the folder
    #[arg(long, value_name = "PATTERN", value_parser = Pattern::parse)]
    glob: Option<Pattern>,

    /// The form of the answer: the layer itself, or its entries as data
    #[arg(long, default_value = "text")]
    format: DataFormat,

    #[command(flatten)]
    encoding: EncodingOption,

    #[command(flatten)]
    markup: MarkupOptions,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let base = &args.options.spec;
    let extends =
        base.to_str().ok_or_else(|| Error::at(base, "a layer can only name a path that is UTF-8"))?;
    let options =
        Options::default().with_encoding(args.encoding.encoding).with_paragraphs(args.options.paragraphs);
    let options = options.with_format(args.markup.format_or(Format::Auto)?);
    let spec = load_spec(base)?;
    let mut learner = Learner::new(&spec).map_err(|error| match error {
        LearnError::Spec(faults) => faults.into(),
        other => Error::at(base, other),
    })?;
    for path in inputs(&args.paths, args.glob.as_ref()) {
        let (name, text, layout) = input::as_split(&path?, options, args.markup.field(), TEXT_LIMIT)?;
        learner.add(&name, &String::from_utf8_lossy(&text), layout);
    }
    let layer = learner.finish(extends)?;
    report::print(match args.format {
        DataFormat::Text => layer.to_toml(),
        DataFormat::Json => layer.to_json(),
    })?;
    let mends: usize = layer.entries.iter().map(|entry| entry.mends).sum();
    report::note(format_args!(
        "listed {} of the {} read, which changes {}",
        layer.entries.len(),
        counted(layer.words, "word"),
        counted(mends, "seam")
    ));
    Ok(())
}
