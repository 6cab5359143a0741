//! `seams score`: measures a spec against the user's own gold sentences.

use std::path::{Path, PathBuf};

use seams_batch::Selection;
use seams_tools::score::{Gold, GoldFormat, Scorer};

use crate::error::{Error, Result};
use crate::input;
use crate::options::{DataFormat, EncodingOption, load_spec, spec_for};
use crate::report;

/// Each file is held whole, with its seams.
const TEXT_LIMIT: usize = 512 << 20;

/// Give precision, recall and F1 against gold sentences, and the rule behind each error
#[derive(clap::Args)]
#[command(after_help = "Examples:
  seams score --spec english-fine en_ewt-ud-dev.conllu
  seams score --spec mine.toml --min-f1 98 gold/")]
pub(crate) struct Args {
    /// The rules: `auto` or `auto-fine` for those of the gold's language, a name from `seams specs`, or a spec file
    #[arg(long, value_name = "NAME|FILE", default_value = "auto")]
    spec: PathBuf,

    /// Files or folders of gold; - is standard input
    #[arg(value_name = "GOLD", required = true)]
    gold: Vec<PathBuf>,

    /// How the gold is written [default: by its first lines]
    #[arg(long = "as", value_name = "FORMAT")]
    gold_format: Option<Written>,

    /// What to put between sentences that have a line each; give '' for Chinese or Japanese
    #[arg(long, value_name = "TEXT", default_value = " ")]
    separator: String,

    /// Exit with 1 if F1 is under this percentage
    #[arg(long, value_name = "PERCENT", value_parser = percentage)]
    min_f1: Option<f64>,

    /// How many errors of each rule to show
    #[arg(long, value_name = "N", default_value_t = 3)]
    show: usize,

    /// The form of the answer; JSON has every error
    #[arg(long, default_value = "text")]
    format: DataFormat,

    #[command(flatten)]
    encoding: EncodingOption,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Written {
    /// A sentence a line, and a blank line between paragraphs
    Lines,
    /// A treebank of Universal Dependencies
    Conllu,
    /// An object a line, with a `text` and the byte offsets of its sentences' `ends`
    Jsonl,
}

fn percentage(number: &str) -> Result<f64, &'static str> {
    match number.parse() {
        Ok(share) if share > 0.0 && share <= 1.0 => {
            Err("this looks like a fraction; give a percentage, such as 97.5")
        }
        Ok(percent) if (0.0..=100.0).contains(&percent) => Ok(percent),
        _ => Err("give a number from 0 to 100"),
    }
}

pub(crate) fn run(args: Args) -> Result<()> {
    let files = Selection { also: vec!["conllu", "json"], ..Selection::default() }
        .list(&args.gold, &report::event)
        .files;
    let mut golds = files
        .into_iter()
        .map(|file| file.map_err(Error::from).and_then(|it| Ok((read(&it.path, &args)?, it.path))));
    let (first, path) = golds.next().ok_or_else(|| Error::fault("there is no gold to score"))??;
    let spec = load_spec(spec_for(&args.spec, &first.sample()))?;
    let mut scorer = Scorer::new(&spec)?;
    for gold in [Ok((first, path))].into_iter().chain(golds) {
        let (gold, path) = gold?;
        let figures = scorer.add(&report::name(&path), &gold);
        if figures.right + figures.missed == 0 {
            report::warning(&path, "no sentence ends inside a paragraph, and only those that do are scored");
        }
    }
    let score = scorer.finish();
    let printed = report::print(match args.format {
        DataFormat::Text => score.to_text(args.show),
        DataFormat::Json => score.to_json(),
    });
    // A closed pipe must not turn a failed check into a success.
    match args.min_f1.filter(|&least| score.total.f1 < least) {
        Some(least) => Err(Error::fault(format_args!("F1 is {:.3}, which is under {least}", score.total.f1))),
        None => printed,
    }
}

fn read(path: &Path, args: &Args) -> Result<Gold> {
    let format = args.gold_format.map(|written| match written {
        Written::Lines => GoldFormat::Lines,
        Written::Conllu => GoldFormat::Conllu,
        Written::Jsonl => GoldFormat::Jsonl,
    });
    let text = input::read(path, args.encoding.encoding, TEXT_LIMIT)?;
    Gold::read(&text.into_string(), format, &args.separator).map_err(|error| Error::at(path, error))
}
