//! A line of the restart log. This is a stored format: every later release must read it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

/// Raise this when a field changes its meaning, and keep reading the earlier versions.
pub(super) const VERSION: u64 = 1;

/// What the log says of an output. Both paths are from the log's folder.
#[derive(Serialize, Deserialize)]
pub(super) struct Entry {
    version: u64,
    #[serde(with = "any_path")]
    pub(super) output: PathBuf,
    #[serde(with = "any_path")]
    pub(super) input: PathBuf,
    /// `None` once the log has been cleared, or if some of the input could not be read.
    pub(super) made: Option<Made>,
}

/// How an output was made.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Made {
    pub(super) from: Recipe,
    pub(super) output_hash: String,
}

/// All that an output depends on.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Recipe {
    pub(super) input_hash: String,
    /// The input's name in the rows.
    pub(super) path: String,
    pub(super) release: String,
    pub(super) spec_hash: String,
    pub(super) paragraphs: String,
    pub(super) format: String,
    /// `None` if it was detected.
    pub(super) encoding: Option<String>,
    /// The rest are left out for plain text.
    #[serde(rename = "as", default, skip_serializing_if = "Option::is_none")]
    pub(super) markup: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) field: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) prose: bool,
}

impl Entry {
    pub(super) fn new(output: PathBuf, input: PathBuf, made: Option<Made>) -> Self {
        Self { version: VERSION, output, input, made }
    }

    /// `None` for a line that is torn, or of a later version.
    pub(super) fn parse(line: &[u8]) -> Option<Self> {
        serde_json::from_slice(line).ok().filter(|entry: &Self| entry.version == VERSION)
    }

    pub(super) fn to_line(&self) -> Vec<u8> {
        let mut json = serde_json::to_vec(self).expect("an entry has only strings and numbers");
        json.push(b'\n');
        json
    }
}

/// The version of a line, whatever its other fields are.
pub(super) fn version(line: &[u8]) -> Option<u64> {
    serde_json::from_slice::<serde_json::Value>(line).ok()?["version"].as_u64()
}

/// A hash as it is stored. As a number it would be rounded by many readers of JSON.
pub(super) fn hex(hash: u64) -> String {
    format!("{hash:016x}")
}

/// A path in JSON, whether or not it is Unicode.
mod any_path {
    use serde::{Deserializer, Serializer};

    use super::*;

    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Stored {
        Unicode(String),
        Other(OsString),
    }

    pub(super) fn serialize<S: Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
        match path.to_str() {
            Some(text) => text.serialize(serializer),
            None => path.as_os_str().serialize(serializer),
        }
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<PathBuf, D::Error> {
        Ok(match Stored::deserialize(deserializer)? {
            Stored::Unicode(text) => text.into(),
            Stored::Other(name) => name.into(),
        })
    }
}
