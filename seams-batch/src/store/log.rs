//! The restart log: for each output, whose it is and what it was made from.
//!
//! It is a JSON object a line, and the last line for an output counts. A line goes in just before
//! its output is published. It holds that output's hash, so it never vouches for anything else, and
//! a line that is lost or torn costs only the work of redoing one book.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::draft::Draft;
use super::entry::{self, Entry};
use crate::error::{Error, Fault};

const NAME: &str = ".seams_restart.jsonl";

/// By the output's path from the log's folder.
pub(crate) type Entries = BTreeMap<PathBuf, Entry>;

pub(crate) struct Log {
    path: PathBuf,
    file: Mutex<File>,
    /// As they were when the run began.
    entries: Entries,
    _lock: Option<File>,
}

impl Log {
    /// Opens the log in `folder`, which no other run may use meanwhile. Clearing it keeps only the
    /// owners and the hashes, without which a run could replace another input's output, or an edited one.
    pub(crate) fn open(folder: &Path, clears: bool) -> Result<Self, Error> {
        let lock = lock(folder)?;
        let path = folder.join(NAME);
        let (mut entries, version) = read(&path).map_err(|cause| Error::reading(&path, cause))?;
        if clears {
            entries.values_mut().for_each(Entry::forget_making);
        } else if version > entry::VERSION {
            return Err(Fault::LaterLog(version).at(&path));
        }
        let file = Mutex::new(rewrite(&path, &entries)?);
        Ok(Self { path, file, entries, _lock: lock })
    }

    pub(crate) fn entry(&self, output: &Path) -> Option<&Entry> {
        self.entries.get(output)
    }

    pub(crate) fn record(&self, entry: &Entry) -> Result<(), Error> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.write_all(&entry.to_line()).map_err(|cause| Error::writing(&self.path, cause))
    }
}

/// What can be read of any log in `folder`, without disturbing a run that uses it.
pub(crate) fn peek(folder: &Path) -> Entries {
    let path = folder.join(NAME);
    if path.is_file() { read(&path).unwrap_or_default().0 } else { Entries::new() }
}

/// Locks `folder` until the result is dropped, where the system can lock a folder.
fn lock(folder: &Path) -> Result<Option<File>, Error> {
    let handle = File::open(folder.join(".")).ok();
    match handle.as_ref().map(File::try_lock) {
        Some(Err(TryLockError::WouldBlock)) => Err(Fault::Locked.at(&folder.join("."))),
        _ => Ok(handle),
    }
}

/// A log's entries, and the latest version among its lines.
fn read(path: &Path) -> io::Result<(Entries, u64)> {
    let text = match fs::read(path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Vec::new(),
        result => result?,
    };
    let (mut entries, mut version) = (Entries::new(), entry::VERSION);
    for line in text.split(|&byte| byte == b'\n') {
        match Entry::parse(line) {
            Some(entry) => drop(entries.insert(entry.output.clone(), entry)),
            None => version = version.max(entry::version(line).unwrap_or_default()),
        }
    }
    Ok((entries, version))
}

/// Replaces the log by one with a line for each entry, and opens it to take more.
fn rewrite(path: &Path, entries: &Entries) -> Result<File, Error> {
    let mut draft = Draft::create(path, None).map_err(|error| match error.fault {
        Fault::Output(cause) => Fault::NoLog(cause).at(path),
        _ => error,
    })?;
    draft.append(&entries.values().map(Entry::to_line).collect::<Vec<_>>().concat())?;
    draft.publish()?;
    File::options().append(true).open(path).map_err(|cause| Error::writing(path, cause))
}
