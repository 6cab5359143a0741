//! Reads texts for the tools that study specs, and shows what is noticed in them.

use std::path::{Path, PathBuf};

use seams_batch::{Selection, Settings, Summary, View};
use seams_text::{Decoded, Encoding, Format, Options};

use crate::error::{Error, Result};
use crate::report;

/// Every character of a file. More than `limit` bytes of text is a fault.
pub(crate) fn read(path: &Path, encoding: Option<&'static Encoding>, limit: usize) -> Result<Decoded> {
    let input = seams_batch::open(path, Options::default().with_encoding(encoding).with_format(Format::Text));
    let decoded = input.and_then(|input| input.decode(limit)).map_err(|cause| Error::at(path, cause))?;
    decoded.notices.iter().for_each(|notice| report::warning(path, notice));
    Ok(decoded)
}

/// Gives `take` what a spec reads of each file that `paths` stand for, until it fails.
pub(crate) fn each_view(
    paths: &[PathBuf],
    selection: &Selection,
    settings: &Settings<'_>,
    mut take: impl FnMut(Result<(&Path, View)>) -> Result<()>,
) -> Result<()> {
    let (listing, mut summary) = (selection.list(paths, &report::event), Summary::default());
    summary.passed_over = listing.passed_over;
    for file in listing.files {
        match file.and_then(|it| {
            Ok((seams_batch::read_view(&it, settings, &mut summary.passed_over, &report::event)?, it))
        }) {
            Ok((Some(view), file)) => take(Ok((&file.path, view)))?,
            Ok((None, _)) => {}
            Err(error) => take(Err(error.into()))?,
        }
    }
    report::summary(&summary);
    Ok(())
}
