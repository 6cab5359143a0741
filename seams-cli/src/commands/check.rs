//! `seams check`: proves a spec, and reports on the proof.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use seams_codegen::Compiled;
use seams_spec::{Analysis, Faults};

use crate::check::{Format, Report};
use crate::error::{Error, Result};
use crate::report;

/// Prove that a spec decides every seam exactly once
#[derive(clap::Args)]
#[command(after_help = "Example:\n  seams check mine.toml")]
pub(crate) struct Args {
    /// The rules: english, english-fine, classic, or a spec file
    #[arg(value_name = "SPEC")]
    spec: PathBuf,

    /// The form of the report
    #[arg(long, default_value = "text")]
    format: Format,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let mut analysis = Analysis::load(&args.spec);
    let compiled = analysis.clone().into_spec().and_then(|spec| Compiled::new(&spec));
    let compiled = compiled.map_err(|faults| analysis.faults = faults).ok();
    if compiled.is_none() {
        report::note(format_args!("{}\n", diagnostics(&analysis.faults)));
    }
    let printed = report::print(args.format.write(&Report::new(&args.spec, &analysis, compiled.as_ref())));
    match printed {
        // A reader that stops early must not turn a failed proof into a success.
        Ok(()) | Err(Error::ClosedPipe) if compiled.is_none() => Err(Error::Reported),
        printed => printed,
    }
}

fn diagnostics(faults: &Faults) -> String {
    let wants_colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    if wants_colour && io::stderr().is_terminal() { faults.styled() } else { faults.to_string() }
}
