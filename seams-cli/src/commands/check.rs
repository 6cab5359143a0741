//! `seams check`: proves a spec, and reports on the proof.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::builder::PossibleValuesParser;
use seams_batch::Selection;
use seams_text::{Layout, Options};
use seams_tools::Faults;
use seams_tools::check::{self, Check};
use seams_tools::score::Gold;
use seams_tools::wording::counted;

use crate::error::{Error, Result};
use crate::input;
use crate::options::{EncodingOption, FolderOptions, MarkupOptions, paragraphs_parser};
use crate::report;

/// Each file of gold is held whole.
const TEXT_LIMIT: usize = 512 << 20;

/// Prove that a spec decides every seam exactly once, and keeps its laws and examples
#[derive(clap::Args)]
#[command(mut_arg("glob", |it| it.requires("corpus")), mut_arg("exclude", |it| it.requires("corpus")))]
#[command(after_help = "Examples:
  seams check mine.toml
  seams check mine.toml --base old.toml --gold gold.txt --format markdown
  seams check english --format html --corpus novels/ > english.html")]
pub(crate) struct Args {
    /// The rules: a name from `seams specs`, or a spec file
    #[arg(value_name = "SPEC")]
    spec: PathBuf,

    /// The form of the report
    #[arg(long, default_value = "text")]
    format: Format,

    /// Exit with 1 on a warning too
    #[arg(long)]
    deny_warnings: bool,

    /// Lead with what changed from this earlier spec
    #[arg(long, value_name = "OLD")]
    base: Option<PathBuf>,

    /// Score both specs on this gold, which is read as `seams score` reads it; may be repeated
    #[arg(long, value_name = "PATH", requires = "base")]
    gold: Vec<PathBuf>,

    /// What to put between sentences of the gold that have a line each; give '' for Chinese or Japanese
    #[arg(long, value_name = "TEXT", default_value = " ", requires = "gold")]
    separator: String,

    /// Print the tables of one stage in place of the report
    #[arg(long, value_name = "STAGE", value_parser = PossibleValuesParser::new(Check::stages()))]
    #[arg(conflicts_with_all = ["format", "corpus", "base", "deny_warnings"])]
    dump: Option<String>,

    /// Count how often each rule fires in the files under this folder, or in this file
    #[arg(long, value_name = "DIR")]
    corpus: Option<PathBuf>,

    #[command(flatten)]
    folders: FolderOptions,

    /// What ends a paragraph in the corpus
    #[arg(long, value_name = "END", default_value = "auto", value_parser = paragraphs_parser())]
    paragraphs: Layout,

    #[command(flatten)]
    encoding: EncodingOption,

    #[command(flatten)]
    markup: MarkupOptions,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// Each proof and its result
    Text,
    /// Everything, for programs
    Json,
    /// The proofs, a state diagram and the matrix, for a job summary
    Markdown,
    /// The faults, for code scanning
    Sarif,
    /// One page with the matrix, its heat and its holes
    Html,
}

impl From<Format> for check::Format {
    fn from(format: Format) -> Self {
        match format {
            Format::Text => Self::Text,
            Format::Json => Self::Json,
            Format::Markdown => Self::Markdown,
            Format::Sarif => Self::Sarif,
            Format::Html => Self::Html,
        }
    }
}

pub(crate) fn run(args: Args) -> Result<()> {
    let check = Check::load(&args.spec);
    for faults in check.warnings().into_iter().chain(check.faults()) {
        report::note(format_args!("{}\n", diagnostics(faults)));
    }
    if let Some(stage) = &args.dump {
        return report::print(check.dump(stage).ok_or(Error::Reported)?);
    }
    let mut check = if args.format == Format::Text { check } else { check.with_matrix() }.with_upgrade();
    if let Some(base) = &args.base {
        check = check.with_base(base)?;
    }
    if let Some(corpus) = args.corpus.as_ref().filter(|_| check.faults().is_none() || args.base.is_some()) {
        count(&mut check, corpus, &args)?;
    }
    if !args.gold.is_empty() {
        check.score(&golds(&args)?)?;
    }
    let report = check.report();
    let denied = if args.deny_warnings { report.warning_count() } else { 0 };
    match report::print(report.render(args.format.into())) {
        // A reader that stops early must not turn a failed proof into a success.
        Ok(()) | Err(Error::ClosedPipe) if !report.is_clean() => Err(Error::Reported),
        Ok(()) | Err(Error::ClosedPipe) if denied > 0 => {
            Err(Error::fault(format_args!("--deny-warnings refuses {}", counted(denied, "warning"))))
        }
        printed => printed,
    }
}

fn golds(args: &Args) -> Result<Vec<(String, Gold)>> {
    let files =
        Selection { also: vec!["conllu", "json"], ..Selection::default() }.list(&args.gold, &report::event);
    let each = files.files.into_iter().map(|file| {
        let path = file?.path;
        let text = input::read(&path, args.encoding.encoding, TEXT_LIMIT)?;
        let gold = Gold::read(&text.into_string(), None, &args.separator);
        Ok((report::name(&path), gold.map_err(|error| Error::at(&path, error))?))
    });
    each.collect()
}

fn count(check: &mut Check, corpus: &Path, args: &Args) -> Result<()> {
    let options = Options::default().with_encoding(args.encoding.encoding).with_paragraphs(args.paragraphs);
    let settings = args.markup.settings(options)?;
    input::each_view(&[corpus.into()], &args.folders.selection(&settings), &settings, |file| {
        match file {
            Ok((_, view)) => check.count(&view.name, view.text.as_bytes(), view.layout),
            Err(error) => {
                report::error(&error);
                check.count_unread();
            }
        }
        Ok(())
    })
}

fn diagnostics(faults: &Faults) -> String {
    let wants_colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    if wants_colour && io::stderr().is_terminal() { faults.styled() } else { faults.to_string() }
}
