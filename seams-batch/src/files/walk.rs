//! Finds the files under a folder, in a stable order.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;
use seams_text::extension;
use walkdir::{DirEntry, WalkDir};

use super::file::{File, STDIN};
use super::passed::{PassedOver, Reason, is_listed};
use super::pattern::Pattern;
use crate::error::{Error, Fault};
use crate::event::{Event, Listener, Warning};
use crate::store::{Traces, is_private};

/// Which files to take from folders. Hidden ones never are, nor what a corpus's runs have written.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// Only these. With none it is all but the [listed](is_listed) kinds.
    pub glob: Option<Pattern>,
    /// No file or folder that matches one of these.
    pub exclude: Vec<Pattern>,
    /// Listed extensions that are taken even so.
    pub also: Vec<&'static str>,
}

/// The inputs of a run, in order.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Listing {
    /// Each file, or why it or a folder cannot be had.
    pub files: Vec<Result<File, Error>>,
    /// What has been left out.
    pub passed_over: PassedOver,
}

impl Selection {
    /// The files that `paths` stand for. The one to which standard output has been sent is never read.
    pub fn list(&self, paths: &[PathBuf], listen: Listener<'_>) -> Listing {
        let (is_stdout, mut listing) = (stdout_test(), Listing::default());
        for path in paths {
            if is_stdout(path) {
                listing.files.push(Err(Fault::IsOutput.at(path)));
            } else if path == STDIN || !path.is_dir() {
                listing.files.push(Ok(File { path: path.clone(), relative: None }));
            } else {
                let mut traces = Traces::default();
                self.search(
                    path,
                    &mut |file| !is_stdout(file) && !traces.includes(file),
                    &mut listing,
                    listen,
                );
            }
        }
        listing
    }

    /// Adds the files under `root` that are texts by `is_text`. Links are followed, but no folder is searched twice.
    pub(crate) fn search(
        &self,
        root: &Path,
        is_text: &mut dyn FnMut(&Path) -> bool,
        listing: &mut Listing,
        listen: Listener<'_>,
    ) {
        let real_root = root.canonicalize().unwrap_or_else(|_| root.to_owned());
        let mut walk = Walk {
            selection: self,
            root,
            real_root,
            linked: HashSet::new(),
            is_text,
            listing,
            listen,
            has_found: false,
        };
        let mut entries = WalkDir::new(root).follow_links(true).min_depth(1).sort_by_file_name().into_iter();
        while let Some(entry) = entries.next() {
            match entry {
                Ok(entry) if !walk.takes(&entry) && entry.file_type().is_dir() => entries.skip_current_dir(),
                Ok(_) => {}
                Err(error) => walk.fails(error),
            }
        }
        if !walk.has_found {
            let glob = self.glob.as_ref().map(|glob| glob.text().to_owned());
            listing.files.push(Err(Fault::NoFiles(glob).at(root)));
        }
    }

    fn is_left_out(&self, relative: &Path) -> bool {
        self.exclude.iter().any(|pattern| pattern.matches(relative))
    }

    fn is_wanted(&self, relative: &Path) -> bool {
        self.glob.as_ref().is_none_or(|glob| glob.matches(relative))
    }
}

struct Walk<'a> {
    selection: &'a Selection,
    root: &'a Path,
    real_root: PathBuf,
    /// The folders outside the root that links have led to.
    linked: HashSet<PathBuf>,
    is_text: &'a mut dyn FnMut(&Path) -> bool,
    listing: &'a mut Listing,
    listen: Listener<'a>,
    has_found: bool,
}

impl Walk<'_> {
    /// Lists a file, or says whether to search a folder.
    fn takes(&mut self, entry: &DirEntry) -> bool {
        let (path, kind) = (entry.path(), entry.file_type());
        let relative = path.strip_prefix(self.root).unwrap_or(path);
        if self.selection.is_left_out(relative)
            || is_private(path)
            || !kind.is_dir() && !self.selection.is_wanted(relative)
        {
            return false;
        } else if is_hidden(path) {
            self.listing.passed_over.add(Reason::Hidden);
            return false;
        } else if kind.is_dir() {
            return self.is_new(entry);
        } else if !kind.is_file() {
            self.skip(path, "not a regular file");
        } else if (self.is_text)(path) {
            let Selection { glob, also, .. } = self.selection;
            self.has_found = true;
            if glob.is_none() && is_listed(path) && !also.contains(&&*extension(path)) {
                self.listing.passed_over.add(Reason::listed(path));
            } else {
                self.listing
                    .files
                    .push(Ok(File { path: path.to_owned(), relative: Some(relative.to_owned()) }));
            }
        }
        false
    }

    /// Whether a folder is searched by no other way. One under the root goes by its own name.
    fn is_new(&mut self, entry: &DirEntry) -> bool {
        if !entry.path_is_symlink() && self.linked.is_empty() {
            return true;
        }
        let Ok(real) = entry.path().canonicalize() else { return true };
        let is_new = match real.strip_prefix(&self.real_root) {
            Ok(own) if !own.ancestors().any(is_hidden) => self.root.join(own) == entry.path(),
            _ => !self.real_root.starts_with(&real) && self.linked.insert(real),
        };
        if !is_new {
            self.skip(
                entry.path(),
                "a symbolic link, or a loop of them, to a folder that is searched anyway",
            );
        }
        is_new
    }

    fn fails(&mut self, error: walkdir::Error) {
        let path = error.path().unwrap_or(self.root).to_owned();
        let relative = path.strip_prefix(self.root).unwrap_or(&path);
        match error.into_io_error() {
            _ if relative != "" && (is_hidden(&path) || self.selection.is_left_out(relative)) => {}
            None => self.skip(&path, "a symbolic link that makes a loop"),
            // A broken link may have been meant for a folder full of books.
            Some(cause) if cause.kind() == io::ErrorKind::NotFound && !self.selection.is_wanted(relative) => {
                self.skip(&path, &cause.to_string());
            }
            Some(cause) => {
                self.has_found = true;
                self.listing.files.push(Err(Error::reading(&path, cause)));
            }
        }
    }

    fn skip(&self, path: &Path, reason: &str) {
        (self.listen)(Event::Warning(path, Warning::Skipped(reason.to_owned())));
    }
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// A test for whether an input is the regular file to which standard output has been sent.
fn stdout_test() -> impl Fn(&Path) -> bool {
    let stdout = Handle::stdout().ok().filter(|it| it.as_file().metadata().is_ok_and(|it| it.is_file()));
    move |path| match () {
        () if stdout.is_none() => false,
        () if path == STDIN => Handle::stdin().ok() == stdout,
        // Merely opening a pipe would wait for a writer.
        () => path.is_file() && Handle::from_path(path).ok() == stdout,
    }
}
