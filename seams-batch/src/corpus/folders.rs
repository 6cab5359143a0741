//! Where a corpus is read and written.

use std::path::{Path, PathBuf};

use crate::error::{Error, Fault};
use crate::store::create_folder;

pub(super) struct Folders {
    pub(super) inputs: PathBuf,
    pub(super) outputs: PathBuf,
    pub(super) real_outputs: PathBuf,
    /// The way from `outputs` to `inputs`. It is relative, so that the two can be moved or copied.
    way_back: PathBuf,
}

impl Folders {
    pub(super) fn create(inputs: &Path, outputs: Option<&Path>) -> Result<Self, Error> {
        let outputs = outputs.unwrap_or(inputs);
        if outputs.is_file() {
            return Err(Fault::NoFolder.at(outputs));
        }
        create_folder(outputs, inputs).map_err(|cause| Error::writing(outputs, cause))?;
        let real = |path: &Path| (path.join(".").canonicalize()).map_err(|cause| Error::reading(path, cause));
        let (real_inputs, real_outputs) = (real(inputs)?, real(outputs)?);
        Ok(Self {
            inputs: inputs.to_owned(),
            outputs: outputs.to_owned(),
            way_back: pathdiff::diff_paths(&real_inputs, &real_outputs).unwrap_or(real_inputs),
            real_outputs,
        })
    }

    /// How the log refers to `input`.
    pub(super) fn owner(&self, input: &Path) -> PathBuf {
        self.way_back.join(input)
    }

    /// Makes the folders above the output of `input`, each as closed as the input's own.
    pub(super) fn mirror(&self, input: &Path) -> Result<(), Error> {
        let missing = Vec::from_iter(
            input.ancestors().skip(1).take_while(|it| !self.outputs.join(it).join(".").is_dir()),
        );
        missing.into_iter().rev().try_for_each(|folder| {
            let path = self.outputs.join(folder);
            create_folder(&path, &self.inputs.join(folder)).map_err(|cause| Error::writing(&path, cause))
        })
    }
}
