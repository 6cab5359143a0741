//! `seams check`: proves a spec, and reports on the proof.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use seams::Paragraphs;
use seams_codegen::Compiled;
use seams_spec::{Analysis, Faults};

use crate::check::{Corpus, Format, Report};
use crate::error::{Error, Result};
use crate::options::{EncodingOption, paragraphs_parser};
use crate::report;
use crate::walk::Pattern;

/// Prove that a spec decides every seam exactly once
#[derive(clap::Args)]
#[command(after_help = "Examples:
  seams check mine.toml
  seams check english --format html --corpus novels/ > english.html")]
pub(crate) struct Args {
    /// The rules: english, english-fine, classic, or a spec file
    #[arg(value_name = "SPEC")]
    spec: PathBuf,

    /// The form of the report
    #[arg(long, default_value = "text")]
    format: Format,

    /// Count how often each rule fires in the files under this folder, or in this file
    #[arg(long, value_name = "DIR")]
    corpus: Option<PathBuf>,

    /// Which files of the corpus to take: a pattern for names or, with a slash, for paths from DIR
    #[arg(long, value_name = "PATTERN", value_parser = Pattern::parse, requires = "corpus")]
    glob: Option<Pattern>,

    /// What ends a paragraph in the corpus
    #[arg(long, value_name = "END", default_value = "blank", value_parser = paragraphs_parser())]
    paragraphs: Paragraphs,

    #[command(flatten)]
    encoding: EncodingOption,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let mut analysis = Analysis::load(&args.spec);
    let compiled = analysis.clone().into_spec().and_then(|spec| Compiled::new(&spec));
    let compiled = compiled.map_err(|faults| analysis.faults = faults).ok();
    if compiled.is_none() {
        report::note(format_args!("{}\n", diagnostics(&analysis.faults)));
    }
    let (glob, encoding) = (args.glob.as_ref(), args.encoding.encoding);
    let corpus =
        args.corpus.as_deref().map(|root| Corpus { root, glob, encoding, paragraphs: args.paragraphs });
    let report = Report::new(&args.spec, &analysis, compiled.as_ref(), corpus, args.format);
    match report::print(args.format.write(&report)) {
        // A reader that stops early must not turn a failed proof into a success.
        Ok(()) | Err(Error::ClosedPipe) if !report.is_clean() => Err(Error::Reported),
        printed => printed,
    }
}

fn diagnostics(faults: &Faults) -> String {
    let wants_colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    if wants_colour && io::stderr().is_terminal() { faults.styled() } else { faults.to_string() }
}
