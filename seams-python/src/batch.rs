//! Works through many texts on several threads.
//!
//! The threads last for one call. A pool would be lost in a fork, which `multiprocessing` and Spark
//! both do.

use std::num::NonZero;
use std::sync::Mutex;
use std::thread;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::text::{Utf8, detach};

/// The least text that repays starting a thread.
pub(crate) const THREAD_BYTES: usize = 256 << 10;
/// Enough to even out texts of unequal length, and few enough that threads seldom meet at the queue.
const SHARES_PER_THREAD: usize = 32;

/// What `work` gives for each text, in order. `jobs` is the caller's limit, if any.
pub(crate) fn map<'a, T: Default + Send>(
    py: Python<'_>,
    texts: &'a [Utf8],
    jobs: Option<isize>,
    work: impl Fn(&'a Utf8) -> T + Sync,
) -> PyResult<Vec<T>> {
    let bytes = texts.iter().map(|text| text.len()).sum();
    let threads = thread_count(jobs, texts.len().min(bytes / THREAD_BYTES))?;
    let share = texts.len().div_ceil(threads * SHARES_PER_THREAD).max(1);

    let mut results: Vec<T> = texts.iter().map(|_| T::default()).collect();
    let queue = Mutex::new(texts.chunks(share).zip(results.chunks_mut(share)));
    let next_share = || queue.lock().ok()?.next();
    let drain = || {
        while let Some((texts, results)) = next_share() {
            texts.iter().zip(results).for_each(|(text, result)| *result = work(text));
        }
    };
    detach(py, bytes, || on_threads(threads, drain));
    Ok(results)
}

/// Runs `drain` on so many threads, of which this is one.
pub(crate) fn on_threads(threads: usize, drain: impl Fn() + Sync) {
    thread::scope(|scope| {
        for _ in 1..threads {
            // If the system refuses a thread, the others do its work.
            let _ = thread::Builder::new().spawn_scoped(scope, &drain);
        }
        drain();
    });
}

pub(crate) fn thread_count(limit: Option<isize>, useful: usize) -> PyResult<usize> {
    match limit {
        Some(limit @ ..1) => Err(PyValueError::new_err(format!("jobs must be at least 1, not {limit}"))),
        _ if useful <= 1 => Ok(1),
        Some(limit) => Ok(useful.min(limit.unsigned_abs())),
        None => Ok(useful.min(thread::available_parallelism().map_or(1, NonZero::get))),
    }
}
