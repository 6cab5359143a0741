//! The one call that a build script needs.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fmt, fs, io};

use seams_spec::{Faults, Spec};

use crate::compiled::Compiled;
use crate::source;

/// Proves and compiles a spec, from a build script.
///
/// `spec` is the name of a built-in spec or the path of a file. The source goes to
/// `$OUT_DIR/<stem>.rs`, and Cargo is told to run the script again only if a file of the spec
/// changes.
///
/// ```no_run
/// // build.rs
/// fn main() -> Result<(), seams_codegen::BuildError> {
///     seams_codegen::build("legal.toml")
/// }
/// ```
///
/// The source defines `SPLITTER`, and needs `seams-runtime` among the crate's dependencies:
///
/// ```text
/// mod legal {
///     include!(concat!(env!("OUT_DIR"), "/legal.rs"));
/// }
/// let sentences = legal::SPLITTER.sentences(text);
/// ```
///
/// # Errors
/// If the spec has faults or the source cannot be written. Returned from `main`, the error fails
/// the build and shows the diagnostics.
pub fn build(spec: impl AsRef<Path>) -> Result<(), BuildError> {
    let out_dir = env::var_os("OUT_DIR").ok_or(BuildError::NoOutDir)?;
    let mut name = spec.as_ref().file_stem().unwrap_or_default().to_owned();
    name.push(".rs");
    let spec = Spec::load(spec).map_err(BuildError::Spec)?;
    // With no such line Cargo would rerun on any change in the package. It still sees the script's.
    println!("cargo::rerun-if-env-changed=OUT_DIR");
    spec.files().for_each(|file| println!("cargo::rerun-if-changed={}", file.display()));
    spec.warnings().to_string().lines().for_each(|line| println!("cargo::warning={line}"));
    let compiled = Compiled::new(&spec).map_err(BuildError::Spec)?;
    let (source, path) = (source::write(compiled.as_bytes()), Path::new(&out_dir).join(name));
    fs::write(&path, source).map_err(|error| BuildError::Write(path, error))
}

/// Why [`build`] failed.
#[non_exhaustive]
pub enum BuildError {
    /// The spec has faults.
    Spec(Faults),
    /// `OUT_DIR` is not set, so this is no build script.
    NoOutDir,
    /// The source could not be written to this path.
    Write(PathBuf, io::Error),
}

impl fmt::Display for BuildError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Spec(faults) => write!(f, "the spec has faults\n\n{faults}"),
            Self::NoOutDir => f.write_str("OUT_DIR is not set: call this from a build script"),
            Self::Write(path, error) => write!(f, "cannot write {}: {error}", path.display()),
        }
    }
}

/// The same as `Display`, since this is what a `main` that returns the error prints.
impl fmt::Debug for BuildError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Error for BuildError {}
