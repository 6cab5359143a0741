//! Opens one input.

use std::path::{Path, PathBuf};

use same_file::Handle;
use seams_text::{Error, Input, Options};

use super::passed::{Reason, is_called_text, is_listed};

/// The path that stands for standard input.
pub const STDIN: &str = "-";

/// Opens the file at `path`, or standard input.
///
/// # Errors
///
/// If it cannot be read, or is not text.
pub fn open(path: &Path, options: Options) -> Result<Input<'static>, Error> {
    if path == STDIN {
        Input::handle(Handle::stdin()?.as_file().try_clone()?, options)
    } else {
        Input::open(path, options)
    }
}

/// An input that was named, or found in a folder.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct File {
    /// Where it is.
    pub path: PathBuf,
    /// If it was found, its path from the folder.
    pub(crate) relative: Option<PathBuf>,
}

impl File {
    /// Why to pass it over in silence, if it has turned out to be data. One that is named, or that is called a text,
    /// is a fault.
    pub(crate) fn excuse(&self, error: &Error) -> Option<Reason> {
        match error {
            _ if self.relative.is_none() || is_called_text(&self.path) => None,
            Error::NotLines if is_listed(&self.path) => Some(Reason::listed(&self.path)),
            _ => error.is_binary().then_some(Reason::Binary),
        }
    }
}
