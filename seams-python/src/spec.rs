//! Gets a spec's tables from a name, a file or a pickle.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};
use seams_text::{LoadedRules, Rules};
use seams_tools::{Faults, Spec, Tables, specs};

pyo3::create_exception!(
    seams,
    SpecError,
    PyValueError,
    "A spec cannot be read, or fails its proof.\n\n\
     The message is the diagnostic that `seams check` prints. `codes` has the code of each fault."
);

/// The name and text of a spec's file, and of each that it extends.
pub(crate) type Chain = Vec<(String, String)>;

/// The rules of this name, or else the file at this path.
pub(crate) fn load(py: Python<'_>, spec: &Path) -> PyResult<LoadedRules> {
    let rules = prove(py, || LoadedRules::load(spec))?;
    if let Some(tables) = rules.tables()
        && let Some(spec) = tables.spec()
    {
        remember(py, spec.chain(), tables);
        let warnings = spec.warnings();
        if warnings.codes().next().is_some() {
            py.import("warnings")?.call_method1("warn", (warnings.to_string(),))?;
        }
    }
    Ok(rules)
}

/// The tables that gave `chain`. No file is read.
pub(crate) fn restore(py: Python<'_>, chain: &Chain) -> PyResult<Tables> {
    if let Some((_, known)) = recent(py).iter().find(|(other, _)| other == chain) {
        return Ok(known.clone());
    }
    let tables = prove(py, || Tables::compile(Spec::from_chain(chain)?))?;
    remember(py, chain.clone(), &tables);
    Ok(tables)
}

/// Empty for a built-in spec.
pub(crate) fn chain(rules: &LoadedRules) -> Chain {
    rules.tables().and_then(Tables::spec).map(Spec::chain).unwrap_or_default()
}

/// Does slow work on a spec without the interpreter lock.
pub(crate) fn prove<T: Send>(py: Python<'_>, work: impl FnOnce() -> Result<T, Faults> + Send) -> PyResult<T> {
    py.detach(work).map_err(|faults| spec_error(py, &faults))
}

/// `pathlib` drops a leading `./`, so a path object is a file even if it has a built-in spec's name.
pub(crate) fn name_or_path(spec: &Bound<'_, PyAny>) -> PyResult<PathBuf> {
    let path: PathBuf = spec.extract()?;
    let is_name = |name| specs::find(name).is_some() || Rules::automatic(name).is_some();
    let is_shadowed = !spec.is_instance_of::<PyString>() && path.to_str().is_some_and(is_name);
    Ok(if is_shadowed { Path::new(".").join(path) } else { path })
}

const RECENT_SPECS: usize = 8;

fn remember(py: Python<'_>, chain: Chain, tables: &Tables) {
    let mut recent = recent(py);
    recent.truncate(RECENT_SPECS - 1);
    recent.push_front((chain, tables.clone()));
}

/// The specs compiled last. Process pools unpickle a splitter for every task, and need prove it only
/// once. Asking for `Python` keeps a fork from happening while this is locked.
fn recent(_: Python<'_>) -> MutexGuard<'static, VecDeque<(Chain, Tables)>> {
    static RECENT: Mutex<VecDeque<(Chain, Tables)>> = Mutex::new(VecDeque::new());
    RECENT.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn spec_error(py: Python<'_>, faults: &Faults) -> PyErr {
    let error = SpecError::new_err(faults.to_string());
    let codes = PyTuple::new(py, faults.codes().collect::<Vec<_>>());
    codes.and_then(|codes| error.value(py).setattr("codes", codes)).err().unwrap_or(error)
}
