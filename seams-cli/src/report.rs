//! Talks to the user: results on stdout, all else on stderr. Unlike `println!`, it never panics.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use seams_batch::{Event, Summary};
pub(crate) use seams_text::shown_path as name;

use crate::error::{Error, Result};

/// The progress bar, which must make way for each line on stderr.
static BAR: OnceLock<ProgressBar> = OnceLock::new();

/// Writes a result to standard output, as it is.
pub(crate) fn print(result: impl AsRef<[u8]>) -> Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(result.as_ref()).and_then(|()| stdout.flush()).map_err(Error::stdout)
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

/// Tells of what a run has gone on past.
pub(crate) fn event(event: Event<'_>) {
    match event {
        Event::Warning(path, message) => warning(path, message),
        Event::Failure(error) => note(format_args!("error: {error}")),
        Event::Planned(bytes) => BAR.get().into_iter().for_each(|bar| bar.set_length(bytes)),
        Event::Advanced(bytes) => BAR.get().into_iter().for_each(|bar| bar.inc(bytes)),
    }
}

/// Tells what a run has passed over, and which languages it has found.
pub(crate) fn summary(summary: &Summary) {
    summary.notes().for_each(|line| note(format_args!("note: {line}")));
}

/// Fails if a file of the run has.
pub(crate) fn verdict(summary: &Summary) -> Result<()> {
    if summary.failures == 0 { Ok(()) } else { Err(Error::Reported) }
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
    pub(crate) fn start() -> Self {
        let template = "{wide_bar} {percent:>3}%  {decimal_bytes_per_sec}  {eta} left";
        let style = ProgressStyle::with_template(template).expect("the template is well formed");
        let bar = BAR.get_or_init(|| ProgressBar::no_length().with_style(style));
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(200));
        }
        Self(bar)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
