//! Gives each input an output of its own, which is never an input.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use seams_rows::Format;

use super::folders::{Folders, place};
use super::log::Log;
use super::traces::{SUFFIX, Traces, is_apple_double};
use crate::error::{Error, Result};
use crate::report;
use crate::walk::Found;

/// An input and its output, each as a path from its folder.
pub(crate) struct Book {
    pub(crate) input: PathBuf,
    pub(crate) size: u64,
    /// An error if the input cannot be reached, or has no name left to it.
    pub(super) output: Result<PathBuf>,
    /// Whether a log knows of a file with that name.
    pub(super) is_logged: bool,
}

/// The books among the files `found`, which may include what earlier runs wrote.
pub(crate) fn plan(
    mut found: Vec<Found>,
    folders: &Folders,
    log: &Log,
    format: Format,
    stats_file: &Path,
) -> Result<Vec<Book>> {
    let traces = Traces::except(&folders.real_outputs);
    let mut names = Names { folders, log, traces, format, inputs: HashSet::new(), outputs: HashSet::new() };
    found.retain(|file| names.admit(&file.relative));
    let books = found.into_iter().map(|file| names.book(file)).collect();
    if names.is_input(stats_file) || names.is_claimed(stats_file) {
        let name = report::name(stats_file);
        return Err(Error::usage(format!("--stats-out would overwrite {name}, part of the corpus")));
    }
    Ok(books)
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
}

impl Names<'_> {
    /// Says whether the file at `relative` is an input, and if so protects it.
    fn admit(&mut self, relative: &Path) -> bool {
        let path = self.folders.inputs.join(relative);
        let is_logged = self.folders.as_output(relative).is_some_and(|it| self.log.entry(&it).is_some());
        let is_input = !is_logged && !self.traces.includes(&path) && !is_apple_double(&path);
        if is_input {
            self.inputs.insert(path.canonicalize().unwrap_or(path));
        }
        is_input
    }

    fn is_input(&self, path: &Path) -> bool {
        path.exists() && path.canonicalize().is_ok_and(|real| self.inputs.contains(&real))
    }

    fn is_claimed(&self, path: &Path) -> bool {
        place(path).strip_prefix(&self.folders.real_outputs).is_ok_and(|it| self.outputs.contains(it))
    }

    fn book(&mut self, file: Found) -> Book {
        let path = self.folders.inputs.join(&file.relative);
        let output = match file.fault {
            Some(cause) => Err(Error::at(&path, cause)),
            None => self.claim(&file.relative, &path),
        };
        Book {
            size: path.metadata().map_or(0, |metadata| metadata.len()),
            is_logged: output.as_ref().is_ok_and(|output| self.is_logged(output)),
            output,
            input: file.relative,
        }
    }

    fn is_logged(&mut self, output: &Path) -> bool {
        let path = self.folders.outputs.join(output);
        self.log.entry(output).is_some() || path.exists() && !self.traces.owners(&path).is_empty()
    }

    /// The usual output for `input` or, if that is taken, one that keeps the input's extension.
    fn claim(&mut self, input: &Path, path: &Path) -> Result<PathBuf> {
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
                let (usual, longer) = (report::name(&usual), report::name(&longer));
                report::warning(path, format!("{usual} is taken, so its output is {longer}"));
            }
            longer
        } else {
            let usual = report::name(&usual);
            let cause = format!("its output {usual} is an input, or another's output; rename it");
            return Err(Error::at(path, cause));
        };
        self.outputs.insert(output.clone());
        Ok(output)
    }

    fn is_free(&mut self, output: &Path, input: &Path) -> bool {
        let path = self.folders.outputs.join(output);
        let mut owners = if path.exists() { self.traces.owners(&path) } else { Vec::new() };
        let logged = self.log.entry(output).filter(|entry| entry.input != self.folders.owner(input));
        owners.extend(logged.map(|entry| self.folders.outputs.join(&entry.input)));
        let is_another =
            |owner: &PathBuf| owner.exists() && place(owner) != place(&self.folders.inputs.join(input));
        !owners.iter().any(is_another) && !self.outputs.contains(output) && !self.is_input(&path)
    }
}
