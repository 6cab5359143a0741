//! Takes a spec through every stage, from its text to its proof.

use std::path::Path;

use crate::automaton::Automaton;
use crate::fault::{Code, Fault, tidy};
use crate::faults::Faults;
use crate::model::{Format, Model};
use crate::read::{self, Files, Supply};
use crate::room::{self, Room};
use crate::source::{MAX_BYTES, Source, SourceId};
use crate::takings::{self, Taking};
use crate::{prove, warnings};

/// A spec that has passed every proof.
#[derive(Clone, Debug)]
pub struct Spec {
    /// Its files. The first is the one that was asked for.
    pub sources: Vec<Source>,
    /// What it says, with its names resolved.
    pub model: Model,
    /// What was proved, and what tables are made from.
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
    /// A file that it names is looked for in the working directory.
    ///
    /// # Errors
    /// Every fault that was found.
    pub fn parse(name: &str, text: &str) -> Result<Self, Faults> {
        Analysis::parse(name, text).into_spec()
    }

    /// The name and text of each file, in the order in which they are asked for. One that is asked
    /// for again has only its name.
    pub fn chain(&self) -> Vec<(String, String)> {
        let (mut chain, mut waiting) = (Vec::new(), vec![SourceId::TOP]);
        let mut is_given = vec![false; self.sources.len()];
        while let Some(id) = waiting.pop() {
            let Source { name, text, needs, .. } = &self.sources[id.index()];
            if std::mem::replace(&mut is_given[id.index()], true) {
                chain.push((name.clone(), String::new()));
            } else {
                chain.push((name.clone(), text.clone()));
                waiting.extend(needs.iter().rev());
            }
        }
        chain
    }

    /// Proves a spec again from its [`Self::chain`], wherever its files are.
    ///
    /// # Errors
    /// Every fault that was found.
    pub fn from_chain(chain: &[(String, String)]) -> Result<Self, Faults> {
        let mut sources = chain.iter().map(|(name, text)| Source::from_text(name, text));
        let top = sources.next().unwrap_or_else(|| Source::from_text("", ""));
        Analysis::of(top, Supply::Chain(sources.collect())).into_spec()
    }

    /// The files that it was read from. Built-in specs have none.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.sources.iter().filter_map(|source| source.path.as_deref())
    }

    /// As [`Analysis::warnings`].
    pub fn warnings(&self) -> Faults {
        let list = warnings::warnings(&self.sources, &self.model, Some(&self.automaton));
        Faults { sources: self.sources.clone(), list }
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
        read::open(name_or_path).map_or_else(|fault| Self::refused(*fault), |top| Self::of(top, Supply::Disk))
    }

    /// As [`Spec::parse`].
    pub fn parse(name: &str, text: &str) -> Self {
        if text.len() > MAX_BYTES {
            return Self::refused(Fault::new(Code::Limit, format!("`{name}` has more than 1 MiB")));
        }
        Self::of(Source::from_text(name, text), Supply::Disk)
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
        let alone = layers_alone(&files, model);
        let automaton = Automaton::new(model).map_err(|fault| vec![room::blame_the_user(model, *fault)])?;
        Ok(prove::prove(model, self.automaton.insert(automaton), &alone))
    }

    /// The spec, if it has no fault.
    pub fn into_spec(self) -> Result<Spec, Faults> {
        self.into_spec_despite(&[])
    }

    /// The spec, if each seam has one rule, whatever else is wrong. It serves to explain a fault.
    pub fn into_runnable(self) -> Result<Spec, Faults> {
        self.into_spec_despite(&[Code::DeadRule, Code::DeadState, Code::Stuck, Code::Example])
    }

    fn into_spec_despite(self, codes: &[Code]) -> Result<Spec, Faults> {
        match (self.model, self.automaton) {
            (Some(model), Some(automaton)) if self.faults.list.iter().all(|it| codes.contains(&it.code)) => {
                Ok(Spec { sources: self.faults.sources, model, automaton })
            }
            _ => Err(self.faults),
        }
    }

    /// What is no fault, but is seldom meant.
    pub fn warnings(&self) -> Faults {
        let sources = &self.faults.sources;
        let list = self.model.iter().flat_map(|it| warnings::warnings(sources, it, self.automaton.as_ref()));
        Faults { sources: sources.clone(), list: list.collect() }
    }

    /// How near it is to the limits. Empty if it has passed one.
    pub fn room(&self) -> Vec<Room> {
        self.model.iter().zip(&self.automaton).flat_map(|(model, it)| room::room(model, it)).collect()
    }

    /// What each override takes, and from whom. `None` if that is too costly to work out.
    pub fn takings(&self) -> Option<Vec<Taking>> {
        takings::takings(self.model.as_ref()?, self.automaton.as_ref()?).ok()
    }

    /// What a spec of format 1 would be if each of its files said `format = 2`.
    pub fn as_format_2(&self) -> Option<Self> {
        let top = self
            .faults
            .sources
            .first()
            .filter(|_| self.model.as_ref().is_some_and(|it| it.format == Format::One));
        Some(Self::of(Source { needs: vec![], ..top?.clone() }, Supply::DiskAsFormat2))
    }
}

/// Each of the user's inherited files that has examples, as a spec by itself, if it makes one.
///
/// An example shows what its own file does, which a later layer is free to change.
fn layers_alone(files: &Files, model: &Model) -> Vec<Model> {
    let mut ids: Vec<SourceId> =
        model.rules.iter().flat_map(|it| &it.examples).map(|it| it.span.source).collect();
    ids.retain(|&id| model.format == Format::Two && id != SourceId::TOP && !model.layers.is_built_in(id));
    ids.sort();
    ids.dedup();
    ids.into_iter().filter_map(|id| read::model(files, id).ok()).collect()
}
