//! Talks to the user: results on stdout, all else on stderr. Unlike `println!`, it never panics.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use crate::error::{Error, Result};

/// Writes a result to standard output, as it is.
pub(crate) fn print(result: impl AsRef<[u8]>) -> Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(result.as_ref()).and_then(|()| stdout.flush()).map_err(Error::stdout)
}

/// Writes a line to standard error.
pub(crate) fn note(line: impl Display) {
    // There is nowhere to report a failure to report.
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

/// Tells of something doubtful in the file at `path`.
pub(crate) fn warning(path: &Path, message: impl Display) {
    note(format_args!("warning: {}: {message}", name(path)));
}

pub(crate) fn error(error: &Error) {
    if let Some(message) = error.message() {
        note(format_args!("error: {message}"));
    }
}

/// A path as a message shows it: quoted and escaped if it could garble a terminal.
pub(crate) fn name(path: &Path) -> String {
    match path.to_str() {
        Some("-") => "standard input".to_owned(),
        Some(plain) if !plain.is_empty() && !plain.contains(char::is_control) => plain.to_owned(),
        _ => format!("{path:?}"),
    }
}
