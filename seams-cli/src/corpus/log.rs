//! The restart log: for each output, whose it is and what it was made from.
//!
//! It is a JSON object a line, and the last line for an output counts. A line goes in just before
//! its output is published. It holds that output's hash, so it never vouches for anything else, and
//! a line that is lost or torn costs only the work of redoing one book.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use super::draft::{Draft, PRIVATE_PREFIX};
use crate::error::{Error, Result};

const VERSION: u32 = 1;

/// Hashes of all that decides whether an output is up to date.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Hashes {
    pub(super) input: u64,
    pub(super) settings: u64,
    pub(super) output: u64,
}

/// What the log says of an output.
pub(super) struct Entry {
    /// The input's path: absolute, or from the log's folder.
    pub(super) owner: PathBuf,
    /// `None` once the log has been cleared.
    pub(super) hashes: Option<Hashes>,
}

pub(crate) struct Log {
    path: PathBuf,
    file: Mutex<File>,
    /// As they were when the run began, by the output's path from the log's folder.
    entries: BTreeMap<PathBuf, Entry>,
    _lock: Option<File>,
}

impl Log {
    /// Opens the log in `folder`, which no other run may use meanwhile. Clearing it keeps only the
    /// owners, since without them one input could take over another's output.
    pub(crate) fn open(folder: &Path, clears: bool) -> Result<Self> {
        let lock = lock(folder)?;
        let path = folder.join(format!("{PRIVATE_PREFIX}restart.jsonl"));
        let mut entries = read(&path).map_err(|cause| Error::at(&path, cause))?;
        if clears {
            entries.values_mut().for_each(|entry| entry.hashes = None);
        }
        let mut draft = Draft::create(&path).map_err(|error| {
            error.with_advice("to leave the corpus untouched, name another folder with --out-dir")
        })?;
        let lines = entries.iter().flat_map(|(output, entry)| line(output, entry));
        draft.write(&lines.collect::<Vec<_>>())?;
        draft.publish()?;

        let file = File::options().append(true).open(&path);
        Ok(Self {
            file: Mutex::new(file.map_err(|cause| Error::writing(&path, cause))?),
            path,
            entries,
            _lock: lock,
        })
    }

    pub(super) fn entry(&self, output: &Path) -> Option<&Entry> {
        self.entries.get(output)
    }

    pub(super) fn record(&self, output: &Path, entry: &Entry) -> Result<()> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.write_all(&line(output, entry)).map_err(|cause| Error::writing(&self.path, cause))
    }
}

/// Locks `folder` until the result is dropped, where the system can lock a folder.
fn lock(folder: &Path) -> Result<Option<File>> {
    let handle = File::open(folder.join(".")).ok();
    match handle.as_ref().map(File::try_lock) {
        Some(Err(TryLockError::WouldBlock)) => {
            Err(Error::at(&folder.join("."), "another `seams corpus` is writing to this folder"))
        }
        _ => Ok(handle),
    }
}

#[derive(Serialize, Deserialize)]
struct Line {
    version: u32,
    output: StoredPath,
    input: StoredPath,
    hashes: Option<Hashes>,
}

fn read(path: &Path) -> io::Result<BTreeMap<PathBuf, Entry>> {
    let text = match fs::read(path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Vec::new(),
        result => result?,
    };
    let entries = (text.split(|&byte| byte == b'\n'))
        .filter_map(|line| serde_json::from_slice::<Line>(line).ok())
        .filter(|line| line.version == VERSION)
        .map(|line| {
            let (owner, hashes) = (line.input.into(), line.hashes);
            (line.output.into(), Entry { owner, hashes })
        });
    Ok(entries.collect())
}

fn line(output: &Path, entry: &Entry) -> Vec<u8> {
    let line = Line {
        version: VERSION,
        output: output.into(),
        input: entry.owner.as_path().into(),
        hashes: entry.hashes,
    };
    let mut json = serde_json::to_vec(&line).expect("a line has only strings and numbers");
    json.push(b'\n');
    json
}

/// A path in JSON, whether or not it is Unicode.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum StoredPath {
    Unicode(String),
    Other(OsString),
}

impl From<&Path> for StoredPath {
    fn from(path: &Path) -> Self {
        path.to_str().map_or_else(|| Self::Other(path.into()), |text| Self::Unicode(text.into()))
    }
}

impl From<StoredPath> for PathBuf {
    fn from(path: StoredPath) -> Self {
        match path {
            StoredPath::Unicode(text) => text.into(),
            StoredPath::Other(name) => name.into(),
        }
    }
}
