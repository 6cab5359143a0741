//! Brings the folder of a generated crate up to date, and harms nothing else in it.

use std::io::{self, Write};
use std::path::{self, Path, PathBuf};
use std::{error, fmt, fs};

use super::files::is_generated;

/// A path that could not be read or written, or that must not be.
#[derive(Debug)]
#[non_exhaustive]
pub struct FolderError {
    /// The path.
    pub path: PathBuf,
    /// What is wrong with it.
    pub cause: io::Error,
}

impl FolderError {
    fn at(path: &Path, cause: io::Error) -> Self {
        Self { path: path.into(), cause }
    }
}

impl fmt::Display for FolderError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {}", self.path, self.cause)
    }
}

impl error::Error for FolderError {}

/// The folder of a crate, compared with what it should hold.
#[derive(Debug)]
pub struct Folder {
    stale: Vec<StaleFile>,
}

/// A file that is not as it should be.
#[derive(Debug)]
pub struct StaleFile {
    /// Where it belongs.
    pub path: PathBuf,
    /// Whether it is not there at all.
    pub is_missing: bool,
    wanted: String,
}

impl Folder {
    /// Compares `out` with `files`, and writes nothing.
    ///
    /// # Errors
    /// If a file is in the way that was not generated.
    pub fn compare(
        out: &Path,
        files: impl IntoIterator<Item = (&'static str, String)>,
    ) -> Result<Self, FolderError> {
        let mut stale = Vec::new();
        for (name, wanted) in files {
            let path = out.join(name);
            let found = read_generated(&path).map_err(|cause| FolderError::at(&path, cause))?;
            // Git may have changed the line ends on checkout.
            if found.as_ref().is_none_or(|found| found.lines().ne(wanted.lines())) {
                stale.push(StaleFile { path, wanted, is_missing: found.is_none() });
            }
        }
        Ok(Self { stale })
    }

    /// The files that are missing or differ.
    pub fn stale(&self) -> &[StaleFile] {
        &self.stale
    }

    /// Writes those.
    ///
    /// # Errors
    /// If one cannot be written.
    pub fn write(&self) -> Result<(), FolderError> {
        let write = |StaleFile { path, wanted, .. }: &_| {
            replace(path, wanted).map_err(|cause| FolderError::at(path, cause))
        };
        self.stale.iter().try_for_each(write)
    }
}

/// `None` if nothing is there.
fn read_generated(path: &Path) -> io::Result<Option<String>> {
    let contents = match fs::symlink_metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        metadata => metadata?.is_file().then(|| fs::read(path)).transpose()?,
    };
    match contents.filter(|contents| is_generated(contents)) {
        Some(contents) => Ok(Some(String::from_utf8_lossy(&contents).into_owned())),
        None => Err(io::Error::other(
            "this was not generated, so it will not be replaced; move it, or give another --out",
        )),
    }
}

/// A file that was cut short would no longer look generated, so it is written beside its place.
fn replace(path: &Path, contents: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let draft = path.with_added_extension(format!("{}.tmp", std::process::id()));
    let mut file = fs::File::create_new(&draft)?;
    let written = file.write_all(contents.as_bytes()).and_then(|()| fs::rename(&draft, path));
    written.inspect_err(|_| drop(fs::remove_file(&draft)))
}

/// What the manifest in `out` must say to find `runtime`. A relative path stays relative.
///
/// # Errors
/// If `runtime` is not the folder of `seams-runtime`.
pub fn runtime_path(runtime: &Path, out: &Path) -> Result<String, FolderError> {
    let manifest = runtime.join("Cargo.toml");
    let text = fs::read_to_string(&manifest).map_err(|cause| FolderError::at(&manifest, cause))?;
    if !text.lines().any(|line| line.trim() == r#"name = "seams-runtime""#) {
        return Err(FolderError::at(
            runtime,
            io::Error::other("this is not the folder of the crate seams-runtime"),
        ));
    }
    let path = if runtime.is_absolute() {
        runtime.to_owned()
    } else {
        let [to, from] =
            [runtime, out].map(|path| real_path(path).map_err(|cause| FolderError::at(path, cause)));
        let to = to?;
        pathdiff::diff_paths(&to, from?).unwrap_or(to)
    };
    let path = path.to_str().ok_or_else(|| {
        FolderError::at(runtime, io::Error::other("a manifest can only hold a path that is UTF-8"))
    })?;
    Ok(path.replace(path::MAIN_SEPARATOR, "/"))
}

/// The absolute path, with no links or `..`, that `path` has or will have once it is made.
fn real_path(path: &Path) -> io::Result<PathBuf> {
    let mut real = PathBuf::new();
    for component in path::absolute(path)?.components() {
        match component {
            path::Component::ParentDir => drop(real.pop()),
            _ => real.push(component),
        }
        real = real.canonicalize().unwrap_or(real);
    }
    Ok(real)
}
