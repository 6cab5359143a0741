//! Where a job's rows and warnings go.

use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant};

use seams_text::Notice;

use crate::error::Fault;
use crate::event::{Event, Listener, Warning};
use crate::rows::Rows;

/// Rows are passed on in lots that are worth a system call and still fit the cache.
const FLUSH_BYTES: usize = 128 << 10;

pub(super) struct Outlet<'a> {
    output: &'a mut dyn Write,
    /// The input, as messages call it.
    path: &'a Path,
    listen: Listener<'a>,
    has_long_cell: bool,
    /// The time spent in reading and writing.
    pub(super) waiting: Duration,
}

impl<'a> Outlet<'a> {
    pub(super) fn new(output: &'a mut dyn Write, path: &'a Path, listen: Listener<'a>) -> Self {
        Self { output, path, listen, has_long_cell: false, waiting: Duration::ZERO }
    }

    pub(super) fn notify(&self, notices: impl IntoIterator<Item = Notice>) {
        notices
            .into_iter()
            .for_each(|notice| (self.listen)(Event::Warning(self.path, Warning::Text(notice))));
    }

    /// Tells of a fault that the job goes on past.
    pub(super) fn tell(&self, fault: Fault) {
        (self.listen)(Event::Failure(&fault.at(self.path)));
    }

    /// Does `read`, and counts the time as waiting.
    pub(super) fn wait_for<T>(&mut self, read: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = read();
        self.waiting += start.elapsed();
        result
    }

    pub(super) fn write(&mut self, bytes: &[u8]) -> Result<(), Fault> {
        let start = Instant::now();
        self.output.write_all(bytes).and_then(|()| self.output.flush()).map_err(Fault::Output)?;
        self.waiting += start.elapsed();
        Ok(())
    }

    /// Takes away what `rows` has written, if that is a lot.
    #[inline]
    pub(super) fn relieve(&mut self, rows: &mut Rows) -> Result<(), Fault> {
        if rows.written.len() >= FLUSH_BYTES { self.flush(rows) } else { Ok(()) }
    }

    /// Takes away what `rows` has written.
    pub(super) fn flush(&mut self, rows: &mut Rows) -> Result<(), Fault> {
        if let Some(index) = rows.long_cell.filter(|_| !self.has_long_cell) {
            self.has_long_cell = true;
            (self.listen)(Event::Warning(self.path, Warning::LongCell(index)));
        }
        let whole = rows.overflow.map_or(rows.written.len(), |(_, length)| length);
        if whole > 0 {
            self.write(&rows.written[..whole])?;
        }
        rows.written.clear();
        rows.overflow.map_or(Ok(()), |(offset, _)| Err(Fault::ManySpans(offset)))
    }
}
