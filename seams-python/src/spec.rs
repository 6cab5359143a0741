//! Gets a spec's tables from a name, a file or a pickle.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use seams_codegen::{Compiled, Faults, Spec};

pyo3::create_exception!(
    seams,
    SpecError,
    PyValueError,
    "A spec cannot be read, or fails its proof.\n\n\
     The message is the diagnostic that `seams check` prints. `codes` has the code of each fault."
);

/// The name and text of a spec's file, and of each that it extends.
pub(crate) type Chain = Vec<(String, String)>;

/// The tables of one spec.
#[derive(Clone)]
pub(crate) enum Tables {
    BuiltIn(seams::Splitter<'static>),
    Custom(Arc<Custom>),
}

pub(crate) struct Custom {
    compiled: Compiled,
    chain: Chain,
}

impl Tables {
    /// The built-in spec of this name, or else the file at this path.
    pub(crate) fn load(py: Python<'_>, spec: &Path) -> PyResult<Self> {
        match spec.to_str().and_then(seams::built_in) {
            Some(splitter) => Ok(Self::BuiltIn(splitter)),
            None => Self::compile(py, || Spec::load(spec)),
        }
    }

    /// The tables that gave `chain`. No file is read.
    pub(crate) fn restore(py: Python<'_>, chain: &Chain) -> PyResult<Self> {
        let known = recent(py).iter().find(|custom| custom.chain == *chain).cloned();
        known.map_or_else(|| Self::compile(py, || Spec::from_chain(chain)), |custom| Ok(Self::Custom(custom)))
    }

    fn compile(py: Python<'_>, prove: impl FnOnce() -> Result<Spec, Faults> + Send) -> PyResult<Self> {
        let custom = py.detach(|| Custom::new(prove()?)).map_err(|faults| spec_error(py, &faults))?;
        let custom = Arc::new(custom);
        let mut recent = recent(py);
        recent.truncate(RECENT_SPECS - 1);
        recent.push_front(Arc::clone(&custom));
        Ok(Self::Custom(custom))
    }

    pub(crate) fn splitter(&self) -> seams::Splitter<'_> {
        match self {
            Self::BuiltIn(splitter) => *splitter,
            Self::Custom(custom) => custom.compiled.splitter(),
        }
    }

    /// Empty for a built-in spec.
    pub(crate) fn chain(&self) -> &[(String, String)] {
        match self {
            Self::BuiltIn(_) => &[],
            Self::Custom(custom) => &custom.chain,
        }
    }
}

impl Custom {
    fn new(spec: Spec) -> Result<Self, Faults> {
        let compiled = Compiled::new(&spec)?;
        Ok(Self {
            compiled,
            chain: spec.sources.into_iter().map(|source| (source.name, source.text)).collect(),
        })
    }
}

const RECENT_SPECS: usize = 8;

/// The specs compiled last. Process pools unpickle a splitter for every task, and need prove it only
/// once. Asking for `Python` keeps a fork from happening while this is locked.
fn recent(_: Python<'_>) -> MutexGuard<'static, VecDeque<Arc<Custom>>> {
    static RECENT: Mutex<VecDeque<Arc<Custom>>> = Mutex::new(VecDeque::new());
    RECENT.lock().unwrap_or_else(PoisonError::into_inner)
}

fn spec_error(py: Python<'_>, faults: &Faults) -> PyErr {
    let error = SpecError::new_err(faults.to_string());
    let codes = PyTuple::new(py, faults.codes().collect::<Vec<_>>());
    codes.and_then(|codes| error.value(py).setattr("codes", codes)).err().unwrap_or(error)
}
