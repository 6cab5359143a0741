//! Keeps what is written no more open than what it is made from, or replaces. Only Unix has modes to compare.

use std::fs::{self, File};
use std::io;
use std::path::Path;

/// Takes from `file` each permission that one of `models` lacks, where that exists.
pub(crate) fn restrict(file: &File, models: &[&Path]) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, PermissionsExt};

        let own = file.metadata()?;
        let allowed = |model: fs::Metadata| {
            // To a model of another group, the members of ours are just others.
            let mode = model.mode();
            if model.gid() == own.gid() { mode } else { mode & (0o707 | (mode & 0o7) << 3) }
        };
        let old = own.mode() & 0o777;
        let new =
            models.iter().filter_map(|it| it.metadata().ok()).map(allowed).fold(old, |new, it| new & it);
        if new != old {
            file.set_permissions(fs::Permissions::from_mode(new))?;
        }
    }
    #[cfg(not(unix))]
    let _ = (file, models);
    Ok(())
}

/// Makes `folder`, if it is not there, so that whoever may not enter `model` may not enter it.
pub(crate) fn create_folder(folder: &Path, model: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    {
        use std::os::unix::fs::{DirBuilderExt, MetadataExt};

        builder.mode(model.join(".").metadata()?.mode() & 0o777 | 0o700);
    }
    #[cfg(not(unix))]
    let _ = model;
    builder.recursive(true).create(folder)
}
