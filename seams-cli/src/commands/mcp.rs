//! `seams mcp`: serves exact quotes to agents.

use std::path::PathBuf;

use seams_mcp::{Library, Roots};

use crate::error::{Error, Result};
use crate::options::{EncodingOption, SpecOptions};

/// Serve exact quotes to an agent, by the Model Context Protocol on standard input and output
#[derive(clap::Args)]
#[command(after_help = "Example:\n  seams mcp --root ~/books --root ~/papers")]
pub(crate) struct Args {
    /// A folder whose files may be read; give it again for more
    #[arg(long = "root", value_name = "DIR", required = true)]
    roots: Vec<PathBuf>,

    /// The most text that a document may have, in MiB
    #[arg(long, value_name = "MIB", default_value_t = 256, value_parser = clap::value_parser!(u16).range(1..=4095))]
    max_size: u16,

    #[command(flatten)]
    spec: SpecOptions,

    #[command(flatten)]
    encoding: EncodingOption,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let (roots, rules) = (Roots::open(&args.roots).map_err(Error::fault)?, args.spec.load()?);
    let (reading, max_bytes) = (args.spec.reading(&rules, args.encoding), usize::from(args.max_size) << 20);
    seams_mcp::serve(Library { roots, rules, reading, max_bytes }).map_err(Error::fault)
}
