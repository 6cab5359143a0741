//! `seams specs`: lists the built-in specs, or prints one.

use seams_tools::specs;

use crate::error::{Error, Result};
use crate::options::DataFormat;
use crate::report;

/// List the built-in specs, or print one
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  seams specs\n  seams specs classic > mine.toml\n  seams specs english --public"
)]
pub(crate) struct Args {
    /// The spec to print, by its name or its language's code
    name: Option<String>,

    /// Print only the names that a layer over it may use
    #[arg(long, requires = "name")]
    public: bool,

    /// The form of the list
    #[arg(long, default_value = "text", conflicts_with = "name")]
    format: DataFormat,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let Some(name) = args.name else {
        return report::print(match args.format {
            DataFormat::Text => specs::to_text(&specs::all()),
            DataFormat::Json => specs::to_json(&specs::all()),
        });
    };
    let spec = specs::find(&name).ok_or_else(|| {
        let names: Vec<&str> = specs::all().iter().map(|spec| spec.name).collect();
        Error::fault(format_args!("no built-in spec is called {name:?}; there are {}", names.join(", ")))
    })?;
    if args.public { report::print(spec.public_names()?) } else { report::print(spec.text) }
}
