//! Finds the files under a folder, in a stable order.

use std::collections::{HashSet, VecDeque};
use std::fs::{self, DirEntry};
use std::io;
use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobMatcher};

use crate::error::{Error, Result};
use crate::report;

/// A glob for file names or, if it has a slash, for paths from the folder.
#[derive(Clone)]
pub(crate) struct Pattern(GlobMatcher);

impl Pattern {
    pub(crate) fn parse(glob: &str) -> Result<Self, globset::Error> {
        let glob = GlobBuilder::new(glob).literal_separator(true).build()?;
        Ok(Self(glob.compile_matcher()))
    }

    fn matches(&self, relative: &Path) -> bool {
        let glob = self.0.glob().glob();
        if glob.starts_with("./") {
            self.0.is_match(Path::new(".").join(relative))
        } else if glob.contains('/') {
            self.0.is_match(relative)
        } else {
            relative.file_name().is_some_and(|name| self.0.is_match(name))
        }
    }
}

/// What to look for.
#[derive(Clone, Copy)]
pub(crate) struct Search<'a> {
    /// `None` for every file.
    pub(crate) pattern: Option<&'a Pattern>,
    pub(crate) takes_hidden: bool,
}

/// A file that matches, or a folder that could not be searched.
pub(crate) struct Found {
    /// The path from the folder that was searched.
    pub(crate) relative: PathBuf,
    pub(crate) fault: Option<io::Error>,
}

impl Search<'_> {
    /// All that is under `root`, sorted. Links are followed, but no folder is searched twice.
    pub(crate) fn under(self, root: &Path) -> Result<Vec<Found>> {
        let real_root = root.canonicalize().map_err(|cause| Error::at(root, cause))?;
        let mut walk = Walk {
            search: self,
            root,
            real_root,
            folders: VecDeque::from([PathBuf::new()]),
            searched: HashSet::new(),
            found: Vec::new(),
        };
        while let Some(relative) = walk.folders.pop_front() {
            if let Err(cause) = walk.folder(&relative) {
                let fault = Some(cause);
                walk.found.push(Found { relative, fault });
            }
        }
        walk.found.sort_unstable_by(|one, other| one.relative.cmp(&other.relative));
        Ok(walk.found)
    }

    /// The fault of having found nothing under `root`.
    pub(crate) fn nothing_under(self, root: &Path) -> Error {
        match self.pattern {
            Some(Pattern(matcher)) => {
                let glob = matcher.glob();
                let from = if glob.glob().contains('/') { " as a path from this folder" } else { "" };
                Error::at(root, format!("no file matches '{glob}'{from}; --glob sets the pattern"))
            }
            None => Error::at(root, "this folder has no files to split"),
        }
    }
}

struct Walk<'a> {
    search: Search<'a>,
    root: &'a Path,
    real_root: PathBuf,
    /// Links wait at the back, so that a folder goes by its own name if it has one here.
    folders: VecDeque<PathBuf>,
    searched: HashSet<PathBuf>,
    found: Vec<Found>,
}

impl Walk<'_> {
    fn folder(&mut self, relative: &Path) -> io::Result<()> {
        let path = self.root.join(relative);
        let real = path.canonicalize()?;
        if self.real_root.starts_with(&real) && relative != "" {
            report::warning(&path, "skipped: a symbolic link that makes a loop");
        } else if !self.searched.insert(real) {
            let why = "skipped: a symbolic link, or a loop of them, to a folder searched already";
            report::warning(&path, why);
        } else {
            let mut entries = fs::read_dir(&path)?.collect::<io::Result<Vec<_>>>()?;
            entries.sort_by_cached_key(DirEntry::file_name);
            for entry in entries {
                self.entry(&entry, relative.join(entry.file_name()))?;
            }
        }
        Ok(())
    }

    fn entry(&mut self, entry: &DirEntry, relative: PathBuf) -> io::Result<()> {
        if !self.search.takes_hidden && entry.file_name().as_encoded_bytes().starts_with(b".") {
            return Ok(());
        }
        let own_kind = entry.file_type()?;
        let kind = if own_kind.is_symlink() {
            fs::metadata(entry.path()).map(|target| target.file_type())
        } else {
            Ok(own_kind)
        };
        let is_wanted = self.search.pattern.is_none_or(|glob| glob.matches(&relative));
        match kind {
            Ok(_) if own_kind.is_dir() => self.folders.push_front(relative),
            Ok(kind) if kind.is_dir() => self.folders.push_back(relative),
            // It may have been meant for a folder full of books.
            Err(cause) if !is_wanted => report::warning(&entry.path(), format!("skipped: {cause}")),
            _ if !is_wanted => {}
            Ok(kind) if !kind.is_file() => {
                report::warning(&entry.path(), "skipped: not a regular file");
            }
            _ => {
                let fault = kind.err();
                self.found.push(Found { relative, fault });
            }
        }
        Ok(())
    }
}
