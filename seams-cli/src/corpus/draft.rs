//! Writes a file under another name, so that it appears whole or not at all.

use std::fs::{self, File};
use std::hash::Hasher;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process;

use twox_hash::XxHash3_64;

use crate::error::{Error, Result};

/// The start of the name of each file that a run keeps for itself.
const PRIVATE_PREFIX: &str = ".seams_";

/// Whether `path` is named as a draft or a log.
pub(super) fn is_private(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(PRIVATE_PREFIX.as_bytes()))
}

/// A file in the making, which is removed unless it is published.
pub(super) struct Draft<'a> {
    target: &'a Path,
    path: PathBuf,
    file: File,
    hasher: XxHash3_64,
}

impl<'a> Draft<'a> {
    pub(super) fn create(target: &'a Path) -> Result<Self> {
        Self::at(Self::discard(target), target)
    }

    /// For a target outside the locked folder, which other runs may be writing at the same time.
    pub(super) fn create_unshared(target: &'a Path) -> Result<Self> {
        Self::at(Self::discard(&target.with_file_name(process::id().to_string())), target)
    }

    fn at(path: PathBuf, target: &'a Path) -> Result<Self> {
        let file = File::create_new(&path).map_err(|cause| Error::writing(target, cause))?;
        Ok(Self { target, path, file, hasher: XxHash3_64::new() })
    }

    /// Removes any draft of `target` that a killed run has left, and returns its path. That is the
    /// same in every run, and short however long the target's name is.
    pub(super) fn discard(target: &Path) -> PathBuf {
        let name = XxHash3_64::oneshot(target.file_name().unwrap_or_default().as_encoded_bytes());
        let path = target.with_file_name(format!("{PRIVATE_PREFIX}{name:016x}.part"));
        let _ = fs::remove_file(&path);
        path
    }

    pub(super) fn append(&mut self, bytes: &[u8]) -> Result<()> {
        self.write_all(bytes).map_err(|cause| Error::writing(self.target, cause))
    }

    /// The hash of what has been written.
    pub(super) fn hash(&self) -> u64 {
        self.hasher.finish()
    }

    pub(super) fn publish(self) -> Result<()> {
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
