//! A line of the restart log. This is a stored format: every later release must read it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

/// Raise this when a field changes its meaning, and keep reading the earlier versions.
pub(crate) const VERSION: u64 = 1;

/// What the log says of an output. Both paths are from the log's folder.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Entry {
    version: u64,
    #[serde(with = "any_path")]
    pub(crate) output: PathBuf,
    #[serde(with = "any_path")]
    pub(crate) input: PathBuf,
    /// `None` once the log has been cleared, or if some of the input could not be read.
    pub(crate) made: Option<Made>,
    /// The hashes of any other outputs that runs have left under this name. One with none of these has been edited.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) written: Vec<String>,
}

/// How an output was made.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Made {
    pub(crate) from: Recipe,
    pub(crate) output_hash: String,
}

/// All that an output depends on.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Recipe {
    pub(crate) input_hash: String,
    /// The input's name in the rows.
    pub(crate) path: String,
    pub(crate) release: String,
    pub(crate) spec_hash: String,
    pub(crate) paragraphs: String,
    pub(crate) format: String,
    /// `None` if it was detected.
    pub(crate) encoding: Option<String>,
    /// The rest are left out for plain text.
    #[serde(rename = "as", default, skip_serializing_if = "Option::is_none")]
    pub(crate) markup: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) field: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) prose: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) body: bool,
}

impl Entry {
    pub(crate) fn new(output: PathBuf, input: PathBuf, made: Option<Made>) -> Self {
        Self { version: VERSION, output, input, made, written: Vec::new() }
    }

    /// The hashes that the output may have if only runs have written it.
    pub(crate) fn hashes(&self) -> impl Iterator<Item = &String> {
        self.made.iter().map(|made| &made.output_hash).chain(&self.written)
    }

    /// Has the output redone, though it is still known to be ours.
    pub(crate) fn forget_making(&mut self) {
        self.written.extend(self.made.take().map(|made| made.output_hash));
    }

    /// `None` for a line that is torn, or of a later version.
    pub(crate) fn parse(line: &[u8]) -> Option<Self> {
        serde_json::from_slice(line).ok().filter(|entry: &Self| entry.version == VERSION)
    }

    pub(crate) fn to_line(&self) -> Vec<u8> {
        let mut json = serde_json::to_vec(self).expect("an entry has only strings and numbers");
        json.push(b'\n');
        json
    }
}

/// The version of a line, whatever its other fields are.
pub(crate) fn version(line: &[u8]) -> Option<u64> {
    serde_json::from_slice::<serde_json::Value>(line).ok()?["version"].as_u64()
}

/// A hash as it is stored. As a number it would be rounded by many readers of JSON.
pub(crate) fn hex(hash: u64) -> String {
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

    pub(crate) fn serialize<S: Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
        match path.to_str() {
            Some(text) => text.serialize(serializer),
            None => path.as_os_str().serialize(serializer),
        }
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<PathBuf, D::Error> {
        Ok(match Stored::deserialize(deserializer)? {
            Stored::Unicode(text) => text.into(),
            Stored::Other(name) => name.into(),
        })
    }
}
