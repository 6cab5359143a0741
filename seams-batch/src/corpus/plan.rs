//! Gives each input an output of its own, which is never an input.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::folders::Folders;
use crate::error::{Error, Fault};
use crate::event::{Event, Listener, Warning};
use crate::files::File;
use crate::rows::Format;
use crate::store::{Entry, Log, SUFFIX, Traces, place};

/// An input and its output.
pub(super) struct Book {
    pub(super) file: File,
    /// Its path from the corpus's folder.
    pub(super) name: PathBuf,
    pub(super) size: u64,
    /// A path from the outputs' folder, or an error if the input cannot be reached or has no name left to it.
    pub(super) output: Result<PathBuf, Error>,
    /// What the logs say of a file with that name.
    pub(super) logged: Vec<Entry>,
}

pub(super) fn plan(
    files: Vec<Result<File, Error>>,
    (folders, log): (&Folders, &Log),
    format: Format,
    stats_file: Option<&Path>,
    listen: Listener<'_>,
) -> Result<Vec<Book>, Error> {
    let inputs = files.iter().flatten().filter_map(|file| file.path.canonicalize().ok()).collect();
    let traces = Traces::except(&folders.real_outputs);
    let mut names = Names { folders, log, traces, format, inputs, outputs: HashSet::new(), listen };
    let books = files.into_iter().map(|file| names.book(file)).collect();
    match stats_file.filter(|path| names.is_input(path) || names.is_claimed(path)) {
        Some(path) => Err(Fault::NotStats("part of the corpus").at(path)),
        None => Ok(books),
    }
}

/// The names that are spoken for.
struct Names<'a> {
    folders: &'a Folders,
    log: &'a Log,
    traces: Traces,
    format: Format,
    /// With links resolved.
    inputs: HashSet<PathBuf>,
    outputs: HashSet<PathBuf>,
    listen: Listener<'a>,
}

impl Names<'_> {
    fn is_input(&self, path: &Path) -> bool {
        path.exists() && path.canonicalize().is_ok_and(|real| self.inputs.contains(&real))
    }

    fn is_claimed(&self, path: &Path) -> bool {
        place(path).strip_prefix(&self.folders.real_outputs).is_ok_and(|it| self.outputs.contains(it))
    }

    fn book(&mut self, file: Result<File, Error>) -> Book {
        let (file, fault) = match file {
            Ok(file) => (file, None),
            Err(error) => (File { path: error.path.clone(), relative: None }, Some(error)),
        };
        let name = file.relative.clone().unwrap_or_else(|| file.path.file_name().unwrap_or_default().into());
        let output = fault.map_or_else(|| self.claim(&name, &file.path), Err);
        let logged = output.as_ref().map(|output| self.entries(output)).unwrap_or_default();
        Book { size: file.path.metadata().map_or(0, |metadata| metadata.len()), file, name, output, logged }
    }

    /// What our log and any other say of `output`, each with its input's whole path.
    fn entries(&mut self, output: &Path) -> Vec<Entry> {
        let path = self.folders.outputs.join(output);
        let mut entries = if path.exists() { self.traces.entries(&path) } else { Vec::new() };
        entries.extend(self.log.entry(output).cloned().map(|mut entry| {
            entry.input = self.folders.outputs.join(entry.input);
            entry
        }));
        entries
    }

    /// The usual output for `input` or, if that is taken, one that keeps the input's extension.
    fn claim(&mut self, input: &Path, path: &Path) -> Result<PathBuf, Error> {
        let is_packed = input.extension().is_some_and(|it| it == "gz" || it == "zst");
        let unpacked = if is_packed { &input.with_extension("") } else { input };
        let [usual, longer] = [unpacked.file_stem(), input.file_name()].map(|stem| {
            let mut name = stem.unwrap_or_default().to_owned();
            name.push(format!("{SUFFIX}.{}", self.format.extension()));
            input.with_file_name(name)
        });

        let owner = self.folders.owner(input);
        let had_longer = self.log.entry(&longer).is_some_and(|entry| entry.input == owner);
        let output = if !had_longer && self.is_free(&usual, input) {
            usual
        } else if self.is_free(&longer, input) {
            if !had_longer {
                (self.listen)(Event::Warning(path, Warning::Renamed(usual, longer.clone())));
            }
            longer
        } else {
            return Err(Fault::NoName(usual).at(path));
        };
        self.outputs.insert(output.clone());
        Ok(output)
    }

    fn is_free(&mut self, output: &Path, input: &Path) -> bool {
        let own = place(&self.folders.inputs.join(input));
        let is_another = |entry: &Entry| entry.input.exists() && place(&entry.input) != own;
        !self.entries(output).iter().any(is_another)
            && !self.outputs.contains(output)
            && !self.is_input(&self.folders.outputs.join(output))
    }
}
