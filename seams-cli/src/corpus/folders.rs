//! Where a corpus is read and written.

use std::fs;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};

pub(crate) struct Folders {
    pub(crate) inputs: PathBuf,
    pub(crate) outputs: PathBuf,
    real_inputs: PathBuf,
    pub(super) real_outputs: PathBuf,
    /// The way from `outputs` to `inputs`. It is relative, so that the two can be moved or copied.
    way_back: PathBuf,
}

impl Folders {
    pub(crate) fn create(inputs: &Path, outputs: Option<&Path>) -> Result<Self> {
        let outputs = outputs.unwrap_or(inputs);
        if outputs.is_file() {
            return Err(Error::at(outputs, "this is a file; --out-dir names a folder"));
        }
        fs::create_dir_all(outputs).map_err(|cause| Error::writing(outputs, cause))?;
        let real = |path: &Path| (path.join(".").canonicalize()).map_err(|cause| Error::at(path, cause));
        let (real_inputs, real_outputs) = (real(inputs)?, real(outputs)?);
        Ok(Self {
            inputs: inputs.to_owned(),
            outputs: outputs.to_owned(),
            way_back: pathdiff::diff_paths(&real_inputs, &real_outputs).unwrap_or(real_inputs.clone()),
            real_inputs,
            real_outputs,
        })
    }

    /// How the log refers to `input`.
    pub(super) fn owner(&self, input: &Path) -> PathBuf {
        self.way_back.join(input)
    }

    /// The path from `outputs` of a file found under `inputs`, if it is under both.
    pub(super) fn as_output(&self, found: &Path) -> Option<PathBuf> {
        Some(self.real_inputs.join(found).strip_prefix(&self.real_outputs).ok()?.to_owned())
    }
}

/// `path` with the links among its folders resolved. The file itself need not exist.
pub(super) fn place(path: &Path) -> PathBuf {
    match (path.with_file_name(".").canonicalize(), path.file_name()) {
        (Ok(folder), Some(name)) => folder.join(name),
        _ => path.to_owned(),
    }
}
