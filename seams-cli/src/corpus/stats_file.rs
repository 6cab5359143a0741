//! Writes a run's statistics where they are asked for, and never over a text.

use std::fs;
use std::path::Path;

use super::draft::{Draft, is_private};
use super::stats::RunStats;
use super::traces::holds_statistics;
use crate::error::{Error, Result};
use crate::report;

const ADVICE: &str = "--stats-out names the file for the statistics";

pub(crate) enum StatsFile<'a> {
    Stdout,
    /// A link or a device, which must be written through.
    Through(&'a Path),
    Replaced(&'a Path),
}

impl<'a> StatsFile<'a> {
    /// Fails now, and not after hours of work, if `path` cannot or should not be written.
    pub(crate) fn check(path: &'a Path) -> Result<Self> {
        if path == "-" {
            return Ok(Self::Stdout);
        }
        if path.is_dir() {
            return Err(Error::at(path, "this is a folder").with_advice(ADVICE));
        }
        let is_json = path.extension().is_some_and(|it| it == "json");
        if is_private(path) || path.is_file() && !is_json && !holds_statistics(path) {
            let name = report::name(path);
            return Err(Error::usage(format!("--stats-out would overwrite {name}, which is not statistics")));
        }
        if path.symlink_metadata().is_ok_and(|found| !found.is_file()) {
            return Ok(Self::Through(path));
        }
        Draft::create_unshared(path).map_err(|error| error.with_advice(ADVICE))?;
        Ok(Self::Replaced(path))
    }

    pub(crate) fn write(&self, stats: &RunStats) -> Result<()> {
        let mut json = serde_json::to_vec_pretty(stats).map_err(Error::fault)?;
        json.push(b'\n');
        match *self {
            Self::Stdout => report::print(json),
            Self::Through(path) => fs::write(path, json).map_err(|cause| Error::writing(path, cause)),
            Self::Replaced(path) => {
                let mut draft = Draft::create_unshared(path)?;
                draft.append(&json)?;
                draft.publish()
            }
        }
    }
}
