//! Expands the paths on a command line to texts, passing over what runs have written.

use std::path::{Path, PathBuf};

use super::traces::Traces;
use crate::error::{Error, Result};
use crate::input::STDIN;
use crate::report;
use crate::walk::{Found, Pattern, Search};

/// The files that an argument stands for: itself or, for a folder, the texts under it.
pub(crate) fn texts(path: &Path, pattern: Option<&Pattern>) -> Vec<Result<PathBuf>> {
    if path == STDIN || !path.is_dir() {
        return vec![Ok(path.to_owned())];
    }
    let (search, mut traces) = (Search { pattern, takes_hidden: false }, Traces::default());
    let text = |found: Found| {
        let file = path.join(found.relative);
        match found.fault {
            Some(cause) => Some(Err(Error::at(&file, cause))),
            None => (!traces.includes(&file)).then_some(Ok(file)),
        }
    };
    match search.under(path).map(|found| found.into_iter().filter_map(text).collect::<Vec<_>>()) {
        Ok(texts) if texts.is_empty() => vec![Err(search.nothing_under(path))],
        Ok(texts) => texts,
        Err(error) => vec![Err(error)],
    }
}

/// The files that arguments stand for. The one that is being printed to is never read.
pub(crate) fn inputs(paths: &[PathBuf], pattern: Option<&Pattern>) -> Vec<Result<PathBuf>> {
    let is_stdout = report::stdout_test();
    let mut files = Vec::new();
    for path in paths {
        if path != STDIN && is_stdout(path) {
            files.push(Err(Error::at(path, "this input is also the output")));
        } else {
            let texts = texts(path, pattern).into_iter();
            files.extend(texts.filter(|text| !text.as_ref().is_ok_and(|it| it != path && is_stdout(it))));
        }
    }
    files
}
