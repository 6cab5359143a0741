//! Reads the texts that are measured.

use std::path::PathBuf;
use std::{env, fs, process};

/// The stem and the text of each file in the folder that `variable` names.
pub fn read(variable: &str) -> Vec<(String, String)> {
    read_folder(variable).unwrap_or_else(|why| {
        eprintln!("error: {why}");
        process::exit(2)
    })
}

fn read_folder(variable: &str) -> Result<Vec<(String, String)>, String> {
    let folder = env::var(variable)
        .map_err(|_| format!("set {variable} to the absolute path of a folder of UTF-8 texts"))?;
    let entries = fs::read_dir(&folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let mut paths: Vec<_> =
        entries.map_err(|error| format!("{folder}: {error}"))?.iter().map(|it| it.path()).collect();
    paths.sort();
    let read = |path: &PathBuf| {
        let text = fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()))?;
        Ok((path.file_stem().unwrap_or_default().to_string_lossy().into_owned(), text))
    };
    paths.iter().map(read).collect()
}
