//! Where a job's rows and warnings go.

use std::io::Write;
use std::time::{Duration, Instant};

use seams_text::Notice;

use crate::error::{Error, Warning};
use crate::rows::Rows;

pub(super) struct Outlet<'a> {
    output: &'a mut dyn Write,
    pub(super) warn: &'a mut dyn FnMut(Warning),
    has_long_cell: bool,
    /// The time spent in reading and writing.
    pub(super) waiting: Duration,
}

impl<'a> Outlet<'a> {
    pub(super) fn new(output: &'a mut dyn Write, warn: &'a mut dyn FnMut(Warning)) -> Self {
        Self { output, warn, has_long_cell: false, waiting: Duration::ZERO }
    }

    pub(super) fn notify(&mut self, notices: impl IntoIterator<Item = Notice>) {
        notices.into_iter().map(Warning::Text).for_each(&mut *self.warn);
    }

    /// Does `read`, and counts the time as waiting.
    pub(super) fn wait_for<T>(&mut self, read: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = read();
        self.waiting += start.elapsed();
        result
    }

    /// Takes away what `rows` has written.
    pub(super) fn flush(&mut self, rows: &mut Rows) -> Result<(), Error> {
        if let Some(index) = rows.long_cell.filter(|_| !self.has_long_cell) {
            self.has_long_cell = true;
            (self.warn)(Warning::LongCell(index));
        }
        let whole = rows.overflow.map_or(rows.written.len(), |(_, length)| length);
        if whole > 0 {
            let start = Instant::now();
            self.output
                .write_all(&rows.written[..whole])
                .and_then(|()| self.output.flush())
                .map_err(Error::Output)?;
            self.waiting += start.elapsed();
        }
        rows.written.clear();
        rows.overflow.map_or(Ok(()), |(offset, _)| Err(Error::ManySpans { offset }))
    }
}
