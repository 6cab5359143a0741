//! The folders that the server may read, and the only way to the files in them.

use std::fs::File;
use std::io;
use std::path::{self, Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use cap_std::fs::Dir;
use walkdir::{DirEntry, WalkDir};

use crate::error::{Error, Result};

/// How long the pages of a listing may be taken from one walk.
const WALK_KEPT: Duration = Duration::from_secs(60);

/// The name and the size of each document.
type Listing = Arc<[(String, u64)]>;

/// The folders that may be read. Nothing outside them can be, nor anything hidden under them.
#[derive(Debug)]
pub struct Roots {
    /// In order of their paths, and none that can be reached from another.
    roots: Vec<Root>,
    /// Each folder as it was named, perhaps through links, and where it really is.
    names: Vec<(PathBuf, PathBuf)>,
    /// The last walk and its time, from which later pages are taken.
    walked: Mutex<Option<(Instant, Listing)>>,
}

#[derive(Debug)]
struct Root {
    /// Absolute, and free of links.
    path: PathBuf,
    /// Opens nothing outside the folder, even if a link is swapped in after the path was checked.
    dir: Dir,
}

impl Root {
    /// The way from here to `place`, unless that is outside or hidden.
    fn way_to<'p>(&self, place: &'p Path) -> Option<&'p Path> {
        let way = place.strip_prefix(&self.path).ok();
        way.filter(|way| !way.iter().any(|part| part.as_encoded_bytes().starts_with(b".")))
    }
}

impl Roots {
    /// Opens each folder.
    ///
    /// # Errors
    ///
    /// If one is missing, or is no folder.
    pub fn open(folders: &[PathBuf]) -> Result<Self> {
        let open = |folder: &Path| {
            let path = folder.canonicalize()?;
            let dir = Dir::open_ambient_dir(&path, cap_std::ambient_authority())?;
            io::Result::Ok(((path::absolute(folder)?, path.clone()), Root { dir, path }))
        };
        let roots = folders.iter().map(|folder| open(folder).map_err(|cause| Error::at(folder, cause)));
        let (names, mut roots): (_, Vec<_>) = roots.collect::<Result<_>>()?;
        roots.sort_by(|one, other| one.path.cmp(&other.path));
        roots.dedup_by(|inner, outer| outer.way_to(&inner.path).is_some());
        Ok(Self { roots, names, walked: Mutex::default() })
    }

    /// Opens a regular file by its absolute path, or by its path from one of the roots.
    pub(crate) fn open_file(&self, path: &Path) -> io::Result<File> {
        let mut found: Vec<_> =
            self.roots.iter().filter_map(|root| self.locate(&root.path.join(path))).collect();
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
        let real = path.components().try_fold(PathBuf::new(), |place, part| self.step(place, part))?;
        self.roots.iter().find_map(|root| Some((root, root.way_to(&real)?.to_owned())))
    }

    /// Follows one part of a path. Outside the roots, or where it is hidden, the disk is never asked, and only the way down to a root
    /// is known, so that no answer depends on what else is there.
    fn step(&self, mut place: PathBuf, part: Component<'_>) -> Option<PathBuf> {
        let is_inside = |place: &Path| self.roots.iter().any(|root| root.way_to(place).is_some());
        match part {
            Component::ParentDir => _ = place.pop(),
            _ => place.push(part),
        }
        if is_inside(&place) {
            place = place.canonicalize().ok()?;
        } else if let Some((_, real)) = self.names.iter().find(|(name, _)| *name == place) {
            place.clone_from(real);
        }
        let leads_in =
            self.names.iter().any(|(name, real)| name.starts_with(&place) || real.starts_with(&place));
        (leads_in || is_inside(&place)).then_some(place)
    }

    /// The path and size of each regular file that is not hidden, in order. With several roots, paths are
    /// absolute. Those before `first` are left out, and then a recent walk will do.
    pub(crate) fn files(&self, first: &str) -> impl Iterator<Item = (String, u64)> + use<> {
        let mut walked = self.walked.lock().unwrap_or_else(PoisonError::into_inner);
        walked.take_if(|(time, _)| first.is_empty() || time.elapsed() > WALK_KEPT);
        let files = Arc::clone(&walked.get_or_insert_with(|| (Instant::now(), self.walk().collect())).1);
        let start = files.partition_point(|(path, _)| Path::new(path) < Path::new(first));
        (start..files.len()).map(move |at| files[at].clone())
    }

    fn walk(&self) -> impl Iterator<Item = (String, u64)> {
        let is_visible =
            |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
        let walks = self.roots.iter().map(move |root| {
            WalkDir::new(&root.path).sort_by_file_name().into_iter().filter_entry(is_visible)
        });
        walks.flatten().filter_map(|entry| self.describe(&entry.ok()?))
    }

    fn describe(&self, entry: &DirEntry) -> Option<(String, u64)> {
        let path = entry.path();
        let is_inside = !entry.path_is_symlink() || self.locate(path).is_some();
        let metadata = path.metadata().ok().filter(|metadata| is_inside && metadata.is_file())?;
        let name = match &self.roots[..] {
            [only] => path.strip_prefix(&only.path).ok()?,
            _ => path,
        };
        Some((name.to_str()?.to_owned(), metadata.len()))
    }
}
