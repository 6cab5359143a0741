//! `seams generate`: writes a crate for a spec, or checks that one is up to date.

use std::path::PathBuf;

use seams_codegen::Compiled;
use seams_codegen::generate::{self, Folder, FolderError, Manifest};
use seams_spec::Analysis;
use seams_tools::wording;

use crate::error::{Error, Result};
use crate::report;

/// Write a Rust crate that splits by a spec, and depends only on seams-runtime
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    seams generate legal.toml --out seams-legal\n  \
    seams generate legal.toml --out seams-legal --check")]
pub(crate) struct Args {
    /// The rules: a name from `seams specs`, or a spec file
    spec: PathBuf,

    /// The crate's folder. Only files that were generated are ever replaced
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// Depend on the seams-runtime in this folder, not on the published one
    #[arg(long, value_name = "DIR")]
    runtime_path: Option<PathBuf>,

    /// Write nothing, and exit with 1 if the crate is not what would be written
    #[arg(long)]
    check: bool,

    /// The crate's name [default: seams- and the spec's name]
    #[arg(long, value_parser = generate::crate_name)]
    name: Option<String>,

    /// The crate's version
    #[arg(long, value_name = "VERSION", default_value = "0.1.0")]
    crate_version: semver::Version,

    /// The crate's licence, as an SPDX expression
    #[arg(long, value_name = "SPDX")]
    license: Option<String>,
}

pub(crate) fn run(args: Args) -> Result<()> {
    // A crate is made to be relied on, so it must keep even the promises that loading only warns of.
    let analysis = Analysis::load(&args.spec).strictly();
    let (doubts, spec) = (analysis.doubts(), analysis.into_spec()?);
    if !doubts.list.is_empty() {
        report::note(format_args!("{doubts}\n"));
    }
    let compiled = Compiled::new(&spec)?;
    let manifest = Manifest {
        name: args.name.unwrap_or_else(|| generate::default_crate_name(&args.spec)),
        version: args.crate_version.to_string(),
        license: args.license,
        runtime_path: args.runtime_path.map(|path| generate::runtime_path(&path, &args.out)).transpose()?,
    };
    let files = generate::files(&spec, &compiled, &manifest)
        .map_err(|limit| Error::at(&args.spec, format_args!("too large to derive tests from: {limit}")))?;
    let folder = Folder::compare(&args.out, files)?;
    let (name, out) = (&manifest.name, report::name(&args.out));
    if folder.stale().is_empty() {
        report::note(format_args!("`{name}` in {out} is up to date"));
    } else if args.check {
        return Err(staleness(&folder));
    } else {
        folder.write()?;
        report::note(format_args!(
            "wrote {} of `{name}` in {out}",
            wording::counted(folder.stale().len(), "file")
        ));
    }
    Ok(())
}

fn staleness(folder: &Folder) -> Error {
    let lines = folder.stale().iter().map(|file| {
        format!("  {} {}\n", report::name(&file.path), if file.is_missing { "is missing" } else { "differs" })
    });
    let lines: String = lines.collect();
    Error::fault(format_args!(
        "the crate is stale\n{lines}run the same command without --check to refresh it"
    ))
}

impl From<FolderError> for Error {
    fn from(error: FolderError) -> Self {
        Self::at(&error.path, error.cause)
    }
}
