//! `seams completions`: prints a shell's completion script.

use clap::CommandFactory;
use clap_complete::Shell;

use crate::error::Result;
use crate::{Cli, report};

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(seams completions bash)")]
pub(crate) struct Args {
    /// The shell that will read the script
    shell: Shell,
}

pub(crate) fn run(args: Args) -> Result<()> {
    // The generator panics when a write fails, so it is given memory to write to.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "seams", &mut script);
    report::print(script)
}
