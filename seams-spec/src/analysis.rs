//! Takes a spec through every stage, from its text to its proof.

use std::path::Path;

use crate::automaton::Automaton;
use crate::fault::{Code, Fault, tidy};
use crate::faults::Faults;
use crate::model::Model;
use crate::read::{self, Supply};
use crate::room::{self, Room};
use crate::source::{MAX_BYTES, Source, SourceId};
use crate::spec::Spec;
use crate::takings::{self, Taking};
use crate::{prove, warnings};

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
    /// A file that it names is looked for in the working directory.
    ///
    /// # Errors
    /// Every fault that was found.
    pub fn parse(name: &str, text: &str) -> Result<Self, Faults> {
        Analysis::parse(name, text).into_spec()
    }

    /// Proves a spec again from its [`Self::chain`], wherever its files are.
    ///
    /// # Errors
    /// Every fault that was found.
    pub fn from_chain(chain: &[(String, String)]) -> Result<Self, Faults> {
        Analysis::from_chain(chain).into_spec()
    }

    /// As [`Analysis::warnings`]. A built-in spec has none.
    pub fn warnings(&self) -> Faults {
        let Self { sources, model, automaton } = self;
        if sources.iter().all(Source::is_built_in) {
            return as_warnings(sources, vec![]);
        }
        let doubts = warnings::warnings(model, Some(automaton));
        as_warnings(sources, [doubts, prove::broken_promises(model, automaton, &[])].concat())
    }
}

fn as_warnings(sources: &[Source], list: Vec<Fault>) -> Faults {
    let list = list.into_iter().map(|fault| Fault { is_warning: true, ..fault });
    Faults { sources: sources.into(), list: tidy(list.collect()) }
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
        read::open(name_or_path).map_or_else(|fault| Self::refused(*fault), |top| Self::of(top, Supply::Disk))
    }

    /// As [`Spec::parse`].
    pub fn parse(name: &str, text: &str) -> Self {
        if text.len() > MAX_BYTES {
            return Self::refused(Fault::new(Code::Limit, format!("`{name}` has more than 1 MiB")));
        }
        Self::of(Source::from_text(name, text), Supply::Disk)
    }

    /// As [`Spec::from_chain`].
    pub fn from_chain(chain: &[(String, String)]) -> Self {
        let mut sources = chain.iter().map(|(name, text)| Source::from_text(name, text));
        let top = sources.next().unwrap_or_else(|| Source::from_text("", ""));
        Self::of(top, Supply::Chain(sources.collect()))
    }

    /// Makes a fault of each inherited law or example that is broken, as a check does. Otherwise that is a
    /// warning, unless the promise is the user's own.
    #[must_use]
    pub fn strictly(mut self) -> Self {
        let broken = self.broken_promises();
        self.faults.list = tidy([self.faults.list, broken].concat());
        self
    }

    /// Whether each seam has one rule, so that laws and examples can be put to the proof.
    pub fn is_runnable(&self) -> bool {
        let harmless = [Code::DeadRule, Code::DeadState, Code::Stuck, Code::Example, Code::Law];
        self.automaton.is_some() && self.faults.list.iter().all(|it| harmless.contains(&it.code))
    }

    fn broken_promises(&self) -> Vec<Fault> {
        let proved = self.model.as_ref().zip(self.automaton.as_ref()).filter(|_| self.is_runnable());
        proved.map(|(model, it)| prove::broken_promises(model, it, &self.faults.list)).unwrap_or_default()
    }

    fn refused(fault: Fault) -> Self {
        Self { faults: Faults { sources: vec![], list: vec![fault] }, model: None, automaton: None }
    }

    fn of(top: Source, supply: Supply) -> Self {
        let mut this =
            Self { faults: Faults { sources: vec![top], list: vec![] }, model: None, automaton: None };
        this.faults.list = tidy(this.run(supply).unwrap_or_else(|faults| faults));
        this
    }

    /// An error is the faults that kept the proofs from running.
    fn run(&mut self, supply: Supply) -> Result<Vec<Fault>, Vec<Fault>> {
        let files = read::load(&mut self.faults.sources, supply)?;
        let model = self.model.insert(read::model(&files, SourceId::TOP)?);
        let automaton = Automaton::new(model).map_err(|fault| vec![room::blame_the_user(model, *fault)])?;
        Ok(prove::faults(model, self.automaton.insert(automaton), &|file| read::model(&files, file).ok()))
    }

    /// The spec, if it has no fault.
    pub fn into_spec(self) -> Result<Spec, Faults> {
        let is_sound = self.faults.list.is_empty();
        self.into_spec_if(is_sound)
    }

    /// The spec, if each seam has one rule, whatever else is wrong. It serves to explain a fault.
    pub fn into_runnable(self) -> Result<Spec, Faults> {
        let is_runnable = self.is_runnable();
        self.into_spec_if(is_runnable)
    }

    fn into_spec_if(self, is_fit: bool) -> Result<Spec, Faults> {
        match (self.model, self.automaton) {
            (Some(model), Some(automaton)) if is_fit => {
                Ok(Spec { sources: self.faults.sources, model, automaton })
            }
            _ => Err(self.faults),
        }
    }

    /// What is no fault, but is seldom meant.
    pub fn doubts(&self) -> Faults {
        let sources = &self.faults.sources;
        let list = self.model.iter().flat_map(|it| warnings::warnings(it, self.automaton.as_ref()));
        as_warnings(sources, list.collect())
    }

    /// Its [doubts](Self::doubts), and what [`Self::strictly`] would add to its faults.
    pub fn warnings(&self) -> Faults {
        as_warnings(&self.faults.sources, [self.doubts().list, self.broken_promises()].concat())
    }

    /// How near it is to the limits. Empty if it has passed one.
    pub fn room(&self) -> Vec<Room> {
        self.model.iter().zip(&self.automaton).flat_map(|(model, it)| room::room(model, it)).collect()
    }

    /// What each override takes, and from whom. `None` if that is too costly to work out.
    pub fn takings(&self) -> Option<Vec<Taking>> {
        takings::takings(self.model.as_ref()?, self.automaton.as_ref()?, |_| true).ok()
    }

    /// What a spec of format 1 would be if each of its files said `format = 2`.
    pub fn as_format_2(&self) -> Option<Self> {
        let top = self.faults.sources.first().filter(|top| read::is_of_an_older_format(top))?;
        Some(Self::of(Source { needs: vec![], ..top.clone() }, Supply::DiskAsFormat2))
    }
}
