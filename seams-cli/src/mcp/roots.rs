//! The folders that the server may read, and the only way to the files in them.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use cap_std::fs::Dir;
use walkdir::{DirEntry, WalkDir};

use crate::error::{Error, Result};

/// In order of their paths, and none inside another.
pub(crate) struct Roots(Vec<Root>);

struct Root {
    /// Absolute, and free of links.
    path: PathBuf,
    /// Opens nothing outside the folder, even if a link is swapped in after the path was checked.
    dir: Dir,
}

impl Roots {
    pub(crate) fn open(folders: &[PathBuf]) -> Result<Self> {
        let open = |folder: &Path| {
            let path = folder.canonicalize()?;
            io::Result::Ok(Root { dir: Dir::open_ambient_dir(&path, cap_std::ambient_authority())?, path })
        };
        let roots = folders.iter().map(|folder| open(folder).map_err(|cause| Error::at(folder, cause)));
        let mut roots = roots.collect::<Result<Vec<_>>>()?;
        roots.sort_by(|one, other| one.path.cmp(&other.path));
        roots.dedup_by(|inner, outer| inner.path.starts_with(&outer.path));
        Ok(Self(roots))
    }

    /// Opens a regular file by its absolute path, or by its path from one of the roots.
    pub(super) fn open_file(&self, path: &Path) -> io::Result<File> {
        let mut found: Vec<_> = self.0.iter().filter_map(|root| self.locate(&root.path.join(path))).collect();
        found.dedup_by(|one, other| one.0.path == other.0.path && one.1 == other.1);
        let (root, inside) = match &found[..] {
            [only] => only,
            // The same words for both, so that nothing is learnt of what lies outside.
            [] => {
                return Err(io::Error::other("no such file under the roots; list_documents gives the paths"));
            }
            _ => {
                return Err(io::Error::other(
                    "several roots have this file: give its path as list_documents does",
                ));
            }
        };
        let irregular = || io::Error::other("not a regular file");
        // Merely opening a pipe would wait for a writer.
        if inside == "" || !root.dir.metadata(inside)?.is_file() {
            return Err(irregular());
        }
        let file = root.dir.open(inside)?.into_std();
        if file.metadata()?.is_file() { Ok(file) } else { Err(irregular()) }
    }

    /// The root that a path really leads into, and the way from there.
    fn locate(&self, path: &Path) -> Option<(&Root, PathBuf)> {
        let real = path.canonicalize().ok()?;
        self.0.iter().find_map(|root| Some((root, real.strip_prefix(&root.path).ok()?.to_owned())))
    }

    /// The path and size of each regular file that is not hidden, in order. With several roots, paths are
    /// absolute.
    pub(super) fn files(&self) -> impl Iterator<Item = (String, u64)> {
        let is_visible =
            |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
        let walks = self.0.iter().map(move |root| {
            WalkDir::new(&root.path).sort_by_file_name().into_iter().filter_entry(is_visible)
        });
        walks.flatten().filter_map(|entry| self.describe(&entry.ok()?))
    }

    fn describe(&self, entry: &DirEntry) -> Option<(String, u64)> {
        let path = entry.path();
        let is_inside = !entry.path_is_symlink() || self.locate(path).is_some();
        let metadata = path.metadata().ok().filter(|metadata| is_inside && metadata.is_file())?;
        let name = match &self.0[..] {
            [only] => path.strip_prefix(&only.path).ok()?,
            _ => path,
        };
        Some((name.to_str()?.to_owned(), metadata.len()))
    }
}
