//! Why a call, or the server, has failed.

use std::fmt::{self, Display};
use std::path::Path;

use seams_text::shown_path;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call, or the server, has failed, in words for whoever asked.
#[derive(Clone, Debug)]
pub struct Error(String);

impl Error {
    pub(crate) fn new(message: impl Display) -> Self {
        Self(message.to_string())
    }

    pub(crate) fn at(path: &Path, cause: impl Display) -> Self {
        Self(format!("{}: {cause}", shown_path(path)))
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}
