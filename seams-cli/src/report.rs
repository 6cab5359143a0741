//! Talks to the user: results on stdout, all else on stderr. Unlike `println!`, it never panics.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use same_file::Handle;

use crate::error::{Error, Result};
pub(crate) use crate::shown::name;

/// The progress bar, which must make way for each line on stderr.
static BAR: OnceLock<ProgressBar> = OnceLock::new();

/// Writes a result to standard output, as it is.
pub(crate) fn print(result: impl AsRef<[u8]>) -> Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(result.as_ref()).and_then(|()| stdout.flush()).map_err(Error::stdout)
}

/// A test for whether a path names the regular file to which standard output has been sent.
pub(crate) fn stdout_test() -> impl Fn(&Path) -> bool {
    let stdout = Handle::stdout().ok().filter(|it| it.as_file().metadata().is_ok_and(|it| it.is_file()));
    // Merely opening a pipe would wait for a writer.
    move |path| stdout.is_some() && path.is_file() && Handle::from_path(path).ok() == stdout
}

/// Writes a line to standard error.
pub(crate) fn note(line: impl Display) {
    // There is nowhere to report a failure to report.
    let write = || drop(io::stderr().write_all(format!("{line}\n").as_bytes()));
    match BAR.get() {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}

/// Tells of something doubtful in the file at `path`.
pub(crate) fn warning(path: &Path, message: impl Display) {
    note(format_args!("warning: {}: {message}", name(path)));
}

pub(crate) fn error(error: &Error) {
    if let Error::Spec(faults) = error {
        note(faults.to_string().trim_end());
    } else if let Some(message) = error.message() {
        note(format_args!("error: {message}"));
    }
}

/// A progress bar, shown until it is dropped, and only on a terminal.
pub(crate) struct Progress(&'static ProgressBar);

impl Progress {
    pub(crate) fn start(total_bytes: u64) -> Self {
        let template = "{wide_bar} {percent:>3}%  {decimal_bytes_per_sec}  {eta} left";
        let style = ProgressStyle::with_template(template).expect("the template is well formed");
        let bar = BAR.get_or_init(|| ProgressBar::new(total_bytes).with_style(style));
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(200));
        }
        Self(bar)
    }

    pub(crate) fn advance(&self, bytes: u64) {
        self.0.inc(bytes);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
