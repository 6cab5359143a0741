//! Reads a folder of UTF-8 texts.

use std::path::Path;
use std::{fs, io, process};

/// The stem and the text of each file, or of each with this `extension`, in the order of their names.
pub(crate) fn texts(
    folder: &Path,
    extension: Option<&str>,
) -> impl Iterator<Item = (String, String)> + use<> {
    let entries = fs::read_dir(folder).and_then(|entries| entries.map(|it| Ok(it?.path())).collect());
    let mut paths: Vec<_> = or_exit(entries, folder);
    paths.retain(|path| extension.is_none_or(|wanted| path.extension().is_some_and(|it| it == wanted)));
    paths.sort();
    paths.into_iter().map(|path| {
        (
            path.file_stem().unwrap_or_default().to_string_lossy().into(),
            or_exit(fs::read_to_string(&path), &path),
        )
    })
}

fn or_exit<T>(result: io::Result<T>, path: &Path) -> T {
    result.unwrap_or_else(|error| {
        eprintln!("error: {}: {error}; give the absolute path of a folder of UTF-8 texts", path.display());
        process::exit(2)
    })
}
