//! Writes a file under another name, so that it appears whole or not at all.

use std::fs::{self, File};
use std::hash::Hasher;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process;

use twox_hash::XxHash3_64;

use super::access::restrict;
use crate::error::Error;

/// The start of the name of each file that a run keeps for itself.
const PRIVATE_PREFIX: &str = ".seams_";

/// Whether `path` is named as a draft or a log.
pub(crate) fn is_private(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(PRIVATE_PREFIX.as_bytes()))
}

/// A file in the making, which is removed unless it is published.
pub(crate) struct Draft<'a> {
    target: &'a Path,
    path: PathBuf,
    file: File,
    hasher: XxHash3_64,
}

impl<'a> Draft<'a> {
    /// It is no more open than what it replaces, or than any `source`.
    pub(crate) fn create(target: &'a Path, source: Option<&Path>) -> Result<Self, Error> {
        Self::at(Self::discard(target), target, source)
    }

    /// For a target outside the locked folder, which other runs may be writing at the same time.
    pub(crate) fn create_unshared(target: &'a Path) -> Result<Self, Error> {
        Self::at(Self::discard(&target.with_file_name(process::id().to_string())), target, None)
    }

    fn at(path: PathBuf, target: &'a Path, source: Option<&Path>) -> Result<Self, Error> {
        let unwritable = |cause| Error::writing(target, cause);
        let draft = Self {
            target,
            file: File::create_new(&path).map_err(unwritable)?,
            path,
            hasher: XxHash3_64::new(),
        };
        restrict(&draft.file, &[target, source.unwrap_or(target)]).map_err(unwritable)?;
        Ok(draft)
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Removes any draft of `target` that a killed run has left, and returns its path. That is the
    /// same in every run, and short however long the target's name is.
    pub(crate) fn discard(target: &Path) -> PathBuf {
        let name = XxHash3_64::oneshot(target.file_name().unwrap_or_default().as_encoded_bytes());
        let path = target.with_file_name(format!("{PRIVATE_PREFIX}{name:016x}.part"));
        let _ = fs::remove_file(&path);
        path
    }

    pub(crate) fn append(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.write_all(bytes).map_err(|cause| Error::writing(self.target, cause))
    }

    /// The hash of what has been written.
    pub(crate) fn hash(&self) -> u64 {
        self.hasher.finish()
    }

    pub(crate) fn publish(self) -> Result<(), Error> {
        fs::rename(&self.path, self.target).map_err(|cause| Error::writing(self.target, cause))
    }
}

impl Write for Draft<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).inspect(|&count| self.hasher.write(&bytes[..count]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Drop for Draft<'_> {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
