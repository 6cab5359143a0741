//! The documents that the server offers.

use std::path::{Path, PathBuf};

use seams_text::{Encoding, Format, Input, Options};

use super::roots::Roots;
use crate::error::{Error, Result};
use crate::options::LoadedSpec;
use crate::quote::Source;

/// The documents on offer, and how to read them.
pub(crate) struct Library {
    pub(crate) roots: Roots,
    pub(crate) spec: LoadedSpec,
    pub(crate) spec_name: PathBuf,
    pub(crate) encoding: Option<&'static Encoding>,
    pub(crate) max_bytes: usize,
}

impl Library {
    /// The path and size of each file whose path holds some text, in any case.
    pub(super) fn files(&self, contains: Option<String>) -> impl Iterator<Item = (String, u64)> {
        let contains = contains.unwrap_or_default().to_lowercase();
        self.roots.files().filter(move |(path, _)| path.to_lowercase().contains(&contains))
    }

    /// The file as it is now: nothing is kept between calls.
    pub(super) fn source(&self, path: &Path, format: Format) -> Result<Source> {
        let fault = |cause| Error::at(path, cause);
        let file = self.roots.open_file(path).map_err(fault)?;
        let version =
            || file.metadata().map(|metadata| (metadata.len(), metadata.modified().ok())).map_err(fault);
        let before @ (size, _) = version()?;
        if size > self.max_bytes as u64 {
            return Err(Error::at(
                path,
                format!("the file is larger than the limit of {} MiB", self.max_bytes >> 20),
            ));
        }
        let options = Options::default()
            .with_encoding(self.encoding)
            .with_paragraphs(self.spec.paragraphs)
            .with_format(Source::format(format, path));
        let input = Input::file(&file, size, options).map_err(|cause| Error::at(path, cause))?;
        let source = Source::read(input, options, self.max_bytes, &self.spec_name)
            .map_err(|cause| Error::at(path, cause))?;
        if version()? != before {
            return Err(Error::at(path, "the file changed while it was read: ask again"));
        }
        Ok(source)
    }
}
