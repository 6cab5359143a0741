//! Gives each input an output of its own, which is never an input.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use super::draft::PRIVATE_PREFIX;
use super::log::Log;
use crate::error::{Error, Result};
use crate::report;
use crate::rows::Format;
use crate::walk::Found;

/// What an output's name has between the input's stem and the extension.
const SUFFIX: &str = "_seams2";

/// Where a corpus is read and written.
pub(crate) struct Folders {
    pub(crate) inputs: PathBuf,
    pub(crate) outputs: PathBuf,
    real_outputs: PathBuf,
    /// The way from `outputs` to `inputs`: empty if they are one, so that the folder can be moved.
    way_back: PathBuf,
}

impl Folders {
    pub(crate) fn create(inputs: &Path, outputs: Option<&Path>) -> Result<Self> {
        let outputs = outputs.unwrap_or(inputs);
        fs::create_dir_all(outputs).map_err(|cause| Error::writing(outputs, cause))?;
        let real = |path: &Path| (path.join(".").canonicalize()).map_err(|cause| Error::at(path, cause));
        let (real_inputs, real_outputs) = (real(inputs)?, real(outputs)?);
        Ok(Self {
            inputs: inputs.to_owned(),
            outputs: outputs.to_owned(),
            way_back: if real_inputs == real_outputs { PathBuf::new() } else { real_inputs },
            real_outputs,
        })
    }

    /// How the log refers to `input`.
    pub(super) fn owner(&self, input: &Path) -> PathBuf {
        self.way_back.join(input)
    }
}

/// An input and its output, each as a path from its folder.
pub(crate) struct Book {
    pub(crate) input: PathBuf,
    pub(crate) size: u64,
    /// An error if the input cannot be reached, or has no name left to it.
    pub(super) output: Result<PathBuf>,
}

/// The books among the files `found`, which may include what earlier runs wrote.
pub(crate) fn plan(
    mut found: Vec<Found>,
    folders: &Folders,
    log: &Log,
    format: Format,
    stats_file: &Path,
) -> Result<Vec<Book>> {
    let mut names = Names { folders, log, format, inputs: HashSet::new(), outputs: HashSet::new() };
    found.retain(|file| names.admit(&file.relative));
    let books = found.into_iter().map(|file| names.book(file)).collect();
    if names.is_input(stats_file) || names.is_claimed(stats_file) {
        let name = report::name(stats_file);
        return Err(Error::usage(format!("--stats-out would overwrite {name}, part of the corpus")));
    }
    Ok(books)
}

/// Whether the file at `path` is named as an output or statistics, and starts as they do.
pub(crate) fn is_output(path: &Path) -> bool {
    let starts_with = |starts: &[&str]| {
        let mut head = Vec::new();
        let read = File::open(path).and_then(|file| file.take(64).read_to_end(&mut head));
        let is_start = |start: &&str| head.starts_with(start.as_bytes());
        read.is_ok() && (head.is_empty() || starts.iter().any(is_start))
    };
    let stem = path.file_stem().unwrap_or_default().as_encoded_bytes();
    if stem.ends_with(SUFFIX.as_bytes()) {
        starts_with(&["0\t", "{\"path\":", Format::Csv.header()])
    } else {
        path.extension().is_some_and(|it| it == "json") && starts_with(&["{\n  \"run_start\":"])
    }
}

/// The names that are spoken for.
struct Names<'a> {
    folders: &'a Folders,
    log: &'a Log,
    format: Format,
    /// With links resolved.
    inputs: HashSet<PathBuf>,
    outputs: HashSet<PathBuf>,
}

impl Names<'_> {
    /// Says whether the file at `relative` is an input, and if so protects it.
    fn admit(&mut self, relative: &Path) -> bool {
        let path = self.folders.inputs.join(relative);
        let real = path.canonicalize().unwrap_or_else(|_| path.clone());
        let name = relative.file_name().unwrap_or_default().as_encoded_bytes();
        let from_log = self.folders.owner(relative);
        let from_log = from_log.strip_prefix(&self.folders.real_outputs).unwrap_or(&from_log);
        let is_ours = name.starts_with(PRIVATE_PREFIX.as_bytes())
            || self.log.entry(from_log).is_some()
            || is_output(&path);
        if !is_ours {
            self.inputs.insert(real);
        }
        !is_ours
    }

    fn is_input(&self, path: &Path) -> bool {
        path.exists() && path.canonicalize().is_ok_and(|real| self.inputs.contains(&real))
    }

    fn is_claimed(&self, path: &Path) -> bool {
        let real_folder = path.with_file_name(".").canonicalize().unwrap_or_default();
        let real = real_folder.join(path.file_name().unwrap_or_default());
        real.strip_prefix(&self.folders.real_outputs).is_ok_and(|it| self.outputs.contains(it))
    }

    fn book(&mut self, file: Found) -> Book {
        let path = self.folders.inputs.join(&file.relative);
        Book {
            size: path.metadata().map_or(0, |metadata| metadata.len()),
            output: match file.fault {
                Some(cause) => Err(Error::at(&path, cause)),
                None => self.claim(&file.relative, &path),
            },
            input: file.relative,
        }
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
        let had_longer = self.log.entry(&longer).is_some_and(|entry| entry.owner == owner);
        let output = if !had_longer && self.is_free(&usual, &owner) {
            usual
        } else if self.is_free(&longer, &owner) {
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

    fn is_free(&self, output: &Path, owner: &Path) -> bool {
        let path = self.folders.outputs.join(output);
        let is_anothers = self
            .log
            .entry(output)
            .is_some_and(|entry| entry.owner != owner && self.folders.outputs.join(&entry.owner).exists());
        !is_anothers && !self.outputs.contains(output) && !self.is_input(&path)
    }
}
