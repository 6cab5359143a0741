//! Bytes that arrive a chunk at a time, and how long a pipe is waited for.

use std::io::{self, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

/// The most that is read at a time.
pub(super) const CHUNK_BYTES: usize = 64 << 10;
/// How long a pipe has to bring a sample.
const PATIENCE: Duration = Duration::from_millis(200);

pub(super) type Bytes<'a> = Box<dyn Read + Send + 'a>;

pub(super) struct Inflow<'a> {
    tap: Tap<'a>,
    /// Whether it may keep us waiting, so that what has come should be passed on.
    pub(super) is_pipe: bool,
    /// Whether it has, so that samples are no longer waited for.
    pub(super) is_late: bool,
    pub(super) has_ended: bool,
}

enum Tap<'a> {
    Direct(Bytes<'a>),
    /// A thread reads, since only the wait for that can be given up.
    Timed(Receiver<io::Result<Vec<u8>>>),
}

impl<'a> Inflow<'a> {
    pub(super) fn direct(bytes: Bytes<'a>, is_pipe: bool) -> Self {
        Self { tap: Tap::Direct(bytes), is_pipe, is_late: false, has_ended: false }
    }

    pub(super) fn timed(mut pipe: Bytes<'static>, is_late: bool) -> io::Result<Self> {
        let (sender, receiver) = sync_channel(2);
        thread::Builder::new().spawn(move || {
            let mut chunk = Vec::new();
            loop {
                let next = read_some(&mut pipe, &mut chunk).map(|_| chunk.split_off(0));
                let is_last = !next.as_ref().is_ok_and(|bytes| !bytes.is_empty());
                if sender.send(next).is_err() || is_last {
                    break;
                }
            }
        })?;
        Ok(Self { tap: Tap::Timed(receiver), is_pipe: true, is_late, has_ended: false })
    }

    /// Appends the next chunk to `buffer`, however long it takes to come.
    pub(super) fn read(&mut self, buffer: &mut Vec<u8>) -> io::Result<()> {
        self.read_within(Duration::MAX, buffer).map(drop)
    }

    /// Reads on until `buffer` is a large enough sample, the bytes end, or a pipe has had its time.
    pub(super) fn sample(
        &mut self,
        buffer: &mut Vec<u8>,
        mut is_enough: impl FnMut(&[u8]) -> bool,
    ) -> io::Result<()> {
        let (start, patience) = (Instant::now(), if self.is_late { Duration::ZERO } else { PATIENCE });
        while !self.has_ended && !is_enough(buffer) {
            if !self.read_within(patience.saturating_sub(start.elapsed()), buffer)? {
                self.is_late = true;
                break;
            }
        }
        Ok(())
    }

    /// Says whether anything came in time, if only the end.
    fn read_within(&mut self, time: Duration, buffer: &mut Vec<u8>) -> io::Result<bool> {
        let old = buffer.len();
        match &mut self.tap {
            _ if self.has_ended => {}
            Tap::Direct(bytes) => drop(read_some(bytes, buffer)?),
            Tap::Timed(chunks) => match chunks.recv_timeout(time) {
                Ok(chunk) => buffer.append(&mut chunk?),
                Err(RecvTimeoutError::Timeout) => return Ok(false),
                Err(RecvTimeoutError::Disconnected) => return Err(io::Error::other("the pipe has failed")),
            },
        }
        self.has_ended = buffer.len() == old;
        Ok(true)
    }
}

/// Appends to `buffer` what one read brings, and says whether that was anything.
pub(super) fn read_some(bytes: &mut Bytes<'_>, buffer: &mut Vec<u8>) -> io::Result<bool> {
    let start = buffer.len();
    buffer.resize(start + CHUNK_BYTES, 0);
    let count = loop {
        match bytes.read(&mut buffer[start..]) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => break result,
        }
    };
    buffer.truncate(start + *count.as_ref().unwrap_or(&0));
    Ok(count? > 0)
}
