//! Brings the folder of a generated crate up to date, and harms nothing else in it.

use std::fs;
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};

use seams_tools::package;

use crate::error::{Error, Result};
use crate::report;

/// The files of a crate that are not as they should be.
pub(crate) struct Folder {
    stale: Vec<StaleFile>,
}

struct StaleFile {
    path: PathBuf,
    wanted: String,
    is_missing: bool,
}

impl Folder {
    /// Fails, before anything is written, if a file is in the way that was not generated.
    pub(crate) fn compare(
        out: &Path,
        files: impl IntoIterator<Item = (&'static str, String)>,
    ) -> Result<Self> {
        let mut stale = Vec::new();
        for (name, wanted) in files {
            let path = out.join(name);
            let found = read_generated(&path).map_err(|cause| Error::at(&path, cause))?;
            // Git may have changed the line ends on checkout.
            if found.as_ref().is_none_or(|found| found.lines().ne(wanted.lines())) {
                stale.push(StaleFile { path, wanted, is_missing: found.is_none() });
            }
        }
        Ok(Self { stale })
    }

    pub(crate) fn stale_count(&self) -> usize {
        self.stale.len()
    }

    pub(crate) fn staleness(&self) -> Error {
        let line = |file: &StaleFile| {
            format!(
                "  {} {}\n",
                report::name(&file.path),
                if file.is_missing { "is missing" } else { "differs" }
            )
        };
        let lines: String = self.stale.iter().map(line).collect();
        Error::fault(format_args!(
            "the crate is stale\n{lines}run the same command without --check to refresh it"
        ))
    }

    pub(crate) fn write(&self) -> Result<()> {
        let write = |StaleFile { path, wanted, .. }: &_| {
            replace(path, wanted).map_err(|cause| Error::at(path, cause))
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
    match contents.filter(|contents| package::is_generated(contents)) {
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
pub(crate) fn runtime_path(runtime: &Path, out: &Path) -> Result<String> {
    let manifest = runtime.join("Cargo.toml");
    let text = fs::read_to_string(&manifest).map_err(|cause| Error::at(&manifest, cause))?;
    if !text.lines().any(|line| line.trim() == r#"name = "seams-runtime""#) {
        return Err(Error::at(runtime, "this is not the folder of the crate seams-runtime"));
    }
    let path = if runtime.is_absolute() {
        runtime.to_owned()
    } else {
        let [to, from] = [runtime, out].map(|path| real_path(path).map_err(|cause| Error::at(path, cause)));
        let to = to?;
        pathdiff::diff_paths(&to, from?).unwrap_or(to)
    };
    let path =
        path.to_str().ok_or_else(|| Error::at(runtime, "a manifest can only hold a path that is UTF-8"))?;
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
