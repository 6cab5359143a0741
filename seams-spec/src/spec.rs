//! Takes a spec through every stage, from its text to its proof.

use std::io;
use std::path::Path;

use crate::automaton::Automaton;
use crate::fault::{Code, Fault, Faults, abridged, tidy};
use crate::model::Model;
use crate::source::{BUILT_IN, MAX_BYTES, Source};
use crate::{prove, read};

/// A spec that has passed every proof.
#[derive(Clone, Debug)]
pub struct Spec {
    #[doc(hidden)]
    pub sources: Vec<Source>,
    #[doc(hidden)]
    pub model: Model,
    #[doc(hidden)]
    pub automaton: Automaton,
}

impl Spec {
    /// Reads and proves a built-in spec by its name, or else a file by its path.
    ///
    /// # Errors
    /// Every fault that was found.
    pub fn load(name_or_path: impl AsRef<Path>) -> Result<Self, Faults> {
        Analysis::load(name_or_path.as_ref()).into_spec()
    }

    /// Reads and proves `text`, which diagnostics call `name`.
    ///
    /// A file that it extends is looked for in the working directory.
    ///
    /// # Errors
    /// Every fault that was found.
    pub fn parse(name: &str, text: &str) -> Result<Self, Faults> {
        Analysis::parse(name, text).into_spec()
    }

    /// Proves a spec again from the name and text of each of its `sources`, wherever its files are.
    #[doc(hidden)]
    pub fn from_chain(chain: &[(String, String)]) -> Result<Self, Faults> {
        Analysis::of_chain(chain.iter().map(|(name, text)| Source::from_text(name, text)).collect())
            .into_spec()
    }

    /// The files that it was read from. Built-in specs have none.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.sources.iter().filter_map(|source| source.path.as_deref())
    }
}

/// As much as could be learnt of a spec, for reports on one that may have faults.
#[derive(Clone, Debug)]
pub struct Analysis {
    /// Its files, and what is wrong with them, sorted by code.
    pub faults: Faults,
    /// Present if its names resolve and its classes are a partition.
    pub model: Option<Model>,
    /// Present if it is within the limits too. Then every other proof has been run.
    pub automaton: Option<Automaton>,
}

impl Analysis {
    /// As [`Spec::load`].
    pub fn load(name_or_path: &Path) -> Self {
        open(Path::new(""), name_or_path).map_or_else(|fault| Self::refused(*fault), Self::of)
    }

    /// As [`Spec::parse`].
    pub fn parse(name: &str, text: &str) -> Self {
        if text.len() > MAX_BYTES {
            return Self::refused(Fault::new(Code::Limit, format!("`{name}` has more than 1 MiB")));
        }
        Self::of(Source::from_text(name, text))
    }

    fn refused(fault: Fault) -> Self {
        Self { faults: Faults { sources: vec![], list: vec![fault] }, model: None, automaton: None }
    }

    fn of(source: Source) -> Self {
        Self::of_chain(vec![source])
    }

    fn of_chain(sources: Vec<Source>) -> Self {
        let mut this = Self { faults: Faults { sources, list: vec![] }, model: None, automaton: None };
        this.faults.list = tidy(this.run().unwrap_or_else(|faults| faults));
        this
    }

    /// An error is the faults that kept the proofs from running.
    fn run(&mut self) -> Result<Vec<Fault>, Vec<Fault>> {
        let parts = read::read_chain(&mut self.faults.sources)?;
        let model = self.model.insert(read::resolve(&parts)?);
        let automaton = self.automaton.insert(Automaton::new(model).map_err(|fault| vec![*fault])?);
        Ok(prove::prove(model, automaton))
    }

    /// The spec, if it has no fault.
    pub fn into_spec(self) -> Result<Spec, Faults> {
        match (self.model, self.automaton) {
            (Some(model), Some(automaton)) if self.faults.list.is_empty() => {
                Ok(Spec { sources: self.faults.sources, model, automaton })
            }
            _ => Err(self.faults),
        }
    }
}

pub(crate) fn open(folder: &Path, name_or_path: &Path) -> Result<Source, Box<Fault>> {
    Source::open(folder, name_or_path).map_err(|error| {
        let path = match error.kind() {
            io::ErrorKind::InvalidFilename => abridged(&name_or_path.to_string_lossy()),
            _ => folder.join(name_or_path).display().to_string(),
        };
        let message = format!("cannot read the spec `{path}`: {error}");
        let is_a_name = name_or_path.extension().is_none() && name_or_path.components().count() == 1;
        Box::new(match error.kind() {
            io::ErrorKind::FileTooLarge => Fault::new(Code::Limit, message),
            io::ErrorKind::NotFound if is_a_name => {
                let unknown =
                    Fault::unknown("spec", &name_or_path.to_string_lossy(), BUILT_IN.map(|(name, _)| name));
                Fault { code: Code::Unreadable, message, ..unknown }
            }
            _ => Fault::new(Code::Unreadable, message),
        })
    })
}
