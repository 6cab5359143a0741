//! The documents that the server offers.

use std::path::Path;

use seams_quote::Source;
use seams_text::{Format, Input, LoadedRules, Options};

use crate::error::{Error, Result};
use crate::roots::Roots;

/// The documents on offer, and how to read them.
#[derive(Debug)]
pub struct Library {
    /// Where they are.
    pub roots: Roots,
    /// The spec.
    pub rules: LoadedRules,
    /// What they are opened with. A call may set the format.
    pub reading: Options,
    /// The most text that one may have.
    pub max_bytes: usize,
}

impl Library {
    /// The path and size of each file from `first` on that may be a document, and whose path holds some text, in any case.
    pub(crate) fn files(&self, contains: Option<String>, first: &str) -> impl Iterator<Item = (String, u64)> {
        let contains = contains.unwrap_or_default().to_lowercase();
        let is_wanted = move |path: &str| {
            path.to_lowercase().contains(&contains) && !seams_batch::is_listed(path.as_ref())
        };
        self.roots.files(first).filter(move |(path, _)| is_wanted(path))
    }

    /// The file as it is now: nothing is kept between calls.
    pub(crate) fn source(&self, path: &Path, format: Format) -> Result<Source<'_>> {
        self.read(path, format).map_err(|cause| Error::at(path, cause))
    }

    pub(crate) fn read(&self, path: &Path, format: Format) -> Result<Source<'_>, seams_text::Error> {
        let file = self.roots.open_file(path)?;
        if file.metadata()?.len() > self.max_bytes as u64 {
            return Err(seams_text::Error::too_long("the file", self.max_bytes));
        }
        let input = Input::handle(file, self.reading.with_format(format).for_file(path))?;
        Source::read(input, self.rules.rules(), self.max_bytes)
    }
}
