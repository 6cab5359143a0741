//! The `Cargo.toml` of a generated crate.

use std::fmt;
use std::path::Path;

use toml_writer::{ToTomlValue, TomlStringBuilder};

/// The toolchain's and the runtime's own, and a keyword of edition 2024 that `syn` lets pass.
const TAKEN: [&str; 7] = ["alloc", "core", "gen", "proc_macro", "seams_runtime", "std", "test"];

/// What is said of a crate that its spec does not say.
#[derive(Clone, Debug)]
pub struct Manifest {
    /// The package's name, from [`crate_name`].
    pub name: String,
    /// Its version.
    pub version: String,
    /// Its licence, as an SPDX expression.
    pub license: Option<String>,
    /// The folder of `seams-runtime` as seen from the crate, if it is not to come from the registry.
    pub runtime_path: Option<String>,
}

/// Checks that a package can be called `name`, and be used under it.
///
/// # Errors
/// Why it cannot.
pub fn crate_name(name: &str) -> Result<String, &'static str> {
    let is_plain = |char: char| char.is_ascii_lowercase() || char.is_ascii_digit() || "-_".contains(char);
    if !name.starts_with(|char: char| char.is_ascii_lowercase()) || !name.chars().all(is_plain) {
        return Err("use small letters from a to z, digits, `-` and `_`, starting with a letter");
    }
    let in_rust = name.replace('-', "_");
    if TAKEN.contains(&in_rust.as_str()) || syn::parse_str::<syn::Ident>(&in_rust).is_err() {
        return Err("Rust or the runtime has that name");
    }
    Ok(name.into())
}

/// `seams-legal` for `specs/Legal.toml`.
pub fn default_crate_name(spec: &Path) -> String {
    let stem = spec.file_stem().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let words = stem.split(|char: char| !char.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let words = words.collect::<Vec<_>>().join("-");
    let name = crate_name(&format!("seams-{words}")).ok().filter(|_| !words.is_empty());
    name.unwrap_or_else(|| "seams-generated".into())
}

fn toml_string(text: &str) -> String {
    TomlStringBuilder::new(text).as_basic().to_toml_value()
}

impl fmt::Display for Manifest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "[package]\nname = {}\nversion = {}",
            toml_string(&self.name),
            toml_string(&self.version)
        )?;
        writeln!(f, "description = \"A sentence splitter, compiled from a proved Seams spec\"")?;
        writeln!(f, "edition = \"2024\"\nrust-version = {}", toml_string(env!("CARGO_PKG_RUST_VERSION")))?;
        if let Some(license) = &self.license {
            writeln!(f, "license = {}", toml_string(license))?;
        }
        let path = self.runtime_path.as_ref().map(|path| format!(", path = {}", toml_string(path)));
        let (version, path) = (toml_string(env!("CARGO_PKG_VERSION")), path.unwrap_or_default());
        writeln!(f, "\n[dependencies]\nseams-runtime = {{ version = {version}{path} }}")
    }
}
