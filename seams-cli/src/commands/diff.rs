//! `seams diff`: shows on what texts two specs differ, or proves that they never do.

use std::path::{Path, PathBuf};

use seams_text::{Layout, TEXT_LIMIT};
use seams_tools::diff::{Comparison, Diff};
use seams_tools::wording;

use crate::error::{Error, Result};
use crate::input;
use crate::options::{DataFormat, EncodingOption, load_spec, paragraphs_parser};
use crate::report;

/// Show each kind of text that two specs split differently, or prove that there is none
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    seams diff english mine.toml\n  \
    seams diff english mine.toml books/*.txt")]
pub(crate) struct Args {
    /// The spec to compare with: a name from `seams specs`, or a spec file
    old: PathBuf,

    /// The other spec
    new: PathBuf,

    /// Also show each place that changes in these files; - is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Exit with 1 unless it is proved that there is no difference
    #[arg(long)]
    check: bool,

    /// Show each kind that a changed word list makes, in place of its entries
    #[arg(long)]
    kinds: bool,

    /// The form of the answer
    #[arg(long, default_value = "text", conflicts_with = "files")]
    format: DataFormat,

    /// What ends a paragraph in the files
    #[arg(long, value_name = "END", default_value = "auto", value_parser = paragraphs_parser())]
    paragraphs: Layout,

    #[command(flatten)]
    encoding: EncodingOption,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let diff = Diff::new(load_spec(&args.old)?, load_spec(&args.new)?)?;
    let comparison = if args.kinds { diff.compare_by_kind() } else { diff.compare() };
    let comparison = comparison
        .map_err(|limit| Error::fault(format_args!("the specs are too large to compare: {limit}")))?;
    let shown = show(&args, &diff, &comparison);
    // A closed pipe must not turn a failed check into a success.
    if args.check && !comparison.equal && !matches!(shown, Err(Error::Fault(_))) {
        return Err(Error::Reported);
    }
    shown
}

fn show(args: &Args, diff: &Diff, comparison: &Comparison) -> Result<()> {
    if let DataFormat::Json = args.format {
        return report::print(comparison.to_json());
    }
    let (old, new) = (report::name(&args.old), report::name(&args.new));
    report::print(format!("--- {old}\n+++ {new}\n\n{}", comparison.to_text()))?;
    if args.files.is_empty() {
        return Ok(());
    }
    let (mut changes, mut files_read) = (0, 0);
    for path in &args.files {
        match input::read(path, args.encoding.encoding, TEXT_LIMIT) {
            Ok(text) => {
                changes += show_places(diff, args.paragraphs, path, text.text.as_bytes())?;
                files_read += 1;
            }
            Err(error) => report::error(&error),
        }
    }
    report::print(format!(
        "\n{} in {}.\n",
        wording::counted(changes, "change"),
        wording::counted(files_read, "file")
    ))?;
    if files_read == args.files.len() { Ok(()) } else { Err(Error::Reported) }
}

/// Gives the number of places.
fn show_places(diff: &Diff, paragraphs: Layout, path: &Path, text: &[u8]) -> Result<usize> {
    let (name, mut count) = (report::name(path), 0);
    diff.try_for_each_change(text, paragraphs, |change| {
        count += 1;
        report::print(format!("\n{}", change.to_text(&name)))
    })?;
    Ok(count)
}
