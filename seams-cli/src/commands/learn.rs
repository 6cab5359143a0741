//! `seams learn`: prints a layer of the abbreviations that raw text shows.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use seams::Spec;
use seams_text::Options;
use seams_tools::learn::{LearnError, Learner};
use seams_tools::wording::counted;

use crate::error::{Error, Result};
use crate::options::{
    DataFormat, EncodingOption, FolderOptions, MarkupOptions, SpecOptions, load_spec, spec_for,
};
use crate::{input, report};

/// Find abbreviations, titles and sentence starters in raw text, and print a layer of them
#[derive(clap::Args)]
#[command(after_help = "Example:\n  seams learn --spec english-fine judgments/ > mine.toml")]
pub(crate) struct Args {
    #[command(flatten)]
    options: SpecOptions,

    /// Files or folders of raw text; - is standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    #[command(flatten)]
    folders: FolderOptions,

    /// The form of the answer: the layer itself, or its entries as data
    #[arg(long, default_value = "text")]
    format: DataFormat,

    #[command(flatten)]
    encoding: EncodingOption,

    #[command(flatten)]
    markup: MarkupOptions,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let reading =
        Options::default().with_encoding(args.encoding.encoding).with_paragraphs(args.options.paragraphs);
    let settings = args.markup.settings(reading)?;
    let mut selection = args.folders.selection(&settings);
    selection.also.push("conllu");
    // The first text tells the language.
    let (base, mut learner) = (OnceCell::new(), None);
    input::each_view(&args.paths, &selection, &settings, |file| {
        let (path, view) = file?;
        let learner = match &mut learner {
            Some(learner) => learner,
            None => learner.insert(start(spec_for(&args.options.spec, &view.text), &base)?),
        };
        learner.add_file(&view.name, &view.text, view.layout).map_err(|error| Error::at(path, error))
    })?;
    let (learner, (extends, _)) =
        learner.zip(base.get()).ok_or_else(|| Error::fault("there is no text to learn from"))?;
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

/// A learner over the spec of this name or path, which `base` keeps.
fn start<'a>(name: &Path, base: &'a OnceCell<(String, Spec)>) -> Result<Learner<'a>> {
    let extends =
        name.to_str().ok_or_else(|| Error::at(name, "a layer can only name a path that is UTF-8"))?;
    let spec = load_spec(name)?;
    Learner::new(&base.get_or_init(|| (extends.to_owned(), spec)).1).map_err(|error| match error {
        LearnError::Spec(faults) => faults.into(),
        other => Error::at(name, other),
    })
}
