//! Writes a run's statistics where they are asked for, and over nothing else.

use std::fs;
use std::path::Path;

use super::stats::RunStats;
use crate::error::{Error, Fault};
use crate::store::{Draft, holds_statistics, is_private};

pub(super) enum StatsFile<'a> {
    /// A link or a device, which must be written through.
    Through(&'a Path),
    Replaced(&'a Path),
}

impl<'a> StatsFile<'a> {
    /// Fails now, and not after hours of work, if `path` cannot or should not be written.
    pub(super) fn check(path: &'a Path) -> Result<Self, Error> {
        if path.is_dir() {
            return Err(Fault::NoStats(std::io::ErrorKind::IsADirectory.into()).at(path));
        } else if is_private(path) || path.is_file() && !holds_statistics(path) {
            return Err(Fault::NotStats("not statistics").at(path));
        } else if path.symlink_metadata().is_ok_and(|found| !found.is_file()) {
            return Ok(Self::Through(path));
        }
        match Draft::create_unshared(path) {
            Err(Error { fault: Fault::Output(cause), .. }) => Err(Fault::NoStats(cause).at(path)),
            _ => Ok(Self::Replaced(path)),
        }
    }

    pub(super) fn write(&self, stats: &RunStats) -> Result<(), Error> {
        match *self {
            Self::Through(path) => {
                fs::write(path, stats.to_json()).map_err(|cause| Error::writing(path, cause))
            }
            Self::Replaced(path) => {
                let mut draft = Draft::create_unshared(path)?;
                draft.append(stats.to_json().as_bytes())?;
                draft.publish()
            }
        }
    }
}
